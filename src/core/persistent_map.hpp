#pragma once

#include "core/copy_on_write.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace ecotone {

/// An ordered map stored as a B+ tree of copy-on-write nodes. A copy takes constant time, an edit
/// copies one root-to-leaf path, and a comparison skips the nodes that two maps share.
template <class Key, class Value>
class PersistentMap {
public:
    const Value* find(const Key& key) const {
        const Node* node = &*root_;
        while (!node->is_leaf()) {
            node = &*node->children[node->find_child(key)];
        }
        const std::size_t index = node->find_lower_bound(key);
        return node->has_key_at(index, key) ? &node->values[index] : nullptr;
    }

    void insert_or_assign(const Key& key, Value value) {
        insert_into(root_.get_mutable(), key, std::move(value));
        if (root_->keys.size() > max_node_size) {
            Node new_root{.keys = {root_->keys.front()}, .children = {root_}};
            root_ = CopyOnWrite(std::move(new_root));
            split_child(root_.get_mutable(), 0);
        }
    }

    /// `key` must be present.
    void erase(const Key& key) { erase_from(root_.get_mutable(), key); }

    /// Calls `visit(key, value)` in ascending order from `first_key`, while it returns true.
    template <class Visitor>
    void visit_from(const Key& first_key, Visitor visit) const {
        visit_node(*root_, first_key, visit);
    }

    /// Calls `visit(key, value)` for each entry that `other` lacks or has with another value.
    template <class Visitor>
    void for_each_difference(const PersistentMap& other, Visitor visit) const {
        visit_unshared_nodes(*root_, other, [&](const Node& node) {
            for (std::size_t i = 0; i < node.values.size(); ++i) {
                if (const Value* value = other.find(node.keys[i]);
                    value == nullptr || *value != node.values[i]) {
                    visit(node.keys[i], node.values[i]);
                }
            }
        });
    }

    /// Bytes in the nodes that are not shared with `other`. Excludes memory that values own.
    std::size_t count_unshared_bytes(const PersistentMap& other) const {
        std::size_t byte_count = 0;
        visit_unshared_nodes(*root_, other, [&](const Node& node) {
            byte_count += sizeof(Node) + node.keys.capacity() * sizeof(Key) +
                          node.values.capacity() * sizeof(Value) +
                          node.children.capacity() * sizeof(CopyOnWrite<Node>);
        });
        return byte_count;
    }

private:
    static constexpr std::size_t max_node_size = 32;

    /// A leaf has a value for each key. An inner node has a child for each key, which is the lower
    /// bound of that child's keys. Nodes are removed when empty, and never merged.
    struct Node {
        std::vector<Key> keys{};
        std::vector<Value> values{};
        std::vector<CopyOnWrite<Node>> children{};

        bool is_leaf() const { return children.empty(); }
        bool has_key_at(std::size_t index, const Key& key) const {
            return index < keys.size() && keys[index] == key;
        }
        std::size_t find_lower_bound(const Key& key) const {
            return std::ranges::lower_bound(keys, key) - keys.begin();
        }
        std::size_t find_child(const Key& key) const {
            return std::upper_bound(keys.begin() + 1, keys.end(), key) - keys.begin() - 1;
        }
    };

    template <class T>
    static std::vector<T> extract_second_half(std::vector<T>& items) {
        const auto middle = items.begin() + std::ssize(items) / 2;
        std::vector<T> half(std::move_iterator{middle}, std::move_iterator{items.end()});
        items.erase(middle, items.end());
        return half;
    }

    static void split_child(Node& parent, std::size_t index) {
        Node& child = parent.children[index].get_mutable();
        Node sibling{extract_second_half(child.keys), extract_second_half(child.values),
                     extract_second_half(child.children)};
        parent.keys.insert(parent.keys.begin() + index + 1, sibling.keys.front());
        parent.children.emplace(parent.children.begin() + index + 1, std::move(sibling));
    }

    static void insert_into(Node& node, const Key& key, Value value) {
        if (!node.is_leaf()) {
            const std::size_t index = node.find_child(key);
            node.keys[index] = std::min(node.keys[index], key);
            insert_into(node.children[index].get_mutable(), key, std::move(value));
            if (node.children[index]->keys.size() > max_node_size) {
                split_child(node, index);
            }
        } else if (const std::size_t index = node.find_lower_bound(key);
                   node.has_key_at(index, key)) {
            node.values[index] = std::move(value);
        } else {
            node.keys.insert(node.keys.begin() + index, key);
            node.values.insert(node.values.begin() + index, std::move(value));
        }
    }

    static void erase_from(Node& node, const Key& key) {
        const std::size_t index = node.find_child(key);
        if (node.is_leaf()) {
            node.values.erase(node.values.begin() + index);
        } else {
            erase_from(node.children[index].get_mutable(), key);
            if (!node.children[index]->keys.empty()) {
                return;
            }
            node.children.erase(node.children.begin() + index);
        }
        node.keys.erase(node.keys.begin() + index);
    }

    template <class Visitor>
    static bool visit_node(const Node& node, const Key& first_key, Visitor& visit) {
        for (std::size_t i = node.is_leaf() ? node.find_lower_bound(first_key)
                                            : node.find_child(first_key);
             i < node.keys.size(); ++i) {
            if (node.is_leaf() ? !visit(node.keys[i], node.values[i])
                               : !visit_node(*node.children[i], first_key, visit)) {
                return false;
            }
        }
        return true;
    }

    /// A shared node lies on the search path of each of its own keys.
    bool contains_node(const Node& target) const {
        const Node* node = &*root_;
        while (node != &target && !node->is_leaf()) {
            node = &*node->children[node->find_child(target.keys.back())];
        }
        return node == &target;
    }

    template <class Visitor>
    static void visit_unshared_nodes(const Node& node, const PersistentMap& other,
                                     const Visitor& visit) {
        if (!node.keys.empty() && !other.contains_node(node)) {
            visit(node);
            for (const CopyOnWrite<Node>& child : node.children) {
                visit_unshared_nodes(*child, other, visit);
            }
        }
    }

    CopyOnWrite<Node> root_;
};

} // namespace ecotone
