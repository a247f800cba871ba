#include "events.hpp"

#include <algorithm>
#include <utility>

namespace mcp::client {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kDataStart = "data: ";

}  // namespace

Events::Events(std::size_t limit, std::function<void(const Event&)> take)
    : limit_(limit),
      take_(std::move(take)),
      lines_(limit + kByteOrderMark.size() + kDataStart.size(), true,
             [this](const std::string& line) { read(line); }) {}

void Events::read(std::string_view line) {
  if (std::exchange(is_first_line_, false) && line.starts_with(kByteOrderMark)) {
    line.remove_prefix(kByteOrderMark.size());
  }
  if (line.empty()) {
    Event event = std::exchange(event_, {});
    if (event.data.size() > 1) {
      event.data.pop_back();
      take_(event);
    }
    return;
  }
  const std::string_view field = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(field.size() + 1, line.size()));
  value.remove_prefix(value.starts_with(' ') ? 1 : 0);
  if (field == "event") {
    event_.name = value.empty() ? "message" : value;
  } else if (field == "data" && !event_.is_oversized) {
    if (event_.data.size() + value.size() <= limit_) {
      event_.data.append(value).append("\n");
    } else {
      event_ = {event_.name, "", true};
      take_(event_);
    }
  }
}

}  // namespace mcp::client
