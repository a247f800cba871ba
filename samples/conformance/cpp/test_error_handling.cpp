#include "generated/tools/test_error_handling.hpp"

namespace conformance_mcp {

mcp::Content test_error_handling(const TestErrorHandlingInput&, mcp::Context&) {
  throw mcp::ToolError("This tool always fails.");
}

}  // namespace conformance_mcp
