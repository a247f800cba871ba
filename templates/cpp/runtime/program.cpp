#include "program.hpp"

#include <iostream>
#include <vector>

#include "log.hpp"
#include "stdio_transport.hpp"

namespace mcp {
namespace {

constexpr std::string_view kUsage = R"( [-h] [--transport {stdio}] [--version]

An MCP server.

options:
  -h, --help           show this help message and exit
  --transport {stdio}
  --version            show the version and exit
)";

struct Flags {
  bool help = false;
  bool version = false;
};

Flags read_flags(const std::vector<std::string>& words) {
  Flags flags;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "-h" || word == "--help") {
      flags.help = true;
    } else if (word == "--version") {
      flags.version = true;
    } else if (word == "--transport" && at + 1 < words.size() && words[at + 1] == "stdio") {
      ++at;
    } else if (word != "--transport=stdio") {
      throw SettingError("cannot use the argument " + word + "; see --help");
    }
  }
  return flags;
}

}  // namespace

int run(const char* command, std::span<const Row> rows, OpenToolbox open, int argc, char** argv) {
  try {
    const Flags flags = read_flags({argv + 1, argv + argc});
    const Catalogue catalogue(rows);
    if (flags.help) {
      std::cout << "usage: " << command << kUsage;
    } else if (flags.version) {
      std::cout << text_of(catalogue.get(Part::kServer), "version") << '\n';
    } else {
      Streams streams;
      open(catalogue, [&streams](const Toolbox& toolbox) { serve_stdio(toolbox, streams); });
    }
    return 0;
  } catch (const SettingError& error) {
    log_line(command, error.what());
    return 2;
  } catch (const std::exception& error) {
    log_line(command, error.what());
    return 1;
  }
}

}  // namespace mcp
