#include "generated/tools/prompt_test_input_required_result_prompt.hpp"

namespace conformance_mcp {

mcp::Content prompt_test_input_required_result_prompt(
    const PromptTestInputRequiredResultPromptInput&, mcp::Context& ctx) {
  const mcp::Answer answer = ctx.ask(
      mcp::Question::user("user_context", "What is it about?", form({{"context", "string"}})));
  return "Write about " + answer.values().value("context", "anything") + ".";
}

}  // namespace conformance_mcp
