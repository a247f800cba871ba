#pragma once

#include "streams.hpp"
#include "toolbox.hpp"

namespace mcp {

/// Serves until the input ends and the calls in flight have finished.
void serve_stdio(const Toolbox& toolbox, Streams& streams);

}  // namespace mcp
