#include "generated/tools/prompt_test_prompt_with_image.hpp"

namespace conformance_mcp {

mcp::Content prompt_test_prompt_with_image(const PromptTestPromptWithImageInput&,
                                           mcp::Context& ctx) {
  return mcp::Content::image(ctx.state.png, "image/png") + "Describe it.";
}

}  // namespace conformance_mcp
