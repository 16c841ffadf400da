#include <ecotone/ecotone.hpp>

int main() {
    using namespace ecotone::runtime;
    Level level = Level::create(16, 16);
    GridLayer& ground = level.layer();
    const bool has_transitions = ground.paint(ground.terrain("wood"), Cell{8, 8}).size() == 25;
    const bool has_obstacles = level.obstacles({0, 0, 512, 512}).size() > 1;
    return has_transitions && has_obstacles && !ground.atlas(16).rgba.empty() ? 0 : 1;
}
