#include "generated/tools/test_input_required_result_capabilities.hpp"

namespace conformance_mcp {

mcp::Content test_input_required_result_capabilities(
    const TestInputRequiredResultCapabilitiesInput&, mcp::Context& ctx) {
  std::vector questions{mcp::Question::user("user", "Go on?"),
                        mcp::Question::model("model", "Say hello.", 50)};
  std::erase_if(questions, [&ctx](const auto& question) { return !ctx.can_ask(question); });
  return std::to_string(ctx.ask_all(questions).size()) + " answered.";
}

}  // namespace conformance_mcp
