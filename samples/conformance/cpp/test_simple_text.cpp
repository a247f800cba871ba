#include "generated/tools/test_simple_text.hpp"

namespace conformance_mcp {

mcp::Content test_simple_text(const TestSimpleTextInput&, mcp::Context&) {
  return "This is a simple text response for testing.";
}

}  // namespace conformance_mcp
