#include "generated/tools/test_tool_with_logging.hpp"

namespace conformance_mcp {

mcp::Content test_tool_with_logging(const TestToolWithLoggingInput&, mcp::Context& ctx) {
  for (const std::string stage : {"execution started", "processing data", "execution completed"}) {
    ctx.log(mcp::Level::kInfo, "Tool " + stage);
    ctx.cancellation.sleep_for(std::chrono::milliseconds(50));
  }
  return "Logged.";
}

}  // namespace conformance_mcp
