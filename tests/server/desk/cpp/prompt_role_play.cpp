#include "generated/tools/prompt_role_play.hpp"

namespace desk_mcp {

mcp::Content prompt_role_play(const PromptRolePlayInput&, mcp::Context& ctx) {
  const std::string joke = ctx.ask(mcp::Question::model("joke", "A joke?", 10)).text();
  return "A joke?" + mcp::Content::from_assistant(joke);
}

}  // namespace desk_mcp
