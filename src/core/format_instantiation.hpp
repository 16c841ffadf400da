#pragma once

// Part of the precompiled header. In C++23, libstdc++ 16 compiles all of `std::format` into every
// translation unit that calls it, which takes seconds. This leaves that to one unit.

#include <format>

#if _GLIBCXX_RELEASE == 16 && !defined(__clang__)
#define ECOTONE_FORMAT_INSTANTIATION                                                               \
    template std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>(              \
        std::__format::_Sink_iter<char>, std::string_view, std::format_context&)
extern ECOTONE_FORMAT_INSTANTIATION;
#endif
