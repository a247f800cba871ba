#include "generated/tools/defaults.hpp"

namespace lab_mcp {

DefaultsOutput defaults(const DefaultsInput& args, mcp::Context&) {
  return mcp::Json(args).get<DefaultsOutput>();
}

}  // namespace lab_mcp
