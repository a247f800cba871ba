#include "generated/tools/add_if_missing.hpp"

namespace library_mcp {

/// Add a book, unless the library has it already.
AddIfMissingOutput add_if_missing(const AddIfMissingInput& args, mcp::Context& ctx) {
  for (const mcp::Json& book : ctx.call("list_books", {{"author", args.author}}).json()) {
    if (book.value("title", "") == args.title) {
      return {.id = book.at("id"), .added = false};
    }
  }
  return {.id = ctx.call("add_book", args).json().at("id"), .added = true};
}

}  // namespace library_mcp
