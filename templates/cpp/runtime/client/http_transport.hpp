#pragma once

#include <mutex>

#include "transfers.hpp"

namespace mcp::client {

/// Streamable HTTP: each message is a POST, whose reply brings the answer.
class HttpTransport : public Transport {
 public:
  HttpTransport(const Remote& remote, std::chrono::milliseconds, Inbox& inbox);
  ~HttpTransport() override;

  void send(Outgoing message) override;
  bool abandon(RequestId id, bool is_modern) override;

 private:
  Exchange exchange(const std::string& method, bool is_opening = false);
  void note_session(const Reply& reply);
  void finish(RequestId id, bool has_session, const Reply& reply);

  const Remote remote_;
  Inbox& inbox_;
  std::mutex mutex_;
  std::string session_;
  std::string revision_;
  Transfers transfers_;
};

}  // namespace mcp::client
