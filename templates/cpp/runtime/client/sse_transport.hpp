#pragma once

#include <future>

#include "transfers.hpp"

namespace mcp::client {

/// The older transport: answers come on one long GET, whose first event says where to POST.
class SseTransport : public Transport {
 public:
  /// Waits for that event.
  SseTransport(const Remote& remote, std::chrono::milliseconds timeout, Inbox& inbox);

  void send(Outgoing message) override;
  bool abandon(RequestId, bool) override { return true; }

 private:
  void take(const Event& event);
  void fail(const TransportError& error);

  const Remote remote_;
  Inbox& inbox_;
  std::promise<std::string> announced_;
  bool is_announced_ = false;
  std::string endpoint_;
  Transfers transfers_;
};

}  // namespace mcp::client
