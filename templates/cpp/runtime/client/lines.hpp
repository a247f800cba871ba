#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace mcp::client {

/// Finds lines in bytes that may be split anywhere.
class Lines {
 public:
  using Take = std::function<void(std::string line)>;

  /// A line that is too long is given at once, cut one byte past `limit`, and its rest dropped.
  /// In an event stream, a carriage return alone also ends a line.
  Lines(std::size_t limit, bool ends_at_return, Take take)
      : limit_(limit), ends_at_return_(ends_at_return), take_(std::move(take)) {}

  void feed(std::string_view bytes);

 private:
  std::size_t limit_;
  bool ends_at_return_;
  Take take_;
  std::string line_;
  bool is_dropping_ = false;
  bool follows_return_ = false;
};

}  // namespace mcp::client
