#include "generated/tools/test_streaming_elicitation.hpp"

namespace conformance_mcp {

mcp::Content test_streaming_elicitation(const TestStreamingElicitationInput&, mcp::Context& ctx) {
  ctx.progress(1, 2);
  return ctx.ask(mcp::Question::user("confirm", "Go on?", form({{"ok", "boolean"}})))
      .values()
      .dump();
}

}  // namespace conformance_mcp
