#include "generated/tools/test_input_required_result_list_roots.hpp"

namespace conformance_mcp {

mcp::Content test_input_required_result_list_roots(const TestInputRequiredResultListRootsInput&,
                                                   mcp::Context& ctx) {
  return mcp::Json(ctx.ask(mcp::Question::roots("client_roots")).roots()).dump();
}

}  // namespace conformance_mcp
