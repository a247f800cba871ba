#include "generated/tools/test_image_content.hpp"

namespace conformance_mcp {

mcp::Content test_image_content(const TestImageContentInput&, mcp::Context& ctx) {
  return mcp::Content::image(ctx.state.png, "image/png");
}

}  // namespace conformance_mcp
