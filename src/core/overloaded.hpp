#pragma once

namespace ecotone {

/// Combines lambdas into one visitor for `std::visit`.
template <class... Callables>
struct Overloaded : Callables... {
    using Callables::operator()...;
};

} // namespace ecotone
