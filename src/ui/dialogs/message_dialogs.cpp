#include "ui/dialogs/dialogs.hpp"

namespace ecotone::ui {
namespace {

class ReportDialog : public Dialog {
public:
    explicit ReportDialog(MessageReport report)
        : Dialog(std::move(report.title), 30), lines_(std::move(report.lines)) {}

    void draw(Ui& ui) override {
        constexpr std::size_t max_unscrolled_line_count = 6;
        if (lines_.size() > max_unscrolled_line_count) {
            const ScopeGuard child_scope = begin_child("lines", {0, em(18)});
            draw_lines();
        } else {
            draw_lines();
        }
        ImGui::Dummy({0, em(0.25F)});
        ImGui::Dummy({});
        align_right(em(5.5F));
        if (draw_primary_button("OK", em(5.5F)) || ui.is_enter_pressed()) {
            close();
        }
    }

private:
    void draw_lines() const {
        for (const std::string& line : lines_) {
            draw_paragraph(line);
        }
    }

    std::vector<std::string> lines_;
};

class QuestionDialog : public Dialog {
public:
    QuestionDialog(std::string title, std::string question, std::vector<DialogButton> buttons)
        : Dialog(std::move(title), 28), question_(std::move(question)),
          buttons_(std::move(buttons)) {}

    void draw(Ui& ui) override {
        draw_paragraph(question_);
        ImGui::Dummy({0, em(0.25F)});
        for (const DialogButton& button : std::span(buttons_).subspan(1)) {
            if (ImGui::Button(button.label.c_str())) {
                activate_button(ui, button);
            }
            ImGui::SameLine();
        }
        if (draw_buttons(ui, buttons_.front().label.c_str(), true)) {
            activate_button(ui, buttons_.front());
        }
    }

private:
    void activate_button(Ui& ui, const DialogButton& button) {
        if (button.on_click) {
            ui.defer_action(button.on_click);
        }
        close();
    }

    std::string question_;
    std::vector<DialogButton> buttons_;
};

class TextDialog : public Dialog {
public:
    TextDialog(std::string title, std::string initial_text,
               std::function<void(std::string)> on_accept)
        : Dialog(std::move(title), 20), text_(std::move(initial_text)),
          on_accept_(std::move(on_accept)) {}

    void draw(Ui& ui) override {
        ImGui::SetNextItemWidth(-1);
        focus_next_field();
        draw_text_field("##text", text_, "", ImGuiInputTextFlags_AutoSelectAll);
        if (draw_footer(ui, "OK", !text_.empty())) {
            ui.defer_action([on_accept = on_accept_, text = text_] { on_accept(text); });
            close();
        }
    }

private:
    std::string text_;
    std::function<void(std::string)> on_accept_;
};

} // namespace

void show_report(Ui& ui, MessageReport report) {
    ui.open_dialog<ReportDialog>(std::move(report));
}

void show_question_dialog(Ui& ui, std::string title, std::string question,
                          std::vector<DialogButton> buttons) {
    ui.open_dialog<QuestionDialog>(std::move(title), std::move(question), std::move(buttons));
}

void show_text_dialog(Ui& ui, std::string title, std::string initial_text,
                      std::function<void(std::string)> on_accept) {
    ui.open_dialog<TextDialog>(std::move(title), std::move(initial_text), std::move(on_accept));
}

} // namespace ecotone::ui
