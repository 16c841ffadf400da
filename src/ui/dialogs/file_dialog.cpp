#include "core/text.hpp"
#include "editor/document_io.hpp"
#include "formats/image/image_file.hpp"
#include "formats/source/tile_directory.hpp"
#include "io/platform.hpp"
#include "ui/dialogs/dialogs.hpp"

#include <format>
#include <ranges>
#include <set>

namespace ecotone::ui {
namespace {

namespace fs = std::filesystem;

bool is_existing_directory(const Path& path) {
    std::error_code ignored_error;
    return fs::is_directory(path, ignored_error);
}

bool path_exists(const Path& path) {
    std::error_code ignored_error;
    return fs::exists(path, ignored_error);
}

Path get_working_directory() {
    std::error_code error;
    const Path directory = fs::current_path(error);
    return error ? platform::get_home_directory() : directory;
}

Path choose_start_directory(Ui& ui, const FileDialogOptions& options) {
    const Document* document = ui.editor.get_current_document();
    const std::vector<Path>& recent_files = ui.editor.settings.recent_files;
    const Path working_directory = get_working_directory();
    // A desktop launcher starts programs in one of these, which says nothing about the project.
    const bool is_from_launcher = is_same_file(working_directory, platform::get_home_directory()) ||
                                  !working_directory.has_relative_path();
    const std::array candidates{options.initial_path,
                                options.initial_path.parent_path(),
                                ui.last_directories[options.title],
                                document != nullptr ? get_document_directory(*document) : Path(),
                                ui.last_directories[""],
                                is_from_launcher ? Path() : working_directory,
                                recent_files.empty() ? Path() : recent_files.front().parent_path()};
    const auto directory = std::ranges::find_if(candidates, is_existing_directory);
    return directory != candidates.end() ? *directory : platform::get_home_directory();
}

class FileDialog : public Dialog {
public:
    using Callback = std::function<void(const std::vector<Path>&)>;

    FileDialog(Ui& ui, FileDialogOptions options, bool allows_multiple, Callback on_accept)
        : Dialog(options.title, 48), options_(std::move(options)),
          allows_multiple_(allows_multiple), on_accept_(std::move(on_accept)),
          bookmarks_{platform::get_home_directory()} {
        const auto add_bookmark = [&](const Path& directory) {
            if (std::ranges::count(bookmarks_, directory) == 0 &&
                is_existing_directory(directory)) {
                bookmarks_.push_back(directory);
            }
        };
        add_bookmark(get_working_directory());
        for (const Path& file : ui.editor.settings.recent_files) {
            add_bookmark(file.parent_path());
        }
        const Path& initial_path = options_.initial_path;
        file_name_ = is_existing_directory(initial_path) ? "" : to_utf8(initial_path.filename());
        change_directory(choose_start_directory(ui, options_));
    }

    void draw(Ui& ui) override {
        draw_path_bar(ui);
        const float height = std::min(em(26), ImGui::GetIO().DisplaySize.y - em(14));
        draw_bookmarks(height);
        ImGui::SameLine();
        const bool was_double_clicked = draw_entries(height);
        draw_field_label("Name", 3);
        if (std::exchange(should_refocus_, false) || ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        const std::string hint =
            selected_names_.empty()
                ? "a name, or a whole path"
                : format_count(std::ssize(selected_names_), "file") + " selected";
        if (draw_text_field("##name", file_name_, hint.c_str(),
                            ImGuiInputTextFlags_AutoSelectAll)) {
            error_message_.clear();
            selected_names_.clear();
        }
        draw_text_in_rect(reserve_rect({0, em()}),
                          error_message_.empty() ? join(options_.extensions, "  ") : error_message_,
                          error_message_.empty() ? colors::dim : colors::warning);
        if (allows_multiple_) {
            if (ImGui::Button("Select All") ||
                (ui.pressed_shortcut == "Ctrl+A" && file_name_.empty())) {
                select_range(0, int(entries_.size()) - 1);
            }
            draw_tooltip("Ctrl+click and Shift+click choose several files.");
            ImGui::SameLine();
        }
        if (draw_buttons(ui, options_.is_save ? "Save" : "Open",
                         !file_name_.empty() || !selected_names_.empty()) ||
            was_double_clicked) {
            selected_names_.empty() ? submit_name(ui) : submit_selection(ui);
        }
    }

private:
    struct Entry {
        bool is_file;
        std::string sort_key;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    bool has_allowed_extension(const Path& file) const {
        return options_.extensions.empty() ||
               std::ranges::contains(options_.extensions, get_extension(file));
    }

    void change_directory(const Path& directory) {
        directory_ = path_from_utf8(to_absolute_utf8(directory));
        directory_ = directory_.has_filename() ? directory_ : directory_.parent_path();
        entries_.clear();
        selected_names_.clear();
        anchor_index_ = 0;
        std::error_code error;
        for (fs::directory_iterator it(directory_, error); !error && it != fs::directory_iterator();
             it.increment(error)) {
            const std::string name = to_utf8(it->path().filename());
            if (const bool is_file = !is_existing_directory(it->path());
                !name.starts_with('.') && (!is_file || has_allowed_extension(it->path()))) {
                entries_.push_back({is_file, make_natural_sort_key(fold_case(name)), name});
            }
        }
        std::ranges::sort(entries_);
        error_message_ = error ? "This folder cannot be read: " + error.message() : "";
    }

    void draw_path_bar(Ui& ui) {
        if (draw_icon_button(icon.arrow_up, "Enclosing folder")) {
            change_directory(directory_.parent_path());
        }
        if (options_.is_save) {
            ImGui::SameLine(0, 0);
            if (draw_icon_button(icon.folder_add, "New folder")) {
                ui.defer_action([this, &ui] {
                    show_text_dialog(ui, "New Folder", "", [this](const std::string& name) {
                        fs::create_directories(directory_ / path_from_utf8(name));
                        change_directory(directory_ / path_from_utf8(name));
                    });
                });
            }
        }
        ImGui::SameLine();
        draw_text_in_rect(reserve_rect({0, ImGui::GetFrameHeight()}), to_utf8(directory_));
    }

    void draw_bookmarks(float height) {
        const ScopeGuard list = begin_child("places", {em(10), height});
        for (int index = 0; const Path& bookmark : bookmarks_) {
            const ScopeGuard id = push_id(index);
            if (draw_list_item(index++ == 0 ? icon.home.make_label("Home")
                                            : icon.folder.make_label(to_utf8(bookmark.filename())),
                               bookmark == directory_)) {
                change_directory(bookmark);
            }
            draw_tooltip(to_utf8(bookmark));
        }
    }

    /// Returns true if a file was double-clicked.
    bool draw_entries(float height) {
        const ScopeGuard list = begin_child("entries", {0, height}, colors::bar);
        ImGui::Dummy({});
        const ImGuiIO& io = ImGui::GetIO();
        for (const auto& [index, entry] : std::views::enumerate(entries_)) {
            if (!draw_list_item((entry.is_file ? icon.file : icon.folder).make_label(entry.name),
                                entry.name == file_name_ || selected_names_.contains(entry.name))) {
                continue;
            }
            if (allows_multiple_ && entry.is_file && (io.KeyShift || io.KeyCtrl || io.KeySuper)) {
                io.KeyShift ? select_range(anchor_index_, int(index)) : toggle_entry(int(index));
                continue;
            }
            selected_names_.clear();
            anchor_index_ = int(index);
            if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                file_name_ = entry.is_file || !options_.is_save ? entry.name : file_name_;
            } else if (entry.is_file) {
                return true;
            } else {
                file_name_ = options_.is_save ? file_name_ : "";
                change_directory(directory_ / path_from_utf8(entry.name));
                break;
            }
        }
        return false;
    }

    void select_range(int first_index, int last_index) {
        file_name_.clear();
        selected_names_.clear();
        for (const auto& [index, entry] : std::views::enumerate(entries_)) {
            if (entry.is_file && index >= std::min(first_index, last_index) &&
                index <= std::max(first_index, last_index)) {
                selected_names_.insert(entry.name);
            }
        }
    }

    void toggle_entry(int index) {
        if (const Entry& anchor = entries_[anchor_index_];
            anchor.is_file && anchor.name == file_name_) {
            selected_names_.insert(anchor.name);
        }
        if (selected_names_.erase(entries_[index].name) == 0) {
            selected_names_.insert(entries_[index].name);
        }
        file_name_.clear();
        anchor_index_ = index;
    }

    void submit_selection(Ui& ui) {
        std::vector<Path> paths;
        for (const Entry& entry : entries_) {
            if (selected_names_.contains(entry.name)) {
                paths.push_back(directory_ / path_from_utf8(entry.name));
            }
        }
        ui.defer_action([this, &ui, paths] { accept_paths(ui, paths); });
    }

    void submit_name(Ui& ui) {
        const std::string_view input_text = trim_whitespace(file_name_);
        Path path = input_text.starts_with("~/")
                        ? platform::get_home_directory() / path_from_utf8(input_text.substr(2))
                        : directory_ / path_from_utf8(input_text);
        path = path.lexically_normal();
        should_refocus_ = true;
        if (is_existing_directory(path)) {
            file_name_.clear();
            change_directory(path);
            return;
        }
        if (options_.is_save && !has_allowed_extension(path)) {
            path += options_.extensions.front();
        }
        if (!options_.is_save && !path_exists(path)) {
            error_message_ = "There is no such file.";
        } else if (!is_existing_directory(path.parent_path())) {
            error_message_ = "There is no folder " + to_utf8(path.parent_path());
        } else if (options_.is_save && path_exists(path)) {
            ui.defer_action([this, &ui, path] {
                show_question_dialog(
                    ui, "Replace the file?", to_utf8(path.filename()) + " exists already.",
                    {{"Replace", [this, &ui, path] { accept_paths(ui, {path}); }}});
            });
        } else {
            ui.defer_action([this, &ui, path] { accept_paths(ui, {path}); });
        }
    }

    /// If `on_accept_` throws, the dialog stays open for a retry.
    void accept_paths(Ui& ui, const std::vector<Path>& paths) {
        on_accept_(paths);
        ui.last_directories[""] = ui.last_directories[get_title()] = paths.front().parent_path();
        close();
    }

    FileDialogOptions options_;
    bool allows_multiple_;
    Callback on_accept_;
    std::vector<Path> bookmarks_;
    Path directory_;
    std::vector<Entry> entries_;
    std::string file_name_;
    /// A selection of several files. `file_name_` is then empty.
    std::set<std::string> selected_names_;
    /// The entry that Shift+click extends from.
    int anchor_index_ = 0;
    std::string error_message_;
    bool should_refocus_ = false;
};

} // namespace

void show_file_dialog(Ui& ui, FileDialogOptions options,
                      std::function<void(const Path&)> on_accept) {
    ui.open_dialog<FileDialog>(ui, std::move(options), false,
                               [on_accept = std::move(on_accept)](const std::vector<Path>& files) {
                                   on_accept(files.front());
                               });
}

void show_multiple_file_dialog(Ui& ui, FileDialogOptions options,
                               std::function<void(const std::vector<Path>&)> on_accept) {
    ui.open_dialog<FileDialog>(ui, std::move(options), true, std::move(on_accept));
}

void show_image_file_dialog(Ui& ui, std::string title, std::function<void(const Path&)> on_accept) {
    show_file_dialog(ui, {std::move(title), {image_extensions.begin(), image_extensions.end()}},
                     std::move(on_accept));
}

} // namespace ecotone::ui
