#pragma once

#include "map/layer.hpp"

namespace ecotone::tiled {

/// Tiled's three formats share one document model, with minor differences in naming.
enum class Dialect { tmx, json, lua };

/// A node of a format-independent document tree.
struct Node {
    /// An XML element whose scalar fields are attributes, a JSON object, or a Lua table with keys.
    struct Record {
        std::vector<Node> fields{};

        Record& add(std::string key, auto value) {
            fields.push_back({std::move(key), std::move(value)});
            return *this;
        }
    };
    /// In XML, items are elements named by their keys, with no wrapper element.
    struct List {
        std::vector<Node> items{};

        List& add(std::string tag, auto value) {
            items.push_back({std::move(tag), std::move(value)});
            return *this;
        }
    };
    /// Stands in for a layer's tile data, which is streamed to the file because of its size.
    struct TilesPlaceholder {};

    /// In XML, a string with an empty key is the parent element's content.
    std::string key;
    std::variant<std::string, std::int64_t, double, bool, Record, List, TilesPlaceholder> value;
};

using Record = Node::Record;
using List = Node::List;

/// Serialized text with a placeholder for each layer's tile data. User text cannot serialize to the
/// placeholder.
struct SerializedDocument {
    std::string text;
    std::string_view tiles_placeholder;
};

SerializedDocument serialize_tmx(const Record& map);
SerializedDocument serialize_json(const Record& map);
SerializedDocument serialize_lua(const Record& map);

} // namespace ecotone::tiled
