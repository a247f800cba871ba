#include "stdio_transport.hpp"

#include <cstdlib>

#include "log.hpp"
#include "session.hpp"

namespace mcp {
namespace {

constexpr std::size_t kMaxUnanswered = 1024;
constexpr std::chrono::seconds kDrainTime{60};
// For handlers that were cancelled, and have yet to notice.
constexpr std::chrono::seconds kGraceTime{2};

}  // namespace

void serve_stdio(const Toolbox& toolbox, Streams& streams) {
  Workers workers;
  Session session(toolbox, workers);
  const Session::Respond respond = [&streams](std::string answer) {
    if (!answer.empty()) {
      streams.write_line(std::move(answer));
    }
  };
  while (const std::optional<std::string> line = streams.read_line()) {
    if (line->find_first_not_of(" \t\r") != std::string::npos) {
      session.receive(*line, respond);
    }
    while (!session.wait_for_calls(kMaxUnanswered, kDrainTime)) {
      log_line("WARNING", "too many calls are running to read more");
    }
  }
  if (!session.wait_for_calls(0, kDrainTime) || !workers.wait_until_idle(kGraceTime)) {
    log_line("WARNING", "gave up on calls at the end of input");
    // A thread cannot be stopped, and the state that it uses must not be destroyed under it.
    std::_Exit(0);
  }
}

}  // namespace mcp
