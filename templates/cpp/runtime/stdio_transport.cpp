#include "stdio_transport.hpp"

#include "log.hpp"
#include "session.hpp"

namespace mcp {
namespace {

constexpr std::size_t kMaxUnanswered = 1024;
constexpr std::chrono::seconds kDrainTime{60};

}  // namespace

void serve_stdio(const Toolbox& toolbox, Streams& streams) {
  const auto write = [&streams](std::string line, auto...) {
    if (!line.empty()) {
      streams.write_line(std::move(line));
    }
  };
  Server server(toolbox, false);
  const auto session = std::make_shared<Session>(server, write);
  const Session::WayBack channel = std::make_shared<Channel>(Channel{write, write});
  while (const std::optional<std::string> line = streams.read_line()) {
    if (line->find_first_not_of(" \t\r") != std::string::npos) {
      session->receive_text(*line, channel);
    }
    while (!session->wait_for_calls(kMaxUnanswered, kDrainTime)) {
      log_line("WARNING", "too many calls are running to read more");
    }
  }
  session->end_of_input();
  session->wait_for_calls(0, kDrainTime);
  server.finish_or_exit();
}

}  // namespace mcp
