#pragma once

#include <functional>
#include <map>
#include <string>

namespace ecotone {

/// Makes names unique with a numeric suffix: "tree", "tree-2", "tree-3".
class UniqueNameGenerator {
public:
    using Predicate = std::function<bool(std::string_view)>;

    explicit UniqueNameGenerator(char separator = '-') : separator_(separator) {}

    /// Returns a name that it has not returned before, and for which `is_taken` is false.
    std::string generate_name(std::string_view base_name, const Predicate& is_taken = {});

private:
    char separator_;
    /// Each name returned, with the last suffix tried for it.
    std::map<std::string, int> last_suffixes_;
};

/// A name to show to the user: `base_name`, or else "`base_name` 2", and so on.
inline std::string make_unique_name(std::string_view base_name,
                                    const UniqueNameGenerator::Predicate& is_taken) {
    return UniqueNameGenerator(' ').generate_name(base_name, is_taken);
}

} // namespace ecotone
