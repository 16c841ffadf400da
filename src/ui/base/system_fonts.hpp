#pragma once

#include <imgui.h>
#include <list>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace ecotone::ui {

/// Finds installed fonts for the characters that the embedded fonts lack. It reads nothing until
/// there is such a character.
class SystemFonts {
public:
    struct Face {
        /// The file's content.
        std::string bytes;
        /// Within a font collection.
        int index = 0;
        /// The line height, by which ImGui scales fonts, in ems of this font.
        float line_height = 1;
        /// The characters in use, as null-terminated ImGui ranges.
        std::vector<ImWchar> glyph_ranges{0};
    };

    SystemFonts();
    ~SystemFonts();

    void request_glyph(ImWchar character);
    bool has_pending_glyphs() const { return !pending_glyphs_.empty(); }
    /// Assigns the requested characters to faces. Returns true if any face has changed, in which
    /// case the font atlas must be rebuilt.
    bool resolve_pending_glyphs();
    const std::list<Face>& get_faces() const { return faces_; }

private:
    struct FontList;

    Face* find_face(ImWchar character);

    std::unique_ptr<FontList> font_list_;
    std::list<Face> faces_;
    std::set<ImWchar> requested_glyphs_;
    std::vector<ImWchar> pending_glyphs_;
};

} // namespace ecotone::ui
