#include "assets/assets.hpp"

#include <iostream>

int main(int argc, char** argv) {
    using namespace ecotone;
    if (argc != 2) {
        std::cerr << "usage: make_assets ROOT\n";
        return 2;
    }
    try {
        FileTransaction transaction;
        assets::stage_assets(path_from_utf8(argv[1]), transaction);
        transaction.commit();
    } catch (const std::exception& error) {
        std::cerr << "make_assets: " << error.what() << '\n';
        return 1;
    }
}
