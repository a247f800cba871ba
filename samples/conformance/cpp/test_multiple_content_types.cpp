#include "generated/tools/test_multiple_content_types.hpp"

namespace conformance_mcp {

mcp::Content test_multiple_content_types(const TestMultipleContentTypesInput&, mcp::Context& ctx) {
  return "Three kinds:" + mcp::Content::image(ctx.state.png, "image/png") +
         mcp::Content::embedded("test://mixed", "Embedded.", "text/plain");
}

}  // namespace conformance_mcp
