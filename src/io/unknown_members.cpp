#include "io/unknown_members.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ecotone {
namespace {

/// Follows the scope in the name of a nested member. It occurs in no valid UTF-8 text.
constexpr char scope_terminator = '\xFF';

} // namespace

UnknownMembers read_unknown_members(const JsonReader& node,
                                    std::initializer_list<std::string_view> known_names) {
    if (!node.is_object()) {
        node.throw_error("must be an object in { }");
    }
    UnknownMembers members;
    for (const auto& [name, value] :
         node.get_raw_json().get_ref<const nlohmann::json::object_t&>()) {
        if (!std::ranges::contains(known_names, name)) {
            members.emplace_back(name, value.dump());
        }
    }
    return members;
}

void write_unknown_members(JsonWriter& out, const UnknownMembers& members) {
    for (const auto& [name, json] : members) {
        if (!name.contains(scope_terminator)) {
            out.write_key(name).write_raw(json);
        }
    }
}

void add_nested_members(UnknownMembers& owner_members, std::string_view scope,
                        const UnknownMembers& members) {
    for (const auto& [name, json] : members) {
        owner_members.emplace_back(std::string(scope) + scope_terminator + name, json);
    }
}

UnknownMembers get_nested_members(const UnknownMembers& owner_members, std::string_view scope) {
    const std::string prefix = std::string(scope) + scope_terminator;
    UnknownMembers members;
    for (const auto& [name, json] : owner_members) {
        if (name.starts_with(prefix)) {
            members.emplace_back(name.substr(prefix.size()), json);
        }
    }
    return members;
}

} // namespace ecotone
