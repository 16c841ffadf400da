#include "editor/edits/property_edits.hpp"

#include <charconv>
#include <cmath>
#include <format>
#include <set>

namespace ecotone {
namespace {

/// Names each field, other than the properties, in which `object` differs from `first`.
std::vector<std::string> list_field_differences(const Object& first, const Object& object) {
    const Shape& a = first.shape;
    const Shape& b = object.shape;
    const std::array differs{first.name != object.name,    first.class_name != object.class_name,
                             a.position.x != b.position.x, a.position.y != b.position.y,
                             a.size.x != b.size.x,         a.size.y != b.size.y,
                             a.rotation != b.rotation,     first.art != object.art};
    std::vector<std::string> differences{
        {'k', char('0' + int(b.kind)), char('0' + object.art.index())}};
    for (std::size_t index = 0; index < differs.size(); ++index) {
        if (differs[index]) {
            differences.push_back(std::to_string(index));
        }
    }
    return differences;
}

/// Appends the path of each property that only one list has, or that has two values.
void append_property_differences(std::vector<std::string>& differences, const std::string& path,
                                 const Properties& first, const Properties& properties) {
    for (const auto& [own, other] : {std::tie(first, properties), std::tie(properties, first)}) {
        for (const Property& property : own) {
            const auto match = std::ranges::find(other, property.name, &Property::name);
            if (match != other.end() && match->value == property.value) {
                continue;
            }
            differences.push_back(path + property.name);
            if (const auto* members = std::get_if<Properties>(&property.value)) {
                const Properties no_members;
                const auto* other_members =
                    match != other.end() ? std::get_if<Properties>(&match->value) : nullptr;
                append_property_differences(differences, path + property.name + "/", *members,
                                            other_members != nullptr ? *other_members : no_members);
            }
        }
    }
}

/// Converts between text, numbers and flags. Returns `fallback` for any other conversion.
Property::Value convert_property_value(const Property::Value& value,
                                       const Property::Value& fallback) {
    std::string text = std::visit(
        []<class Type>(const Type& source) -> std::string {
            if constexpr (std::is_arithmetic_v<Type> || std::same_as<Type, std::string>) {
                return std::format("{}", source);
            } else if constexpr (std::same_as<Type, FileValue>) {
                return source.path;
            } else {
                return {};
            }
        },
        value);
    if (std::holds_alternative<std::string>(fallback)) {
        return text;
    }
    constexpr double max_exact_integer = 0x1p53;
    double number = text == "true" ? 1 : 0;
    const char* const end = text.data() + text.size();
    const bool is_number = text == "true" || text == "false" ||
                           (!text.empty() && std::from_chars(text.data(), end, number).ptr == end);
    if (!is_number || !(std::abs(number) <= max_exact_integer)) {
        return fallback;
    }
    return std::holds_alternative<double>(fallback)         ? Property::Value(number)
           : std::holds_alternative<bool>(fallback)         ? Property::Value(number != 0)
           : std::holds_alternative<std::int64_t>(fallback) ? std::int64_t{std::llround(number)}
                                                            : fallback;
}

} // namespace

std::vector<Object> choose_representatives(std::span<const Object* const> objects) {
    std::vector<Object> representatives;
    // The first object to differ from the first in any respect is kept.
    std::set<std::string> known_differences;
    for (const Object* object : objects) {
        const Object& first = *objects.front();
        std::vector<std::string> differences = list_field_differences(first, *object);
        append_property_differences(differences, "/", first.properties, object->properties);
        const std::size_t known_count = known_differences.size();
        known_differences.insert_range(differences);
        if (representatives.empty() || known_differences.size() > known_count) {
            representatives.push_back(*object);
        }
    }
    return representatives;
}

std::vector<MergedProperty> merge_properties(std::span<const Properties* const> items) {
    std::map<std::string_view, std::size_t> index_by_name;
    std::vector<std::vector<const Property*>> groups;
    for (const Properties* properties : items) {
        for (const Property& property : *properties) {
            const auto [entry, is_new] = index_by_name.try_emplace(property.name, groups.size());
            (is_new ? groups.emplace_back() : groups[entry->second]).push_back(&property);
        }
    }
    std::vector<MergedProperty> result;
    const Properties no_members;
    for (const std::vector<const Property*>& group : groups) {
        std::vector<const Properties*> members;
        for (const Property* property : group) {
            if (const auto* own_members = std::get_if<Properties>(&property->value)) {
                members.push_back(own_members);
            }
        }
        if (!members.empty() && members.size() < items.size()) {
            members.push_back(&no_members);
        }
        result.push_back({group.front(),
                          group.size() != items.size() || is_mixed(group, &Property::value),
                          merge_properties(members)});
    }
    return result;
}

void PropertyEdit::apply_to(Properties& properties) const {
    Properties* siblings = &properties;
    for (const Property& parent : parents) {
        auto found = std::ranges::find(*siblings, parent.name, &Property::name);
        if (found == siblings->end() && kind == Kind::set) {
            found = siblings->insert(found, {parent.name, Properties{}, parent.custom_type});
        }
        siblings = found == siblings->end() ? nullptr : std::get_if<Properties>(&found->value);
        if (siblings == nullptr) {
            return;
        }
    }
    const auto target = std::ranges::find(*siblings, property.name, &Property::name);
    if (target == siblings->end()) {
        if (kind == Kind::set) {
            siblings->push_back(property);
        }
        return;
    }
    const bool has_same_type = target->value.index() == property.value.index();
    if (kind == Kind::remove) {
        siblings->erase(target);
    } else if (kind == Kind::rename) {
        if (!std::ranges::contains(*siblings, new_name, &Property::name)) {
            target->name = new_name;
        }
    } else if (kind == Kind::set || !has_same_type) {
        target->value = kind == Kind::set ? property.value
                                          : convert_property_value(target->value, property.value);
        target->custom_type = has_same_type ? target->custom_type : property.custom_type;
    }
}

} // namespace ecotone
