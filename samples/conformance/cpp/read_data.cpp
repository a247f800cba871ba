#include "generated/tools/read_data.hpp"

namespace conformance_mcp {

std::string read_data(const ReadDataInput& args, mcp::Context&) {
  return mcp::Json{{"id", args.id}, {"data", "Data for ID: " + args.id}}.dump();
}

}  // namespace conformance_mcp
