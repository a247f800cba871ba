#include "generated/tools/test_elicitation_sep1034_defaults.hpp"

namespace conformance_mcp {

mcp::Content test_elicitation_sep1034_defaults(const TestElicitationSep1034DefaultsInput&,
                                               mcp::Context& ctx) {
  const auto fields = mcp::Json::parse(R"({
    "name": {"type": "string", "default": "John Doe"},
    "age": {"type": "integer", "default": 30},
    "score": {"type": "number", "default": 95.5},
    "status": {"type": "string",
      "enum": ["active", "inactive", "pending"], "default": "active"},
    "verified": {"type": "boolean", "default": true}
  })");
  const auto question = mcp::Question::user("form", "Fill this in.", {{"properties", fields}});
  return "Elicitation completed: " + ctx.ask(question).result.dump();
}

}  // namespace conformance_mcp
