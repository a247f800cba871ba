// What carries messages to a server and back.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "errors.hpp"
#include "settings.hpp"

namespace mcp::client {

using Clock = std::chrono::steady_clock;
/// Requests are numbered from 1.
using RequestId = std::int64_t;

/// A longer one would overflow somewhere.
constexpr std::chrono::milliseconds kLongestTimeout = std::chrono::days(20);
constexpr const char* kOversized = "the server sent a message past the size limit of 16 MiB";

/// Takes what a transport's own thread reads.
class Inbox {
 public:
  virtual ~Inbox() = default;

  virtual void receive(std::string_view text) = 0;
  virtual void receive_stderr(const std::string& line) = 0;
  /// No effect once that request has its answer.
  virtual void fail(RequestId id, const TransportError& error) = 0;
  /// Fails the requests that wait now, and if `is_final`, all later ones.
  virtual void fail_all(const TransportError& error, bool is_final) = 0;
};

struct Outgoing {
  std::string text;
  /// Empty for an answer to the server.
  std::string method = {};
  /// 0 unless it is a request.
  RequestId id = 0;
  /// Empty until one is chosen.
  std::string revision = {};
  /// What a proxy may route by.
  Headers routing = {};
  Clock::time_point deadline = {};
};

/// For any thread. A failure goes to the inbox.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual void send(Outgoing message) = 0;
  /// Gives up on a request. Says whether the server is yet to be told, by a notification.
  virtual bool abandon(RequestId id, bool is_modern) = 0;
};

}  // namespace mcp::client
