#pragma once

#include "map/object.hpp"

#include <algorithm>
#include <span>

/// Editing several items at once. An edit changes one field, and keeps each item's other values.
namespace ecotone {

/// True if `get_value` differs between any two of `items`.
bool is_mixed(const std::ranges::forward_range auto& items, auto get_value) {
    return std::ranges::adjacent_find(items, std::not_equal_to{}, get_value) !=
           std::ranges::end(items);
}

/// The properties of one name in several items.
struct MergedProperty {
    /// That of the first item that has the name.
    const Property* first = nullptr;
    /// Some item lacks the property, or has another value.
    bool is_mixed = false;
    /// The members of those values that are classes.
    std::vector<MergedProperty> members{};
};

/// One entry per name, in order of first occurrence. The result points into `items`.
std::vector<MergedProperty> merge_properties(std::span<const Properties* const> items);

/// A few of `objects`, starting with the first, that have the same mixed fields and the same
/// property names as all of them. An inspector can then draw any number of objects quickly.
std::vector<Object> choose_representatives(std::span<const Object* const> objects);

/// A change to one property, applicable to each of several items.
struct PropertyEdit {
    enum class Kind : std::uint8_t {
        /// Assigns the value of `property`, adding it to an item that lacks it.
        set,
        /// Converts the item's own value to the type of `property`, whose value is the fallback.
        retype,
        rename,
        remove,
    };

    Kind kind = Kind::set;
    Property property{};
    std::string new_name{};
    /// The class properties that enclose `property`, outermost first. Their values are ignored.
    Properties parents{};

    void apply_to(Properties& properties) const;
};

} // namespace ecotone
