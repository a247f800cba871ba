#include "connect.hpp"

#include <algorithm>

#include "http_transport.hpp"
#include "session.hpp"
#include "sse_transport.hpp"
#include "stdio_transport.hpp"

namespace mcp::client {
namespace {

template <typename Kind, typename Where>
std::unique_ptr<Client> open(const Where& where, Options options, Era era) {
  options.era = era;
  options.timeout = std::min(options.timeout, kLongestTimeout);
  return std::make_unique<Session>(options, [&](Inbox& inbox) {
    return std::make_unique<Kind>(where, options.timeout, inbox);
  });
}

std::unique_ptr<Client> connect_to(const Command& command, const Options& options) {
  try {
    return open<StdioTransport>(command, options, options.era);
  } catch (const ProbeFailure&) {
    // Some older servers exit on any first request but `initialize`.
    return open<StdioTransport>(command, options, Era::kHandshake);
  }
}

std::unique_ptr<Client> connect_to(const Remote& remote, const Options& options) {
  if (remote.kind == HttpKind::kSse) {
    return open<SseTransport>(remote, options, Era::kHandshake);
  }
  try {
    return open<HttpTransport>(remote, options, options.era);
  } catch (const TransportError& error) {
    const long status = error.http_status;
    if (remote.kind != HttpKind::kEither || options.era == Era::kModern ||
        (status != 400 && status != 404 && status != 405)) {
      throw;
    }
  }
  return open<SseTransport>(remote, options, Era::kHandshake);
}

}  // namespace

std::unique_ptr<Client> connect(const Address& address, const Options& options) {
  return std::visit([&](const auto& where) { return connect_to(where, options); }, address);
}

}  // namespace mcp::client
