#include "detect/materials.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ecotone {
namespace {

/// Hue in degrees, from -30 to 330, with red at 0. Saturation and value in percent.
struct Hsv {
    int hue = 0;
    int saturation = 0;
    int value = 0;
};

Hsv to_hsv(Color color) {
    const auto [min_channel, max_channel] = std::minmax({color.r, color.g, color.b});
    const int chroma = std::max(max_channel - min_channel, 1);
    const int hue = max_channel == color.r   ? 60 * (color.g - color.b) / chroma
                    : max_channel == color.g ? 120 + 60 * (color.b - color.r) / chroma
                                             : 240 + 60 * (color.r - color.g) / chroma;
    return {(hue + 390) % 360 - 30,
            100 * (max_channel - min_channel) / std::max<int>(max_channel, 1),
            100 * max_channel / 255};
}

/// A box in HSV space, with inclusive bounds.
struct NamedColorRange {
    std::string_view name;
    std::array<int, 2> hues{-30, 330};
    std::array<int, 2> saturations{0, 100};
    std::array<int, 2> values{0, 100};
};

/// The name of the first range that contains `color`, or an empty string.
std::string_view find_range_name(std::span<const NamedColorRange> ranges, Color color) {
    const Hsv hsv = to_hsv(color);
    const auto is_within = [](int value, std::array<int, 2> bounds) {
        return value >= bounds[0] && value <= bounds[1];
    };
    const auto it = std::ranges::find_if(ranges, [&](const NamedColorRange& range) {
        return is_within(hsv.hue, range.hues) && is_within(hsv.saturation, range.saturations) &&
               is_within(hsv.value, range.values);
    });
    return it == ranges.end() ? "" : it->name;
}

/// How the luminance of a fill varies along one axis.
struct AxisTexture {
    /// The mean difference between adjacent pixels.
    double contrast = 0;
    /// The largest mean difference between two adjacent lines: high across a joint.
    double joint_strength = 0;
};

AxisTexture measure_vertical_texture(const Image& fill) {
    const auto [width, height] = fill.size();
    const int step = std::max(height / 16, 1);
    AxisTexture texture;
    for (int y = 0; y < height; ++y) {
        int signed_sum = 0;
        for (int x = 0; x < width; ++x) {
            const int difference =
                compute_luminance(fill[{x, y}]) - compute_luminance(fill[{x, (y + step) % height}]);
            signed_sum += difference;
            texture.contrast += std::abs(difference) / double(width * height);
        }
        texture.joint_strength =
            std::max(texture.joint_strength, std::abs(signed_sum) / double(width));
    }
    return texture;
}

AxisTexture measure_horizontal_texture(const Image& fill) {
    return measure_vertical_texture(fill.get_flipped({.diagonal = true}));
}

} // namespace

std::string_view guess_material(Color color) {
    static constexpr auto ranges = std::to_array<NamedColorRange>({
        {.name = "snow", .saturations = {0, 13}, .values = {84, 100}},
        {"ice", {165, 250}, {0, 27}, {82, 100}},
        {.name = "stone", .saturations = {0, 16}},
        {.name = "stone", .values = {0, 18}},
        {"water", {168, 225}, {28, 100}, {38, 100}},
        {"water", {168, 232}, {52, 100}, {25, 100}},
        {"stone", {168, 275}, {0, 65}},
        {"grass", {62, 168}},
        {"lava", {-10, 30}, {72, 100}, {76, 100}},
        {"gold", {36, 62}, {68, 100}, {80, 100}},
        {"sand", {30, 62}, {0, 68}, {76, 100}},
        {"sand", {30, 62}, {0, 45}, {66, 100}},
        {"sand", {12, 30}, {0, 40}, {80, 100}},
        {"dirt", {8, 62}},
        {"stone", {-30, 8}, {0, 28}},
        {"dirt", {-15, 8}, {0, 100}, {0, 50}},
        {.name = "stone", .values = {0, 40}},
        {"clay", {-15, 8}},
    });
    return find_range_name(ranges, color);
}

std::string_view guess_material(Color color, const Image& fill) {
    constexpr double min_joint_strength = 12;
    constexpr double min_rock_roughness = 7;
    const std::string_view material = guess_material(color);
    const AxisTexture vertical = measure_vertical_texture(fill);
    const AxisTexture horizontal = measure_horizontal_texture(fill);
    const auto has_joints = [=](AxisTexture texture) {
        return texture.joint_strength > std::max(min_joint_strength, 1.7 * texture.contrast);
    };
    if (!fill.is_opaque() || (!has_joints(vertical) && !has_joints(horizontal))) {
        return material == "stone" && measure_roughness(fill) > min_rock_roughness ? "rock"
                                                                                   : material;
    }
    // Planks have few joints across their length, and bricks have many.
    const auto [min_contrast, max_contrast] = std::minmax(vertical.contrast, horizontal.contrast);
    if (material == "dirt" || material == "sand") {
        return min_contrast < 0.4 * max_contrast ? "wood" : material == "dirt" ? "brick" : "paving";
    }
    const bool is_brick_color = material.empty() || material == "clay" || material == "lava";
    return is_brick_color && has_joints(vertical) ? "brick" : material;
}

bool is_liquid(std::string_view material) {
    return material == "water" || material == "lava";
}

std::string_view get_color_name(Color color) {
    static constexpr auto ranges = std::to_array<NamedColorRange>({
        {.name = "black", .values = {0, 18}},
        {.name = "white", .saturations = {0, 14}, .values = {84, 100}},
        {.name = "grey", .saturations = {0, 18}},
        {"pink", {-30, 10}, {0, 58}, {70, 100}},
        {"red", {-30, 10}},
        {"beige", {10, 55}, {0, 38}, {65, 100}},
        {"brown", {10, 42}, {0, 100}, {0, 80}},
        {"orange", {10, 40}},
        {"olive", {40, 80}, {0, 100}, {0, 64}},
        {"yellow", {40, 68}},
        {"green", {68, 155}},
        {"teal", {155, 188}},
        {"blue", {188, 255}},
        {"pink", {300, 330}, {0, 100}, {75, 100}},
        {"purple"},
    });
    return find_range_name(ranges, color);
}

int compute_luminance(Color color) {
    return (3 * color.r + 6 * color.g + color.b) / 10;
}

double measure_roughness(const Image& fill) {
    return (measure_vertical_texture(fill).contrast + measure_horizontal_texture(fill).contrast) /
           2;
}

} // namespace ecotone
