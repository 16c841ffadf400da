#pragma once

#include "editor/camera.hpp"
#include "map/character.hpp"
#include "render/character_sprite.hpp"

namespace ecotone {

/// Whether `map` is probably seen from the side, judging by its tilesets and by what is drawn at
/// `position`, in map pixels.
bool guess_has_gravity(const Map& map, Vec position, AtlasCache& atlases);

/// The position of the first object of class "start", in map pixels.
std::optional<Vec> find_start_position(const Map& map);

/// A character on a snapshot of a map, with a camera of its own that follows it.
class PlayTest {
public:
    /// Throws if there is no free position near `position`, in map pixels.
    PlayTest(Map map, const Camera& camera, Vec position, std::shared_ptr<AtlasCache> atlases);

    const Map& get_map() const { return map_; }
    const Character& get_character() const { return character_; }
    const Camera& get_camera() const { return camera_; }
    /// Includes the animation time.
    View get_view() const;

    /// True if the character has fallen to the bottom of the map without ever landing on a shape.
    bool has_found_no_ground() const;

    void set_viewport(Size viewport);
    void zoom_camera(double wheel_steps);
    void toggle_gravity();
    /// Runs the time steps that fit into `elapsed_seconds`. Returns false if there was none.
    bool advance_time(double elapsed_seconds, CharacterInput input);

    struct Overlay {
        /// In straight alpha.
        Image image;
        /// In the viewport.
        Point position;
    };
    /// The character with everything that is in front of it, to be drawn over the map.
    Overlay render_character();

private:
    void respawn_after_fall();
    void update_pose(CharacterInput input);
    void follow_character(double smoothing_fraction);
    Vec find_sprite_position();
    Map make_foreground_map(Rect area) const;

    Map map_;
    Camera camera_;
    std::shared_ptr<AtlasCache> atlases_;
    CollisionFinder collision_finder_{atlases_};
    Renderer foreground_renderer_{atlases_};
    std::ptrdiff_t character_layer_index_;
    Character character_;
    std::optional<Vec> respawn_position_;
    CharacterPose pose_;
    /// In animation frames.
    double pose_phase_ = 0;
    Vec camera_center_;
    std::int64_t step_count_ = 0;
    double pending_seconds_ = 0;
};

} // namespace ecotone
