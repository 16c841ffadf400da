#pragma once

#include "editor/search/map_search.hpp"

namespace ecotone {

/// Finds and replaces text in the fields of a map, layer or object. `Owner` is one of those three.
class TextSearch {
public:
    explicit TextSearch(const SearchQuery& query);

    /// The first field that matches, as "field: value".
    template <class Owner>
    std::optional<std::string> find_field(const Owner& owner) const;
    /// Throws if a property would get the name of another, or a value of the wrong type.
    template <class Owner>
    void replace_fields(Owner& owner, const std::string& replacement) const;

private:
    bool is_match(const std::string& text, bool needs_whole) const;
    std::string replace_text(const std::string& text, const std::string& replacement) const;

    SearchKind kind_;
    bool is_exact_;
    /// Case-folded unless `is_exact_`.
    std::string pattern_;
};

} // namespace ecotone
