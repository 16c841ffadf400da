#include "ui/modals.hpp"

namespace ecotone::ui {
namespace {

constexpr Uint64 notice_duration_ms = 3'000;
/// Approximate duration of ImGui's background dimming behind a modal.
constexpr Uint64 fade_duration_ms = 200;

void draw_job_progress(Ui& ui, Job& job) {
    ImGui::ProgressBar(float(job.get_progress()), {-1, em(0.5F)}, "");
    ImGui::Dummy({});
    align_right(em(6.5F));
    const ScopeGuard enabled_scope = push_enabled(!job.is_cancelled());
    if (ImGui::Button(job.is_cancelled() ? "Stopping…" : "Cancel", {em(6.5F), 0}) ||
        ui.pressed_key == SDLK_ESCAPE) {
        job.cancel();
    }
    ui.request_redraw(30);
}

} // namespace

void Modals::draw(Ui& ui) {
    draw_notice(ui);
    Job* job = ui.editor.get_job();
    Dialog* dialog = ui.dialogs.empty() ? nullptr : ui.dialogs.back().get();
    const void* top_modal = job != nullptr ? static_cast<void*>(job) : dialog;
    const bool is_new = std::exchange(current_modal_, top_modal) != top_modal;
    if (is_new && top_modal != nullptr) {
        ++modal_serial_;
        open_time_ms_ = SDL_GetTicks64();
    }
    const std::string popup_id = "modal " + std::to_string(modal_serial_);
    if (top_modal != nullptr && !ImGui::IsPopupOpen(popup_id.c_str())) {
        ImGui::OpenPopup(popup_id.c_str());
    }
    if (!ImGui::IsPopupOpen(popup_id.c_str())) {
        return;
    }
    const ImVec2 display_size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({std::floor(display_size.x / 2), std::floor(display_size.y * 0.45F)},
                            ImGuiCond_Always, {0.5F, 0.45F});
    ImGui::SetNextWindowSize(
        {std::min(em(job != nullptr || dialog == nullptr ? 22 : dialog->get_width()),
                  display_size.x - em()),
         0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{em(), em(0.9F)});
    const bool is_visible = ImGui::BeginPopupModal(
        popup_id.c_str(), nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!is_visible) {
        return;
    }
    const ScopeGuard modal(ImGui::EndPopup);
    if (top_modal == nullptr) {
        ImGui::CloseCurrentPopup();
        return;
    }
    if (SDL_GetTicks64() - open_time_ms_ < fade_duration_ms) {
        ui.request_redraw(20);
    }
    draw_heading(job != nullptr ? job->name : dialog->get_title());
    ImGui::Dummy({});
    if (job != nullptr) {
        draw_job_progress(ui, *job);
        return;
    }
    // Esc closes a popup open in the dialog before it closes the dialog.
    const bool should_close =
        ui.pressed_key == SDLK_ESCAPE && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    if (!ui.run_guarded([&] { dialog->draw(ui); }) || should_close) {
        dialog->close();
    }
    if (dialog->is_closed()) {
        current_modal_ = nullptr;
    }
}

void Modals::draw_notice(Ui& ui) {
    const Uint64 now_ms = SDL_GetTicks64();
    if (ui.editor.notice) {
        notice_text_ = *std::exchange(ui.editor.notice, std::nullopt);
        notice_deadline_ms_ = now_ms + notice_duration_ms;
    }
    if (now_ms >= notice_deadline_ms_) {
        return;
    }
    ui.request_redraw(int(notice_deadline_ms_ - now_ms));
    const Vec display_size = to_vec(ImGui::GetIO().DisplaySize);
    const Vec size{measure_text_width(notice_text_) + em(2), em(2.25F)};
    const Vec corner = Vec::from_point(
        Vec{(display_size.x - size.x) / 2, display_size.y - em(5.5F)}.floor_to_point());
    ImDrawList& draw_list = *ImGui::GetForegroundDrawList();
    draw_list.AddRectFilled(to_imvec2(corner), to_imvec2(corner + size), to_imu32(colors::text),
                            em(0.375F));
    draw_list.AddText(to_imvec2(corner + Vec{em(), em(0.625F)}), to_imu32(colors::backdrop),
                      notice_text_.c_str());
}

} // namespace ecotone::ui
