#include "generated/tools/read_static_binary.hpp"

namespace conformance_mcp {

std::string read_static_binary(const ReadStaticBinaryInput&, mcp::Context& ctx) {
  return ctx.state.png;
}

}  // namespace conformance_mcp
