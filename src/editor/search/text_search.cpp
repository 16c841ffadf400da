#include "editor/search/text_search.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <format>

namespace ecotone {
namespace {

/// Receives the name and text of a field, and whether the text matches only whole. Returns the new
/// text, or null to keep it.
using FieldVisitor =
    std::function<std::optional<std::string>(std::string_view, const std::string&, bool)>;

bool includes_kind(SearchKind kind, SearchKind field_kind) {
    return kind == field_kind || kind == SearchKind::any_text;
}

/// Assigns the result of `visit` to `text`, unless that is const.
void visit_text_field(std::string_view name, auto& text, const FieldVisitor& visit) {
    [[maybe_unused]] std::optional<std::string> new_text = visit(name, text, false);
    if constexpr (requires { text = *new_text; }) {
        text = new_text.value_or(text);
    }
}

template <class Value>
void visit_value_field(const std::string& name, Value& value, const FieldVisitor& visit) {
    using Type = std::remove_const_t<Value>;
    std::optional<Type> new_value;
    if constexpr (std::same_as<Type, std::string>) {
        new_value = visit(name, value, false);
    } else if constexpr (std::same_as<Type, FileValue>) {
        // The directory is not part of what the user has typed.
        const std::size_t start = value.path.rfind('/') + 1;
        new_value = visit(name, value.path.substr(start), false).transform([&](const auto& text) {
            return FileValue{text.empty() ? text : value.path.substr(0, start) + text};
        });
    } else if constexpr (std::is_arithmetic_v<Type>) {
        const std::optional<std::string> text = visit(name, std::format("{}", value), true);
        if constexpr (std::same_as<Type, bool>) {
            new_value =
                text == "true" || text == "false" ? std::optional(text == "true") : std::nullopt;
        } else {
            new_value = text.and_then(parse_number<Type>);
        }
        if (text && (!new_value || !std::isfinite(double(*new_value)))) {
            throw Error(
                std::format(R"(The property "{}" cannot have the value "{}".)", name, *text));
        }
    }
    if constexpr (!std::is_const_v<Value>) {
        value = new_value.value_or(value);
    }
}

template <class PropertyList>
void visit_property_fields(PropertyList& properties, SearchKind kind, const FieldVisitor& visit) {
    for (auto& property : properties) {
        if (auto* members = std::get_if<Properties>(&property.value)) {
            visit_property_fields(*members, kind, visit);
        } else if (includes_kind(kind, SearchKind::property_value)) {
            std::visit([&](auto& value) { visit_value_field(property.name, value, visit); },
                       property.value);
        }
        if (includes_kind(kind, SearchKind::property_name)) {
            visit_text_field("property", property.name, visit);
        }
    }
    if constexpr (!std::is_const_v<PropertyList>) {
        for (const Property& property : properties) {
            if (property.name.empty()) {
                throw Error("A property must have a name.");
            }
            if (std::ranges::count(properties, property.name, &Property::name) > 1) {
                throw Error(std::format("Two properties would be called \"{}\".", property.name));
            }
        }
    }
}

void visit_owner_fields(auto& owner, SearchKind kind, const FieldVisitor& visit) {
    if constexpr (requires { owner.name; }) {
        if (includes_kind(kind, SearchKind::name)) {
            visit_text_field("name", owner.name, visit);
        }
    }
    if (includes_kind(kind, SearchKind::class_name)) {
        visit_text_field("class", owner.class_name, visit);
    }
    if constexpr (requires { owner.art; }) {
        if (auto* text = std::get_if<Text>(&owner.art); text && kind == SearchKind::any_text) {
            visit_text_field("text", text->content, visit);
        }
    }
    visit_property_fields(owner.properties, kind, visit);
}

} // namespace

TextSearch::TextSearch(const SearchQuery& query)
    : kind_(query.kind), is_exact_(query.is_exact),
      pattern_(is_exact_ ? query.term.text : fold_case(query.term.text)) {}

template <class Owner>
std::optional<std::string> TextSearch::find_field(const Owner& owner) const {
    std::optional<std::string> description;
    visit_owner_fields(owner, kind_,
                       [&](std::string_view name, const std::string& text, bool needs_whole) {
                           if (!description && is_match(text, needs_whole)) {
                               description = std::format("{}: {}", name, text);
                           }
                           return std::nullopt;
                       });
    return description;
}

template <class Owner>
void TextSearch::replace_fields(Owner& owner, const std::string& replacement) const {
    visit_owner_fields(
        owner, kind_, [&](std::string_view, const std::string& text, bool needs_whole) {
            return is_match(text, needs_whole) ? std::optional(replace_text(text, replacement))
                                               : std::nullopt;
        });
}

bool TextSearch::is_match(const std::string& text, bool needs_whole) const {
    return !text.empty() && !pattern_.empty() &&
           (is_exact_ || needs_whole ? text == pattern_ : fold_case(text).contains(pattern_));
}

std::string TextSearch::replace_text(const std::string& text,
                                     const std::string& replacement) const {
    if (is_exact_) {
        return replacement;
    }
    const auto find_next_character = [&](std::size_t index) {
        do {
            ++index;
        } while (index < text.size() && (text[index] & 0xC0) == 0x80);
        return index;
    };
    // Folding changes the length of some characters, so each candidate is folded as it grows.
    std::string result;
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = start;
        std::string candidate;
        while (end < text.size() && candidate != pattern_ && pattern_.starts_with(candidate)) {
            end = find_next_character(end);
            candidate = fold_case(std::string_view(text).substr(start, end - start));
        }
        end = candidate == pattern_ ? end : find_next_character(start);
        result += candidate == pattern_ ? replacement : text.substr(start, end - start);
        start = end;
    }
    return result;
}

template std::optional<std::string> TextSearch::find_field(const Map&) const;
template std::optional<std::string> TextSearch::find_field(const Layer&) const;
template std::optional<std::string> TextSearch::find_field(const Object&) const;
template void TextSearch::replace_fields(Map&, const std::string&) const;
template void TextSearch::replace_fields(Layer&, const std::string&) const;
template void TextSearch::replace_fields(Object&, const std::string&) const;

} // namespace ecotone
