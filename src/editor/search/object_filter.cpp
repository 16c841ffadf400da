#include "editor/search/object_filter.hpp"

#include "core/text.hpp"

#include <ranges>

namespace ecotone {
namespace {

void append_property_words(std::string& text, const Properties& properties) {
    for (const Property& property : properties) {
        text.append(" ").append(property.name);
        if (const auto* value = std::get_if<std::string>(&property.value)) {
            text.append(" ").append(*value);
        } else if (const auto* members = std::get_if<Properties>(&property.value)) {
            append_property_words(text, *members);
        }
    }
}

} // namespace

std::string get_object_kind_name(const Object& object, const Tileset& tileset) {
    constexpr std::array shape_names{"point", "rectangle", "ellipse", "polyline", "polygon"};
    return std::holds_alternative<PropArt>(object.art)     ? get_prop_name(object, tileset)
           : std::holds_alternative<SheetTile>(object.art) ? "tile"
           : std::holds_alternative<Text>(object.art)      ? "text"
                                                           : shape_names[int(object.shape.kind)];
}

std::string get_object_label(const Object& object, const Tileset& tileset) {
    return !object.name.empty()         ? object.name
           : !object.class_name.empty() ? object.class_name
                                        : get_object_kind_name(object, tileset);
}

void ObjectFilter::update(const Map& map, std::string_view query) {
    if (query != query_) {
        query_ = query;
        words_ =
            split(query, ' ') | std::views::transform(fold_case) | std::ranges::to<std::vector>();
        std::erase(words_, "");
        layers_.clear();
    }
    std::vector<LayerEntry> previous_layers = std::exchange(layers_, {});
    for (const auto& [layer, style, depth] : map.flatten_layers() | std::views::reverse) {
        if (const auto* content = layer->as<ObjectLayer>()) {
            const auto previous =
                std::ranges::find_if(previous_layers, [&](const LayerEntry& entry) {
                    return entry.layer.id == layer->id && entry.layer.name == layer->name &&
                           *entry.layer.get_tileset() == content->tileset;
                });
            layers_.push_back(previous != previous_layers.end()
                                  ? LayerEntry{previous->layer, std::move(previous->ids)}
                                  : LayerEntry{{.content = ObjectLayer{}}, {}});
            update_layer(layers_.back(), *layer);
        }
    }
}

void ObjectFilter::update_layer(LayerEntry& entry, const Layer& layer) {
    const ObjectStore& old_objects = entry.layer.as<ObjectLayer>()->objects;
    const ObjectStore& objects = layer.as<ObjectLayer>()->objects;
    // Differences come in order of id.
    if (const ObjectRefs stale_objects = old_objects.find_differences(objects);
        !stale_objects.empty()) {
        std::vector<ObjectId> remaining_ids;
        std::ranges::set_difference(entry.ids, stale_objects | std::views::transform(&Object::id),
                                    std::back_inserter(remaining_ids));
        entry.ids = std::move(remaining_ids);
    }
    const auto old_count = std::ssize(entry.ids);
    for (const Object& object : objects.find_differences(old_objects)) {
        ++tested_count_;
        if (matches_query(object, layer)) {
            entry.ids.push_back(object.id);
        }
    }
    std::ranges::inplace_merge(entry.ids, entry.ids.begin() + old_count);
    entry.layer = {layer.id, layer.name, layer.content};
}

bool ObjectFilter::matches_query(const Object& object, const Layer& layer) const {
    if (words_.empty()) {
        return true;
    }
    std::string text = object.name + " " + object.class_name + " " + layer.name + " " +
                       get_object_kind_name(object, **layer.get_tileset());
    append_property_words(text, object.properties);
    text = fold_case(text);
    // Ids are long and random, so a part of one would match any short number.
    return std::ranges::all_of(words_, [&](const std::string& word) {
        return text.contains(word) || parse_number<ObjectId>(word) == object.id;
    });
}

std::size_t ObjectFilter::size() const {
    return std::ranges::fold_left(layers_, 0UZ, [](std::size_t sum, const LayerEntry& entry) {
        return sum + entry.ids.size();
    });
}

ObjectId ObjectFilter::get_id(std::size_t index) const {
    for (const LayerEntry& entry : layers_) {
        if (index < entry.ids.size()) {
            return entry.ids[index];
        }
        index -= entry.ids.size();
    }
    return 0;
}

std::optional<std::size_t> ObjectFilter::find_index(ObjectId id) const {
    std::size_t first_index = 0;
    for (const LayerEntry& entry : layers_) {
        if (const auto match = std::ranges::equal_range(entry.ids, id); !match.empty()) {
            return first_index + std::size_t(match.begin() - entry.ids.begin());
        }
        first_index += entry.ids.size();
    }
    return std::nullopt;
}

std::vector<ObjectId> ObjectFilter::get_ids() const {
    return layers_ | std::views::transform(&LayerEntry::ids) | std::views::join |
           std::ranges::to<std::vector>();
}

} // namespace ecotone
