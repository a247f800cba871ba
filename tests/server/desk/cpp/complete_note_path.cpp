#include "generated/tools/complete_note_path.hpp"

namespace desk_mcp {

std::vector<std::string> complete_note_path(const CompleteNotePathInput& args, mcp::Context&) {
  return std::vector(101, args.shelf.value_or("") + "/" + args.path);
}

}  // namespace desk_mcp
