#include "generated/tools/prompt_test_prompt_with_embedded_resource.hpp"

namespace conformance_mcp {

mcp::Content prompt_test_prompt_with_embedded_resource(
    const PromptTestPromptWithEmbeddedResourceInput& args, mcp::Context&) {
  return mcp::Content::embedded(args.resource_uri, "Embedded.", "text/plain") + "Sum it up.";
}

}  // namespace conformance_mcp
