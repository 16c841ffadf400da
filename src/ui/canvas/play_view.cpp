#include "ui/canvas/play_view.hpp"

#include "ui/base/widgets.hpp"
#include "ui/canvas/overlays.hpp"

namespace ecotone::ui {

PlayView::PlayView(const Editor& editor, Vec position)
    : document_(&editor.get_document()),
      play_test_(document_->get_map(), document_->camera, position, editor.get_atlas_cache()),
      map_view_(editor.get_atlas_cache()), collision_finder_(editor.get_atlas_cache()),
      shows_collision_(editor.settings.overlays.collision) {
    map_view_.set_map(play_test_.get_map());
}

bool PlayView::is_finished(const Ui& ui) const {
    return has_exited_ || ui.editor.get_current_document() != document_ || !ui.dialogs.empty() ||
           ui.editor.get_job() != nullptr || document_->get_map() != play_test_.get_map();
}

bool PlayView::handle_event(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN: handle_key(event.key); return true;
    // The editor may have seen the key go down.
    case SDL_KEYUP: handle_key(event.key); return false;
    case SDL_MOUSEWHEEL: play_test_.zoom_camera(event.wheel.preciseY); return true;
    default: return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_TEXTINPUT;
    }
}

void PlayView::handle_key(const SDL_KeyboardEvent& key) {
    struct Binding {
        Control control;
        SDL_Keycode keycode;
        /// WASD is a position on the keyboard, whatever its layout.
        SDL_Scancode scancode;
    };
    constexpr std::array bindings{Binding{Control::left, SDLK_LEFT, SDL_SCANCODE_A},
                                  Binding{Control::right, SDLK_RIGHT, SDL_SCANCODE_D},
                                  Binding{Control::up, SDLK_UP, SDL_SCANCODE_W},
                                  Binding{Control::down, SDLK_DOWN, SDL_SCANCODE_S},
                                  Binding{Control::jump, SDLK_SPACE, SDL_SCANCODE_SPACE}};
    const auto* binding = std::ranges::find_if(bindings, [&](const Binding& candidate) {
        return key.keysym.sym == candidate.keycode || key.keysym.scancode == candidate.scancode;
    });
    if (binding != bindings.end() && key.type == SDL_KEYUP) {
        held_controls_.erase(binding->control);
    } else if (binding != bindings.end()) {
        held_controls_.insert(binding->control);
        tapped_controls_.insert(binding->control);
    } else if (key.type == SDL_KEYDOWN && key.repeat == 0) {
        switch (key.keysym.sym) {
        case SDLK_ESCAPE:
        case SDLK_F5: has_exited_ = true; break;
        case SDLK_g: play_test_.toggle_gravity(); break;
        case SDLK_c: shows_collision_ = !shows_collision_; break;
        default: break;
        }
    }
}

CharacterInput PlayView::get_input() const {
    const auto is_down = [this](Control control) {
        return held_controls_.contains(control) || tapped_controls_.contains(control);
    };
    return {{int(is_down(Control::right)) - int(is_down(Control::left)),
             int(is_down(Control::down)) - int(is_down(Control::up))},
            is_down(Control::jump) || is_down(Control::up)};
}

void PlayView::draw(Ui& ui, Rect screen_rect) {
    constexpr int frame_interval_ms = 16;
    const ScopeGuard window = begin_panel("play test", screen_rect, {}, {});
    const Uint64 now_ms = SDL_GetTicks64();
    ui.run_guarded([&] {
        play_test_.set_viewport(screen_rect.size());
        const double elapsed_seconds =
            double(now_ms - std::exchange(last_frame_ms_, now_ms)) / 1000;
        if (play_test_.advance_time(elapsed_seconds, get_input())) {
            tapped_controls_.clear();
        }
        map_view_.draw(ui.window, play_test_.get_view(), screen_rect);
        if (shows_collision_) {
            draw_collision(
                OverlayPainter(play_test_.get_camera(), screen_rect, play_test_.get_map()),
                play_test_.get_map(), collision_finder_);
        }
        auto [image, position] = play_test_.render_character();
        character_texture_ = Texture(std::move(image));
        character_texture_.draw(ui.window,
                                Rect::from_origin_size(screen_rect.get_origin() + position,
                                                       character_texture_.get_size()));
    });
    if (play_test_.has_found_no_ground()) {
        const Rect banner{screen_rect.x, screen_rect.y, screen_rect.width, int(em(2.2F))};
        fill_rect(banner, with_alpha(colors::backdrop, 215));
        draw_text_in_rect(banner,
                          "Nothing solid was below the start. To stand on a terrain or tile, set "
                          "its collision in the tileset workshop.",
                          colors::text, 0.5F);
    }
    draw_key_hints(screen_rect);
    ui.request_redraw(std::max(frame_interval_ms - int(SDL_GetTicks64() - now_ms), 0));
}

void PlayView::draw_key_hints(Rect screen_rect) const {
    using Hints = std::vector<std::pair<std::string_view, std::string_view>>;
    Hints hints = play_test_.get_character().has_gravity
                      ? Hints{{"Arrows", "run, climb, drop"}, {"Space", "jump"}, {"G", "top-down"}}
                      : Hints{{"Arrows", "walk"}, {"G", "gravity"}};
    hints.append_range(Hints{{"C", "collision"}, {"Esc", "back to editing"}});
    const int gap = int(em(0.4F));
    const auto get_width = [=](std::string_view text) {
        return int(measure_text_width(text)) + 2 * gap;
    };
    int width = gap;
    for (const auto& [key, action] : hints) {
        width += get_width(key) + get_width(action) + gap;
    }
    const Rect bar{screen_rect.x + (screen_rect.width - width) / 2,
                   screen_rect.get_bottom() - int(em(3)), width, int(em(2.2F))};
    fill_rect(bar, with_alpha(colors::backdrop, 215), em(0.5F));
    for (int x = bar.x + gap; const auto& [key, action] : hints) {
        const Rect key_rect{x, bar.y + gap, get_width(key), bar.height - 2 * gap};
        fill_rect(key_rect, colors::hovered, em(0.25F));
        draw_text_in_rect(key_rect, key, colors::text, 0.5F);
        draw_text_in_rect({key_rect.get_right(), bar.y, get_width(action), bar.height}, action,
                          colors::text, 0.5F);
        x = key_rect.get_right() + get_width(action) + gap;
    }
}

} // namespace ecotone::ui
