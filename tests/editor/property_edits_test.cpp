#include "editor/edits/property_edits.hpp"

#include <doctest/doctest.h>

namespace ecotone {

TEST_CASE("a property edit changes only the edited field of each item") {
    using enum PropertyEdit::Kind;
    const Properties slope{{"cost", 1.5}, {"stats", Properties{{"hp", 1.0}, {"mp", 2.0}}, "Stats"}};
    const Properties spikes{{"isLethal", true}, {"cost", 3.0}};
    Properties first = slope;
    Properties second = spikes;
    const auto apply = [&](const PropertyEdit& edit) {
        edit.apply_to(first);
        edit.apply_to(second);
    };
    const auto merge = [&] {
        return merge_properties(std::array<const Properties*, 2>{&first, &second});
    };

    SUBCASE("values that differ or are absent are mixed") {
        apply({set, {"wet", false}});
        const std::vector<MergedProperty> merged = merge();
        REQUIRE(merged.size() == 4);
        for (const MergedProperty& entry : merged) {
            CHECK(entry.is_mixed == (entry.first->name != "wet"));
        }
        CHECK(merged[1].members.at(0).is_mixed);
    }
    SUBCASE("adding and removing") {
        apply({set, {"wet", false}});
        CHECK(second == Properties{{"isLethal", true}, {"cost", 3.0}, {"wet", false}});
        apply({remove, {"wet"}});
        CHECK(first == slope);
        CHECK(second == spikes);
    }
    SUBCASE("renaming keeps each value and adds nothing") {
        apply({rename, {"cost"}, "price"});
        apply({rename, {"isLethal"}, "kills"});
        CHECK(first == Properties{{"price", 1.5}, slope[1]});
        CHECK(second == Properties{{"kills", true}, {"price", 3.0}});
    }
    SUBCASE("retyping converts each value") {
        apply({retype, {"cost", std::string()}});
        CHECK(first[0].value == Property::Value("1.5"));
        apply({retype, {"cost", std::int64_t{0}}});
        CHECK(first[0].value == Property::Value(std::int64_t{2}));
        CHECK(second[1].value == Property::Value(std::int64_t{3}));
    }
    SUBCASE("a nested property") {
        apply({set, {"hp", 9.0}, {}, {slope[1]}});
        CHECK(first[1] == Property{"stats", Properties{{"hp", 9.0}, {"mp", 2.0}}, "Stats"});
        CHECK(second.at(2) == Property{"stats", Properties{{"hp", 9.0}}, "Stats"});
        CHECK_FALSE(merge()[1].members[0].is_mixed);
        apply({remove, {"mp"}, {}, {slope[1]}});
        CHECK(first[1] == second[2]);
    }
}

} // namespace ecotone
