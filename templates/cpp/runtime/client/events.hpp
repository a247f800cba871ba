#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "lines.hpp"

namespace mcp::client {

struct Event {
  /// "message" unless the stream names another.
  std::string name = "message";
  std::string data = {};
  /// If so, it comes as soon as that is known, without its data.
  bool is_oversized = false;
};

/// Reads a `text/event-stream` whose bytes may be split anywhere. An event without data is skipped.
class Events {
 public:
  Events(std::size_t limit, std::function<void(const Event&)> take);
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;

  void feed(std::string_view bytes) { lines_.feed(bytes); }

 private:
  void read(std::string_view line);

  std::size_t limit_;
  std::function<void(const Event&)> take_;
  Lines lines_;
  Event event_;
  bool is_first_line_ = true;
};

}  // namespace mcp::client
