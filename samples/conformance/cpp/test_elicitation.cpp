#include "generated/tools/test_elicitation.hpp"

namespace conformance_mcp {

mcp::Content test_elicitation(const TestElicitationInput& args, mcp::Context& ctx) {
  const mcp::Json fields = form({{"username", "string"}, {"email", "string"}});
  return "User response: " +
         ctx.ask(mcp::Question::user("account", args.message, fields)).result.dump();
}

}  // namespace conformance_mcp
