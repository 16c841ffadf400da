#pragma once

// Ecotone's terrain and autotiling runtime for games. Link the CMake target ecotone::ecotone.
// Failures throw std::runtime_error with a message that states the cause. A level and its layers
// are not thread-safe: use them from one thread at a time.

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ecotone::runtime {

/// A tile's column and row, with 0,0 at the top left. Terrain uses the same grid, except in a
/// `corners` tileset, where it is stored at each tile's top-left corner and has one extra row and
/// column.
struct Cell {
    int x = 0;
    int y = 0;
    friend bool operator==(Cell, Cell) = default;
};

/// A rectangle in cells or pixels, as documented by each function.
struct Area {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// In pixels.
struct Position {
    double x = 0;
    double y = 0;
};

/// Index of a tile in its layer's atlas. 0 means no tile.
using Tile = std::uint32_t;

struct Bitmap {
    int width = 0;
    int height = 0;
    /// 8-bit RGBA with straight alpha, in row-major order.
    std::vector<std::uint8_t> rgba;
};

/// A collision shape.
struct Obstacle {
    /// Minimum and maximum corners of the bounding box.
    Position least;
    Position most;
    /// Vertices of the shape. Empty if the shape equals its bounding box.
    std::vector<Position> outline;
    /// If true, blocks only bodies that enter from above.
    bool one_way = false;
    /// If true, blocks nothing and can be climbed. Only `Level::ladders` returns these.
    bool ladder = false;
};

/// Custom properties. A color is stored as "#rrggbb" or "#rrggbbaa", a file as its absolute path,
/// and an object reference as its id. Members of a nested property are keyed "outer.inner".
using Values = std::map<std::string, std::variant<std::string, std::int64_t, double, bool>>;

/// An object placed in the editor, such as a spawn point, trigger or prop.
struct Thing {
    int id = 0;
    std::string name;
    std::string class_name;
    std::string layer;
    /// The prop's name, or empty. For a prop, `position` is its foot (anchor point).
    std::string prop;
    Position position;
    /// Vertices of the object's shape, or of its image rectangle.
    std::vector<Position> outline;
    Values properties;
};

/// The keys that are held during one step of a `Character`.
struct CharacterInput {
    /// Only the signs matter. With gravity, `y` climbs ladders, and a positive `y` also drops
    /// through one-way platforms.
    int x = 0;
    int y = 0;
    /// A jump starts when this becomes true, and is lower if it becomes false early.
    bool is_jump_held = false;
};

/// A box that moves as in the editor's play test. It is half a tile wide, and 0.9 tiles high with
/// gravity or 0.35 without.
struct Character {
    static constexpr int steps_per_second = 120;

    /// The center of its bottom side.
    Position position{};
    /// If false, the level is seen from above.
    bool has_gravity = false;
    /// In pixels per second.
    Position velocity{};
    bool is_grounded = false;
    bool is_climbing = false;
    /// The steps for which a jump remains possible after leaving the ground.
    int jump_grace_step_count = 0;
    bool was_jump_held = false;
};

/// A terrain, path or tile layer. Valid for the lifetime of its `Level`.
class GridLayer {
public:
    GridLayer(const GridLayer&) = delete;
    GridLayer& operator=(const GridLayer&) = delete;
    virtual ~GridLayer() = default;

    virtual const std::string& name() const = 0;

    /// Terrain names, by terrain index.
    virtual std::vector<std::string> terrains() const = 0;
    /// Index of the terrain called `name` (case-insensitive).
    virtual int terrain(std::string_view name) const = 0;
    /// Terrain index at `cell`. Outside the level, returns the terrain that edge tiles use as their
    /// neighbor. On a path layer, returns the most senior path that enters `cell`.
    virtual int terrain_at(Cell cell) const = 0;

    /// Paints `terrain` as the editor does, adding the required transitions, and returns the cells
    /// whose tile changed. The span is valid until the next `paint` on this layer. Cells outside
    /// the level are ignored. On a path layer, connects those `cells` that share a side; terrain 0
    /// clears all of their sides. An opening, such as stairs, is cut into the walls that `cells`
    /// touch; if all `cells` are on openings, their wall's terrain or terrain 0 removes those.
    virtual std::span<const Cell> paint(int terrain, std::span<const Cell> cells) = 0;
    virtual std::span<const Cell> paint(int terrain, Area cells) = 0;
    std::span<const Cell> paint(int terrain, Cell cell) {
        return paint(terrain, Area{cell.x, cell.y, 1, 1});
    }

    /// Returns 0 if `cell` is outside the level.
    virtual Tile tile(Cell cell) = 0;

    /// Tile indices are stable. The count grows only when a stamped tile or terrain combination is
    /// first used, so call `atlas` again when a tile index reaches the previous count.
    virtual Tile tile_count() const = 0;
    /// Returns the atlas image. Tile n is at column n % columns and row n / columns, at the level's
    /// tile size.
    virtual Bitmap atlas(int columns) const = 0;
    /// Returns the animation frame of `tile` at `milliseconds`, or `tile` if it is not animated.
    virtual Tile frame(Tile tile, std::int64_t milliseconds) const = 0;

protected:
    GridLayer() = default;
};

/// A map with its tilesets.
class Level {
public:
    /// Loads an .ecomap file.
    static Level load(const std::filesystem::path& file);
    /// Creates a level with one layer filled with terrain 0. `tileset` is the path of an .ecotiles
    /// file or the name of a built-in tileset.
    static Level create(int width, int height, std::string_view tileset = "meadow",
                        std::uint32_t seed = 0);

    Level(Level&&) noexcept;
    Level& operator=(Level&&) noexcept;
    ~Level();

    /// Replaces `file` atomically.
    void save(const std::filesystem::path& file) const;

    /// In cells.
    int width() const;
    int height() const;
    /// In pixels.
    int tile_width() const;
    int tile_height() const;

    /// Ordered bottom to top.
    std::vector<GridLayer*> layers();
    /// An empty `name` selects the lowest terrain layer.
    GridLayer& layer(std::string_view name = {});

    Values properties() const;
    /// Returns all objects in draw order.
    std::vector<Thing> things() const;

    /// Returns the collision shapes of the tiles and props that intersect `pixels`, on all layers.
    /// Boxes of adjacent tiles are merged, and what lies under a bridge or other passage is
    /// removed.
    std::vector<Obstacle> obstacles(Area pixels);
    /// Like `obstacles`, for the shapes that can be climbed.
    std::vector<Obstacle> ladders(Area pixels);

    /// Advances `character` by one deterministic time step, within the level. One that overlaps an
    /// obstacle moves to the nearest free position instead.
    void step_character(Character& character, CharacterInput input);

    /// Renders the area `pixels` as the editor does: all visible layers, including props and
    /// images.
    Bitmap draw(Area pixels, std::int64_t milliseconds = 0);

private:
    struct State;
    explicit Level(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace ecotone::runtime
