#include "generate/tileset/props.hpp"

#include "generate/tileset/buildings.hpp"
#include "generate/tileset/palette.hpp"
#include "generate/tileset/scenery.hpp"
#include "generate/tileset/trees.hpp"

namespace ecotone::generator {
namespace {

/// Draws a prop. A `scale` of 1 is for 32-pixel tiles.
using PropDrawFunction = std::function<Image(double scale, std::uint32_t seed)>;

PropDrawFunction make_procedural_sprite(Image (*draw)(Size, const ColorRamp&, std::uint32_t),
                                        const ColorRamp& ramp, Size size) {
    return
        [=](double scale, std::uint32_t seed) { return draw(scale_size(size, scale), ramp, seed); };
}

PropDrawFunction make_fixed_sprite(const Image& sprite) {
    return [=](double scale, std::uint32_t) {
        return sprite.get_resized(scale_size(sprite.size(), scale));
    };
}

enum class PropBaseShape {
    /// No shadow.
    none,
    round,
    square,
};

/// Sizes are in pixels, for 32-pixel tiles.
struct PropDefinition {
    std::string_view name;
    PropDrawFunction draw;
    /// Ground area occupied, and the part of it that has collision.
    Size footprint;
    Size obstacle{};
    PropBaseShape base_shape = PropBaseShape::none;
    /// Distance from the bottom of the image up to the foot.
    int foot_offset = 0;
    ColliderKind collider_kind = ColliderKind::solid;
};

std::vector<PropDefinition> make_top_down_definitions() {
    using namespace palette;
    using enum PropBaseShape;
    return {
        {"tree", make_procedural_sprite(draw_broadleaf, leaves, {28, 36}), {18, 10}, {8, 6}, round},
        {"oak", make_procedural_sprite(draw_broadleaf, leaves, {44, 54}), {28, 14}, {12, 8}, round},
        {"maple",
         make_procedural_sprite(draw_broadleaf, autumn, {34, 43}),
         {22, 12},
         {10, 6},
         round},
        {"pine", make_procedural_sprite(draw_conifer, needles, {28, 52}), {18, 10}, {8, 6}, round},
        {"fir", make_procedural_sprite(draw_conifer, needles, {20, 34}), {14, 8}, {6, 4}, round},
        {"bush", make_procedural_sprite(draw_crown, leaves, {20, 15}), {18, 8}, {14, 7}, round},
        {"berry-bush",
         make_procedural_sprite(scenery::draw_berry_bush, leaves, {24, 18}),
         {22, 10},
         {18, 8},
         round},
        {"reeds", make_fixed_sprite(scenery::draw_reeds()), {12, 6}},
        {"stump", make_fixed_sprite(scenery::draw_stump()), {12, 6}, {10, 6}, round},
        {"rock",
         make_procedural_sprite(scenery::draw_rock, granite, {18, 14}),
         {16, 8},
         {14, 8},
         round},
        {"boulder",
         make_procedural_sprite(scenery::draw_rock, granite, {34, 27}),
         {30, 16},
         {28, 16},
         round},
        {"crag",
         make_procedural_sprite(scenery::draw_mountain, granite, {100, 66}),
         {84, 40},
         {76, 36}},
        {"mountain",
         make_procedural_sprite(scenery::draw_mountain, granite, {156, 120}),
         {136, 68},
         {124, 62}},
        {"wheat", make_procedural_sprite(scenery::draw_wheat, thatch, {72, 52}), {72, 50}},
        {"cabbages", make_procedural_sprite(scenery::draw_cabbages, grass, {48, 36}), {48, 34}},
        {"sheep", make_fixed_sprite(scenery::draw_sheep()), {14, 6}, {12, 6}, round},
        {"hut", make_fixed_sprite(buildings::draw_hut()), {52, 34}, {48, 32}, square},
        {"house", make_fixed_sprite(buildings::draw_house()), {46, 40}, {42, 38}, square},
        {"well", make_fixed_sprite(buildings::draw_well()), {24, 14}, {22, 12}, round},
        {"windmill", make_fixed_sprite(buildings::draw_windmill()), {40, 20}, {38, 18}, round},
        {"tower", make_fixed_sprite(buildings::draw_tower()), {36, 20}, {34, 18}, round},
        {"castle", make_fixed_sprite(buildings::draw_castle()), {124, 64}, {116, 60}, square},
        {"bridge",
         make_fixed_sprite(buildings::draw_bridge()),
         {44, 24},
         {44, 22},
         none,
         0,
         ColliderKind::passage},
        {"ship", make_fixed_sprite(buildings::draw_ship()), {60, 20}, {56, 18}},
        {"red-flag", make_fixed_sprite(buildings::draw_flag(crimson)), {8, 4}},
        {"blue-flag", make_fixed_sprite(buildings::draw_flag(cobalt)), {8, 4}},
    };
}

std::vector<PropDefinition> make_side_view_definitions() {
    using namespace palette;
    return {
        {"door", make_fixed_sprite(scenery::draw_door()), {40, 52}},
        {"ladder",
         make_fixed_sprite(scenery::draw_ladder()),
         {20, 64},
         {20, 64},
         PropBaseShape::none,
         0,
         ColliderKind::ladder},
        {"torch", make_fixed_sprite(scenery::draw_torch()), {8, 17}, {}, PropBaseShape::none, 37},
        {"chest", make_fixed_sprite(scenery::draw_chest()), {22, 15}},
        {"coin", make_fixed_sprite(scenery::draw_coin()), {10, 11}},
        {"crystals", make_procedural_sprite(scenery::draw_crystals, crystal, {30, 32}), {22, 16}},
        {"stalagmites",
         make_procedural_sprite(scenery::draw_stalagmites, bedrock, {30, 34}),
         {28, 20},
         {22, 20}},
        {"stalactites",
         make_procedural_sprite(scenery::draw_stalactites, bedrock, {30, 40}),
         {28, 40}},
        {"vines", make_procedural_sprite(scenery::draw_vines, grass, {20, 56}), {20, 56}},
        {"mushrooms", make_fixed_sprite(scenery::draw_mushrooms()), {18, 12}},
        {"bush", make_procedural_sprite(draw_crown, leaves, {30, 20}), {28, 16}},
        {"flag", make_fixed_sprite(buildings::draw_flag(crimson)), {8, 4}},
        {"oak", make_procedural_sprite(draw_broadleaf, leaves, {76, 100}), {16, 16}},
        {"maple", make_procedural_sprite(draw_broadleaf, autumn, {56, 74}), {12, 12}},
        {"pine", make_procedural_sprite(draw_conifer, needles, {52, 104}), {12, 12}},
        {"rock", make_procedural_sprite(scenery::draw_rock, granite, {30, 20}), {28, 16}},
        {"reeds", make_fixed_sprite(scenery::draw_reeds()), {12, 6}},
        {"cloud", make_procedural_sprite(scenery::draw_cloud, snow, {128, 48}), {128, 48}},
        {"small-cloud", make_procedural_sprite(scenery::draw_cloud, snow, {64, 24}), {64, 24}},
        {"distant-peaks",
         make_procedural_sprite(scenery::draw_distant_peaks, haze, {512, 320}),
         {512, 32}},
        {"distant-hill",
         make_procedural_sprite(scenery::draw_distant_hill, thicket, {384, 192}),
         {384, 32}},
    };
}

/// Returns `sprite` over its ground shadow, padded on the right and bottom to fit it.
Image add_ground_shadow(const Image& sprite, PropBaseShape base_shape, Rect footprint,
                        double scale) {
    if (base_shape == PropBaseShape::none) {
        return sprite;
    }
    const Size shadow_offset =
        scale_size({std::min(sprite.get_width() / 5, 6), sprite.get_height() < 20 ? 2 : 3}, scale);
    Image image(
        {sprite.get_width() + shadow_offset.width, sprite.get_height() + shadow_offset.height});
    const Color shadow = make_shadow_color(0.55);
    if (base_shape == PropBaseShape::square) {
        image.fill(footprint.get_expanded(-1).get_translated(
                       {shadow_offset.width, shadow_offset.height + 1}),
                   shadow);
    } else {
        const Vec radii = Vec::from_size(footprint.size()) * Vec{0.62, 0.55};
        const double center_x =
            std::min(sprite.get_width() / 2.0 + shadow_offset.width, image.get_width() - radii.x);
        fill_ellipse(image, {center_x, image.get_height() - radii.y}, radii, shadow);
    }
    image.draw(sprite, {});
    return image;
}

DrawnProp draw_prop(const PropDefinition& definition, double scale, std::uint32_t seed) {
    const Image sprite = definition.draw(scale, seed);
    const Point foot{sprite.get_width() / 2,
                     sprite.get_height() - 1 - int(definition.foot_offset * scale)};
    const auto make_rect_at_foot = [&](Size unscaled_size) {
        const Size size = scale_size(unscaled_size, scale);
        return Rect::from_origin_size(foot + Point{-size.width / 2, 1 - size.height}, size);
    };
    Prop prop{.name = std::string(definition.name),
              .anchor = foot,
              .footprint = make_rect_at_foot(definition.footprint)};
    if (definition.obstacle.get_area() != 0) {
        const Rect obstacle = make_rect_at_foot(definition.obstacle);
        const bool is_rectangular = definition.base_shape == PropBaseShape::square ||
                                    definition.collider_kind != ColliderKind::solid;
        prop.collision = {
            {{is_rectangular ? Shape::Kind::rectangle : Shape::Kind::ellipse,
              Vec::from_point(obstacle.get_origin()), Vec::from_size(obstacle.size())},
             definition.collider_kind}};
    }
    return {prop, add_ground_shadow(sprite, definition.base_shape, prop.footprint, scale)};
}

} // namespace

std::vector<DrawnProp> draw_props(Perspective perspective, int tile_side, std::uint32_t seed) {
    Rng rng(seed);
    std::vector<DrawnProp> props;
    for (const PropDefinition& definition : perspective == Perspective::top_down
                                                ? make_top_down_definitions()
                                                : make_side_view_definitions()) {
        props.push_back(draw_prop(definition, tile_side / 32.0, rng.next_uint32()));
    }
    return props;
}

} // namespace ecotone::generator
