#include "generated/tools/test_elicitation_sep1330_enums.hpp"

namespace conformance_mcp {

mcp::Content test_elicitation_sep1330_enums(const TestElicitationSep1330EnumsInput&,
                                            mcp::Context& ctx) {
  const auto fields = mcp::Json::parse(R"({
    "untitledSingle": {"type": "string", "enum": ["option1", "option2", "option3"]},
    "titledSingle": {"type": "string",
      "oneOf": [{"const": "value1", "title": "One"}, {"const": "value2", "title": "Two"}]},
    "legacyEnum": {"type": "string", "enum": ["opt1", "opt2"], "enumNames": ["One", "Two"]},
    "untitledMulti": {"type": "array",
      "items": {"type": "string", "enum": ["option1", "option2", "option3"]}},
    "titledMulti": {"type": "array",
      "items": {"anyOf": [{"const": "value1", "title": "One"}, {"const": "value2", "title": "Two"}]}}
  })");
  const auto question = mcp::Question::user("form", "Fill this in.", {{"properties", fields}});
  return "Elicitation completed: " + ctx.ask(question).result.dump();
}

}  // namespace conformance_mcp
