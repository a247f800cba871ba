#include "generated/tools/test_input_required_result_multi_round.hpp"

namespace conformance_mcp {

mcp::Content test_input_required_result_multi_round(const TestInputRequiredResultMultiRoundInput&,
                                                    mcp::Context& ctx) {
  const mcp::Answer name =
      ctx.ask(mcp::Question::user("step1", "Your name?", form({{"name", "string"}})));
  const mcp::Answer colour =
      ctx.ask(mcp::Question::user("step2", "Your colour?", form({{"color", "string"}})));
  return name.values().dump() + ' ' + colour.values().dump();
}

}  // namespace conformance_mcp
