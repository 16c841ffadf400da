ecotone_add_module(assets DEPENDS generate OPTIMIZATION -O0)

add_executable(make_assets make_assets.cpp)
target_link_libraries(make_assets PRIVATE ecotone_assets)
ecotone_configure_target(make_assets OPTIMIZATION -O0)
