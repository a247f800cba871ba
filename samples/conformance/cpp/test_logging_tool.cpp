#include "generated/tools/test_logging_tool.hpp"

namespace conformance_mcp {

mcp::Content test_logging_tool(const TestLoggingToolInput&, mcp::Context& ctx) {
  ctx.log(mcp::Level::kError, "Only for a client that wants it.");
  return "Logged.";
}

}  // namespace conformance_mcp
