#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace mcp {

/// One write, so that the lines of two threads do not mix.
inline void log_line(std::string_view level, std::string_view message) {
  const std::string line = std::string(level).append(": ").append(message).append("\n");
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace mcp
