#include "generated/tools/test_input_required_result_request_state.hpp"

namespace conformance_mcp {

mcp::Content test_input_required_result_request_state(
    const TestInputRequiredResultRequestStateInput&, mcp::Context& ctx) {
  ctx.ask(mcp::Question::user("confirm", "Go on?", form({{"ok", "boolean"}})));
  return "state-ok";
}

}  // namespace conformance_mcp
