#pragma once

#include "generate/map/height_field.hpp"
#include "generate/map/map_recipe.hpp"

namespace ecotone::landscape {

/// Values are high on land, or in the open space of caves.
HeightField make_height_field(const SampleDomain& domain, const MapRecipe& recipe);

/// Values are high in forest-sized patches. Each `index` gives an independent field.
HeightField make_patch_field(const SampleDomain& domain, const MapRecipe& recipe, int index);

} // namespace ecotone::landscape
