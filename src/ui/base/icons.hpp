#pragma once

#include <string>
#include <string_view>

namespace ecotone::ui {

/// A glyph of Material Design Icons, which is merged into the text font.
struct Icon {
    char16_t code_point;

    std::string to_utf8() const {
        return {char(0xE0 | code_point >> 12), char(0x80 | (code_point >> 6 & 0x3F)),
                char(0x80 | (code_point & 0x3F))};
    }
    std::string make_label(std::string_view label) const {
        return to_utf8().append("  ").append(label);
    }
};

/// Only these glyphs are rasterized, to keep startup fast.
struct Icons {
    Icon alert{0xF026};
    Icon align_left{0xF61F};
    Icon arrow{0xF1B4};
    Icon arrow_down{0xF045};
    Icon arrow_up{0xF05D};
    Icon bookmark{0xF0C5};
    Icon box{0xF5C6};
    Icon brush{0xF0E3};
    Icon close{0xF156};
    Icon copy{0xF18F};
    Icon curve{0xF559};
    Icon dice{0xF1CE};
    Icon disc{0xF12F};
    Icon duplicate{0xF191};
    Icon eraser{0xF1FE};
    Icon expanded{0xF140};
    Icon eye{0xF208};
    Icon eye_off{0xF209};
    Icon file{0xF224};
    Icon fill{0xF266};
    Icon fit{0xF293};
    Icon flip_vertically{0xF4E2};
    Icon folder{0xF24B};
    Icon folder_add{0xF257};
    Icon grid{0xF2C1};
    Icon home{0xF2DC};
    Icon image{0xF2E9};
    Icon line{0xF55E};
    Icon list{0xF279};
    Icon lock{0xF33E};
    Icon lock_open{0xF340};
    Icon map{0xF34D};
    Icon marker{0xF34E};
    Icon minus{0xF374};
    Icon order{0xF03D};
    Icon oval{0xF556};
    Icon paste{0xF192};
    Icon picker{0xF20A};
    Icon play{0xF40A};
    Icon plus{0xF415};
    Icon polygon{0xF560};
    Icon polyline{0xF561};
    Icon pulse{0xF430};
    Icon redo{0xF44E};
    Icon road{0xF462};
    Icon rotate_left{0xF465};
    Icon rotate_right{0xF467};
    Icon search{0xF349};
    Icon select{0xF489};
    Icon shuffle{0xF49D};
    Icon spray{0xF665};
    Icon square{0xF12E};
    Icon swap{0xF4E1};
    Icon target{0xF1A4};
    Icon terrain{0xF509};
    Icon tile_object{0xF2EB};
    Icon tiles{0xF570};
    Icon trash{0xF1C0};
    Icon tree{0xF405};
    Icon undo{0xF54C};
    Icon wand{0xF068};
};

inline constexpr Icons icon;

} // namespace ecotone::ui
