#include "generated/tools/test_missing_capability.hpp"

namespace conformance_mcp {

mcp::Content test_missing_capability(const TestMissingCapabilityInput&, mcp::Context& ctx) {
  return ctx.ask(mcp::Question::model("capital_question", "The capital of France?", 100)).text();
}

}  // namespace conformance_mcp
