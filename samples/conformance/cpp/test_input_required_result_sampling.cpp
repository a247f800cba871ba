#include "generated/tools/test_input_required_result_sampling.hpp"

namespace conformance_mcp {

mcp::Content test_input_required_result_sampling(const TestInputRequiredResultSamplingInput&,
                                                 mcp::Context& ctx) {
  return ctx.ask(mcp::Question::model("capital_question", "The capital of France?", 100)).text();
}

}  // namespace conformance_mcp
