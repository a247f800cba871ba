#include "generated/tools/read_note.hpp"

namespace desk_mcp {

std::string read_note(const ReadNoteInput& args, mcp::Context&) {
  if (args.shelf == "none") {
    throw mcp::NotFoundError();
  }
  if (args.shelf == "broken") {
    throw std::runtime_error("private detail");
  }
  return args.shelf + "|" + args.path;
}

}  // namespace desk_mcp
