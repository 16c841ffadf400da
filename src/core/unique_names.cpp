#include "core/unique_names.hpp"

namespace ecotone {

std::string UniqueNameGenerator::generate_name(std::string_view base_name,
                                               const Predicate& is_taken) {
    std::string name(base_name);
    while (!last_suffixes_.try_emplace(name, 1).second || (is_taken && is_taken(name))) {
        int& suffix = last_suffixes_[std::string(base_name)];
        name = std::string(base_name) + separator_ + std::to_string(++suffix);
    }
    return name;
}

} // namespace ecotone
