#include "generated/tools/mirror.hpp"

namespace lab_mcp {

MirrorOutput mirror(const MirrorInput& args, mcp::Context&) {
  return mcp::Json(args).get<MirrorOutput>();
}

}  // namespace lab_mcp
