#include "editor/tileset_editor/tile_edits.hpp"

#include "core/error.hpp"
#include "core/unique_names.hpp"
#include "detect/detect.hpp"
#include "tileset/prop_placement.hpp"

#include <format>
#include <ranges>

namespace ecotone {
namespace {

bool is_within_sheet(const Sheet& sheet, Rect cells) {
    return (cells & Rect::from_size(sheet.get_size_in_cells())) == cells;
}

std::vector<SheetFrame> edit_frames(std::vector<SheetFrame> frames, Point cell, Point default_step,
                                    const AnimationEdit& edit) {
    const Point step = frames.size() < 2 ? default_step : frames[1].cell - frames[0].cell;
    if (edit.frame_count && *edit.frame_count < 2) {
        return {};
    }
    if (edit.frame_count) {
        while (std::ssize(frames) < *edit.frame_count) {
            frames.push_back(
                frames.empty() ? SheetFrame{cell, FrameSequence().duration_ms}
                               : SheetFrame{frames.back().cell + step, frames.back().duration_ms});
        }
        frames.resize(*edit.frame_count);
    }
    for (int index = 0; SheetFrame& frame : frames) {
        frame.cell.x = edit.step_x ? frames[0].cell.x + *edit.step_x * index : frame.cell.x;
        frame.cell.y = edit.step_y ? frames[0].cell.y + *edit.step_y * index : frame.cell.y;
        frame.duration_ms = edit.duration_ms.value_or(frame.duration_ms);
        ++index;
    }
    return frames;
}

} // namespace

std::optional<SlotRef> find_slot(const Tileset& tileset, SheetTile tile) {
    for (Terrain terrain = 0; const TerrainDefinition& definition : tileset.terrains) {
        for (std::size_t block_index = 0; const Block& block : definition.blocks) {
            const Point cell = tile.get_cell() - block.origin;
            if (block.sheet == tile.sheet && Rect::from_size(block.layout.size).contains(cell) &&
                (block.layout.name != gathered_layout_name || block.layout.quarters ||
                 block.layout.at(cell) != Slot{})) {
                return SlotRef{terrain, block_index, cell};
            }
            ++block_index;
        }
        ++terrain;
    }
    return std::nullopt;
}

const Block& get_block(const Tileset& tileset, SlotRef slot_ref) {
    return tileset.terrains[slot_ref.terrain].blocks[slot_ref.block_index];
}

std::optional<Key> find_tile_key(const Tileset& tileset, const TerrainRules& rules,
                                 SheetTile tile) {
    if (const std::optional<Pattern>& pattern = tileset.get_tile_metadata(tile).pattern) {
        return compute_key(has_corner_tiles(tileset.scheme) ? Scheme::corners : tileset.scheme,
                           rules, *pattern);
    }
    const std::optional<SlotRef> slot_ref = find_slot(tileset, tile);
    if (!slot_ref || get_block(tileset, *slot_ref).layout.uses_only_quarters(tileset.scheme)) {
        return std::nullopt;
    }
    const Slot slot = get_block(tileset, *slot_ref).layout.at(slot_ref->cell);
    return slot.role == Slot::Role::keyed ? std::optional(slot.key) : std::nullopt;
}

int add_sheet(Tileset& tileset, Sheet sheet) {
    const auto existing = std::ranges::find_if(tileset.sheets, [&](const Sheet& candidate) {
        return candidate.image.get_location().kind == ResourceLocation::Kind::file &&
               candidate.image.get_location() == sheet.image.get_location() &&
               candidate.grid == sheet.grid;
    });
    if (existing != tileset.sheets.end()) {
        return int(existing - tileset.sheets.begin());
    }
    sheet.id = make_random_id();
    const auto added = tileset.sheets.insert(
        std::ranges::find(tileset.sheets, true, &Sheet::is_orphaned), std::move(sheet));
    return int(added - tileset.sheets.begin());
}

void assign_block(Tileset& tileset, Terrain terrain, const Block& block) {
    terrain = tileset.scheme == Scheme::base_n ? 0 : terrain;
    if (terrain == 0 && tileset.scheme != Scheme::base_n) {
        throw Error(std::format("\"{}\" lies under all the others, so it needs only a plain tile",
                                tileset.terrains.front().name));
    }
    if (!is_within_sheet(tileset.sheets.at(block.sheet),
                         Rect::from_origin_size(block.origin, block.layout.size))) {
        throw Error(std::format("{} runs off the sheet there", block.layout.name));
    }
    for (TerrainDefinition& definition : tileset.terrains) {
        std::erase_if(definition.blocks, [&](const Block& candidate) {
            return candidate.sheet == block.sheet && candidate.origin == block.origin;
        });
    }
    tileset.terrains[terrain].blocks.push_back(block);
}

void set_slot(Tileset& tileset, SlotRef slot_ref, Slot slot) {
    Layout& layout = tileset.terrains[slot_ref.terrain].blocks[slot_ref.block_index].layout;
    if (layout.uses_only_quarters(tileset.scheme)) {
        throw Error(std::format("{} is read by quarters, so its tiles have no keys", layout.name));
    }
    const bool is_key = layout.scheme == Scheme::base_n
                            ? slot.key < count_base_n_keys(get_base_n_terrain_count(layout))
                            : std::ranges::count(get_transition_keys(layout.scheme), slot.key) != 0;
    if (slot.role == Slot::Role::keyed && !is_key) {
        throw Error(std::format("{} is not a key of {}", slot.key, get_name(layout.scheme)));
    }
    layout.at(slot_ref.cell) = slot;
}

Key toggle_key_direction(Scheme scheme, Key key, Direction direction) {
    if (has_corner_tiles(scheme)) {
        return key ^ to_bit(direction) >> 4;
    }
    key ^= to_bit(direction);
    const bool is_corner = direction >= north_east;
    if (scheme == Scheme::overlay) {
        return key & (is_corner ? corner_bits : side_bits);
    }
    if (scheme == Scheme::blob && is_corner && (key & to_bit(direction)) != 0) {
        const auto [a, b] = get_adjacent_sides(direction);
        key |= to_bit(a) | to_bit(b);
    }
    return scheme == Scheme::blob ? to_blob_key(key) : key & side_bits;
}

void edit_tile_metadata(Tileset& tileset, SheetTile tile,
                        const std::function<void(TileMetadata&)>& change) {
    auto& metadata_by_cell = tileset.sheets.at(tile.sheet).tile_metadata;
    change(metadata_by_cell[tile.get_cell()]);
    if (metadata_by_cell[tile.get_cell()] == TileMetadata{}) {
        metadata_by_cell.erase(tile.get_cell());
    }
}

void set_fill(Tileset& tileset, SheetTile tile, std::optional<Terrain> terrain) {
    terrain = terrain.transform([&](Terrain t) {
        return tileset.terrains[t].role == TerrainRole::plain ? t : tileset.terrains[t].junior;
    });
    if (terrain == 0 && tileset.has_empty_terrain()) {
        throw Error(R"(a first terrain called "empty" has no tile; rename it first)");
    }
    for (TerrainDefinition& definition : tileset.terrains) {
        std::erase(definition.fills, tile);
    }
    if (terrain) {
        tileset.terrains[*terrain].fills.push_back(tile);
    }
}

FrameSequence get_frame_sequence(const TileMetadata& metadata) {
    const std::vector<SheetFrame>& frames = metadata.animation;
    return frames.size() < 2 ? FrameSequence{}
                             : FrameSequence{int(frames.size()), frames[1].cell - frames[0].cell,
                                             frames[0].duration_ms};
}

void edit_animations(Tileset& tileset, int sheet_index, Rect cells, const AnimationEdit& edit) {
    const Rect bounds = Rect::from_size(tileset.sheets.at(sheet_index).get_size_in_cells());
    for_each_point(cells, [&](Point cell) {
        edit_tile_metadata(
            tileset, SheetTile::from_cell(sheet_index, cell), [&](TileMetadata& metadata) {
                metadata.animation = edit_frames(metadata.animation, cell, {cells.width, 0}, edit);
                for (const auto& [index, frame] : std::views::enumerate(metadata.animation)) {
                    if (!bounds.contains(frame.cell)) {
                        throw Error(std::format("Frame {} would lie off the sheet.", index + 1));
                    }
                }
            });
    });
}

void apply_shape_edit(Colliders& shapes, std::span<const Collider> before,
                      std::span<const Collider> after) {
    const auto [old_shape, new_shape] = std::ranges::mismatch(before, after);
    if (after.size() > before.size()) {
        shapes.push_back(*new_shape);
    } else if (const auto it =
                   old_shape == before.end() ? shapes.end() : std::ranges::find(shapes, *old_shape);
               it == shapes.end()) {
        return;
    } else if (after.size() < before.size()) {
        shapes.erase(it);
    } else {
        *it = *new_shape;
    }
}

Colliders make_full_collision(Size size, ColliderKind kind) {
    return {{{.size = Vec::from_size(size)}, kind}};
}

std::size_t add_prop(Tileset& tileset, int sheet_index, Rect region) {
    region = find_opaque_bounds(tileset.sheets.at(sheet_index).crop_image(region))
                 .get_translated(region.get_origin());
    if (region.empty()) {
        throw Error("there is no art in that part of the sheet");
    }
    const int depth = std::min(region.height, (region.width + 1) / 2);
    const auto is_taken = [&](std::string_view name) {
        return tileset.find_prop_by_name(name) != nullptr;
    };
    tileset.props.push_back({.name = make_unique_name("prop", is_taken),
                             .sheet = sheet_index,
                             .region = region,
                             .anchor = {region.width / 2, region.height},
                             .footprint = {0, region.height - depth, region.width, depth},
                             .id = make_random_id()});
    return tileset.props.size() - 1;
}

} // namespace ecotone
