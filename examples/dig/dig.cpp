// A miner in a block of rock. The arrow keys walk and jump, and Down digs. The left mouse button
// digs anywhere and the right one builds. `dig --demo` runs a short automatic demo.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <ecotone/ecotone.hpp>
#include <iostream>

using namespace ecotone::runtime;

namespace {

constexpr int column_count = 30;
constexpr int row_count = 20;
constexpr int atlas_column_count = 16;
constexpr int frames_per_second = 60;

template <class T>
using SdlPtr = std::unique_ptr<T, void (*)(T*)>;

template <class T>
SdlPtr<T> make_sdl_ptr(T* pointer, void (*destroy)(T*)) {
    if (pointer == nullptr) {
        throw std::runtime_error(SDL_GetError());
    }
    return {pointer, destroy};
}

/// Caches the rendered level, and redraws only the tiles that change.
class Screen {
public:
    Screen(const Level& level, GridLayer& layer)
        : layer_(layer), tile_side_(level.tile_width()),
          window_(
              make_sdl_ptr(SDL_CreateWindow("Dig", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                            column_count * tile_side_, row_count * tile_side_, 0),
                           SDL_DestroyWindow)),
          atlas_(layer.atlas(atlas_column_count)),
          atlas_surface_(make_sdl_ptr(
              SDL_CreateRGBSurfaceWithFormatFrom(atlas_.rgba.data(), atlas_.width, atlas_.height,
                                                 32, atlas_.width * 4, SDL_PIXELFORMAT_RGBA32),
              SDL_FreeSurface)),
          level_surface_(make_sdl_ptr(SDL_CreateRGBSurfaceWithFormat(0, column_count * tile_side_,
                                                                     row_count * tile_side_, 32,
                                                                     SDL_PIXELFORMAT_RGB888),
                                      SDL_FreeSurface)) {
        for (int i = 0; i < column_count * row_count; ++i) {
            redraw_cell({i % column_count, i / column_count});
        }
    }

    void redraw_cell(Cell cell) {
        const int tile = int(layer_.tile(cell));
        const SDL_Rect source_rect{tile % atlas_column_count * tile_side_,
                                   tile / atlas_column_count * tile_side_, tile_side_, tile_side_};
        SDL_Rect destination_rect{cell.x * tile_side_, cell.y * tile_side_, tile_side_, tile_side_};
        SDL_FillRect(level_surface_.get(), &destination_rect,
                     SDL_MapRGB(level_surface_->format, 150, 196, 230));
        SDL_BlitSurface(atlas_surface_.get(), &source_rect, level_surface_.get(),
                        &destination_rect);
    }

    void present_frame(const SDL_Rect& miner) {
        SDL_Surface* surface = SDL_GetWindowSurface(window_.get());
        if (surface != nullptr) {
            SDL_BlitSurface(level_surface_.get(), nullptr, surface, nullptr);
            SDL_FillRect(surface, &miner, SDL_MapRGB(surface->format, 230, 90, 50));
            SDL_UpdateWindowSurface(window_.get());
        }
    }

private:
    GridLayer& layer_;
    int tile_side_;
    SdlPtr<SDL_Window> window_;
    Bitmap atlas_;
    SdlPtr<SDL_Surface> atlas_surface_;
    SdlPtr<SDL_Surface> level_surface_;
};

void run_game(bool is_demo) {
    Level level = Level::create(column_count, row_count, "stone");
    GridLayer& ground = level.layer();
    const int air = ground.terrain("empty");
    const int rock = ground.terrain("stone");
    ground.paint(rock, Area{0, 6, column_count, row_count - 6});

    const int tile_side = level.tile_width();
    Screen screen(level, ground);
    Character miner{.position = {15.5 * tile_side, 5.0 * tile_side}, .has_gravity = true};
    const auto paint_at = [&](int terrain, int x, int y) {
        for (const Cell cell : ground.paint(terrain, Cell{x / tile_side, y / tile_side})) {
            screen.redraw_cell(cell);
        }
    };

    for (int frame = 0; !SDL_QuitRequested() && (!is_demo || frame < frames_per_second); ++frame) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        SDL_Point mouse{};
        if (const Uint32 buttons = SDL_GetMouseState(&mouse.x, &mouse.y); buttons != 0) {
            paint_at((buttons & SDL_BUTTON_LMASK) != 0 ? air : rock, mouse.x, mouse.y);
        }
        const auto get_miner_box = [&] {
            const int height = tile_side * 9 / 10;
            return SDL_Rect{int(miner.position.x) - tile_side / 4,
                            int(miner.position.y) + 1 - height, tile_side / 2, height};
        };
        if (const SDL_Rect box = get_miner_box();
            miner.is_grounded && (is_demo || keys[SDL_SCANCODE_DOWN] != 0)) {
            for (const int x : {box.x, box.x + box.w}) {
                paint_at(air, x, box.y + box.h + 1);
            }
        }
        for (int step = 0; step < Character::steps_per_second / frames_per_second; ++step) {
            level.step_character(miner, {.x = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
                                         .is_jump_held = keys[SDL_SCANCODE_UP] != 0});
        }
        screen.present_frame(get_miner_box());
        SDL_Delay(1000 / frames_per_second);
    }
    std::cout << "The miner got to row " << int(miner.position.y) / tile_side << ".\n";
}

} // namespace

int main(int argc, char** argv) {
    SDL_SetMainReady();
    int status = 0;
    try {
        run_game(argc > 1 && std::string_view(argv[1]) == "--demo");
    } catch (const std::exception& error) {
        std::cerr << "dig: " << error.what() << '\n';
        status = 1;
    }
    SDL_Quit();
    return status;
}
