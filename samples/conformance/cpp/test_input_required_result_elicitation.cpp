#include "generated/tools/test_input_required_result_elicitation.hpp"

namespace conformance_mcp {

mcp::Content test_input_required_result_elicitation(const TestInputRequiredResultElicitationInput&,
                                                    mcp::Context& ctx) {
  const mcp::Answer answer =
      ctx.ask(mcp::Question::user("user_name", "What is your name?", form({{"name", "string"}})));
  return "Hello, " + answer.values().value("name", "stranger") + "!";
}

}  // namespace conformance_mcp
