#include "lines.hpp"

#include <algorithm>
#include <utility>

namespace mcp::client {

void Lines::feed(std::string_view bytes) {
  const auto is_end = [this](char one) { return one == '\n' || (one == '\r' && ends_at_return_); };
  while (!bytes.empty()) {
    if (std::exchange(follows_return_, false) && bytes.front() == '\n') {
      bytes.remove_prefix(1);
      continue;
    }
    const auto end =
        static_cast<std::size_t>(std::find_if(bytes.begin(), bytes.end(), is_end) - bytes.begin());
    const bool is_complete = end < bytes.size();
    if (!is_dropping_) {
      line_ += bytes.substr(0, std::min(end, limit_ + 1 - line_.size()));
      is_dropping_ = line_.size() > limit_;
      if (is_complete || is_dropping_) {
        take_(std::exchange(line_, {}));
      }
    }
    if (!is_complete) {
      return;
    }
    is_dropping_ = false;
    follows_return_ = bytes[end] == '\r';
    bytes.remove_prefix(end + 1);
  }
}

}  // namespace mcp::client
