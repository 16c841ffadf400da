#pragma once

// Carries JSON members that this version does not know from loading to saving.

#include "io/json_reader.hpp"
#include "io/json_writer.hpp"
#include "tileset/properties.hpp"

namespace ecotone {

UnknownMembers read_unknown_members(const JsonReader& node,
                                    std::initializer_list<std::string_view> known_names);
/// Writes into the currently open JSON object. Skips nested members.
void write_unknown_members(JsonWriter& out, const UnknownMembers& members);

/// A JSON object that has no `unknown_members` in the model stores them with its owner's, under a
/// `scope` that identifies it.
void add_nested_members(UnknownMembers& owner_members, std::string_view scope,
                        const UnknownMembers& members);
UnknownMembers get_nested_members(const UnknownMembers& owner_members, std::string_view scope);

} // namespace ecotone
