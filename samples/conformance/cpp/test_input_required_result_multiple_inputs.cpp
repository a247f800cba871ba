#include "generated/tools/test_input_required_result_multiple_inputs.hpp"

namespace conformance_mcp {

mcp::Content test_input_required_result_multiple_inputs(
    const TestInputRequiredResultMultipleInputsInput&, mcp::Context& ctx) {
  const auto answers = ctx.ask_all({
      mcp::Question::user("user_name", "What is your name?", form({{"name", "string"}})),
      mcp::Question::model("greeting", "Say hello.", 50),
      mcp::Question::roots("client_roots"),
  });
  return answers[1].text() + ' ' + answers[0].values().dump() + ' ' +
         std::to_string(answers[2].roots().size());
}

}  // namespace conformance_mcp
