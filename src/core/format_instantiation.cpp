#include "core/format_instantiation.hpp"

#ifdef ECOTONE_FORMAT_INSTANTIATION
ECOTONE_FORMAT_INSTANTIATION;
#endif
