#include "generated/tools/test_embedded_resource.hpp"

namespace conformance_mcp {

mcp::Content test_embedded_resource(const TestEmbeddedResourceInput&, mcp::Context&) {
  return mcp::Content::embedded("test://embedded-resource", "Embedded.", "text/plain");
}

}  // namespace conformance_mcp
