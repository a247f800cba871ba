#include "generated/tools/test_tool_with_progress.hpp"

namespace conformance_mcp {

mcp::Content test_tool_with_progress(const TestToolWithProgressInput&, mcp::Context& ctx) {
  for (const int done : {0, 50, 100}) {
    ctx.progress(done, 100);
    ctx.cancellation.sleep_for(std::chrono::milliseconds(50));
  }
  return "Finished.";
}

}  // namespace conformance_mcp
