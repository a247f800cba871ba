#include "generated/tools/test_sampling.hpp"

namespace conformance_mcp {

mcp::Content test_sampling(const TestSamplingInput& args, mcp::Context& ctx) {
  return "LLM response: " + ctx.ask(mcp::Question::model("words", args.prompt, 100)).text();
}

}  // namespace conformance_mcp
