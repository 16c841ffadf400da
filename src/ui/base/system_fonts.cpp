#include "ui/base/system_fonts.hpp"

#include "core/error.hpp"
#include "io/file_io.hpp"

#include <fontconfig/fontconfig.h>
#include <stb/stb_truetype.h>

#include <map>
#include <optional>
#include <span>
#include <utility>

namespace ecotone::ui {
namespace {

/// Empty if stb_truetype, which ImGui rasterizes with, cannot read the font. That excludes bitmap
/// fonts and CFF2 outlines.
std::optional<SystemFonts::Face> load_font_face(const FcPattern& font) {
    FcChar8* file = nullptr;
    FcBool is_color = FcFalse;
    SystemFonts::Face face;
    FcPatternGetInteger(&font, FC_INDEX, 0, &face.index);
    FcPatternGetBool(&font, FC_COLOR, 0, &is_color);
    if (is_color != FcFalse || FcPatternGetString(&font, FC_FILE, 0, &file) != FcResultMatch) {
        return std::nullopt;
    }
    // The upper bits select an instance of a variable font.
    face.index &= 0xFFFF;
    try {
        face.bytes = read_file(path_from_utf8(reinterpret_cast<const char*>(file)));
    } catch (const Error&) {
        return std::nullopt;
    }
    const auto* data = reinterpret_cast<const unsigned char*>(face.bytes.data());
    const int offset = stbtt_GetFontOffsetForIndex(data, face.index);
    stbtt_fontinfo info{};
    if (offset < 0 || stbtt_InitFont(&info, data, offset) == 0) {
        return std::nullopt;
    }
    face.line_height =
        stbtt_ScaleForMappingEmToPixels(&info, 1) / stbtt_ScaleForPixelHeight(&info, 1);
    return face;
}

} // namespace

/// The installed fonts, in the order of preference for sans-serif text in the user's language.
struct SystemFonts::FontList {
    FontList() {
        const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
            FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
        if (config && pattern) {
            FcConfigSubstitute(config.get(), pattern.get(), FcMatchPattern);
            FcDefaultSubstitute(pattern.get());
            FcResult result{};
            fonts.reset(FcFontSort(config.get(), pattern.get(), FcFalse, nullptr, &result));
        }
    }

    std::span<FcPattern*> get_fonts() const {
        return fonts ? std::span(fonts->fonts, std::size_t(fonts->nfont)) : std::span<FcPattern*>();
    }

    std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config{FcInitLoadConfigAndFonts(),
                                                                 FcConfigDestroy};
    std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts{nullptr, FcFontSetDestroy};
    /// Null for a font that failed to load.
    std::map<const FcPattern*, Face*> loaded_faces;
};

SystemFonts::SystemFonts() = default;
SystemFonts::~SystemFonts() = default;

void SystemFonts::request_glyph(ImWchar character) {
    if (requested_glyphs_.insert(character).second) {
        pending_glyphs_.push_back(character);
    }
}

bool SystemFonts::resolve_pending_glyphs() {
    bool has_changed = false;
    for (const ImWchar character : std::exchange(pending_glyphs_, {})) {
        if (Face* face = find_face(character)) {
            face->glyph_ranges.insert(face->glyph_ranges.end() - 1, 2, character);
            has_changed = true;
        }
    }
    return has_changed;
}

SystemFonts::Face* SystemFonts::find_face(ImWchar character) {
    if (!font_list_) {
        font_list_ = std::make_unique<FontList>();
    }
    for (const FcPattern* font : font_list_->get_fonts()) {
        FcCharSet* characters = nullptr;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
            FcCharSetHasChar(characters, character) == FcFalse) {
            continue;
        }
        const auto [entry, is_new] = font_list_->loaded_faces.try_emplace(font);
        if (std::optional<Face> face = is_new ? load_font_face(*font) : std::nullopt) {
            entry->second = &faces_.emplace_back(std::move(*face));
        }
        if (entry->second != nullptr) {
            return entry->second;
        }
    }
    return nullptr;
}

} // namespace ecotone::ui
