// HTTP exchanges that run side by side on one thread, over pooled connections.
#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "events.hpp"
#include "transport.hpp"

namespace mcp::client {

struct Reply {
  bool is_success() const { return status / 100 == 2; }
  /// Why it did not bring `missing`.
  TransportError lacks(const std::string& missing) const;

  long status = 0;
  /// By lower-case name.
  Headers headers;
  /// Empty for an event stream.
  std::string body;
  /// Empty unless the exchange broke off.
  std::string failure;
};

struct Exchange {
  std::string method;
  std::string url;
  Headers headers;
  std::string body = {};
  /// The request that it carries, if any.
  RequestId id = 0;
  std::optional<Clock::time_point> deadline = {};
  std::function<void(const Reply&, const Event&)> on_event = [](const Reply&, const Event&) {};
  std::function<void(const Reply&)> on_end = [](const Reply&) {};
};

/// For any thread. The callbacks run on its own.
class Transfers {
 public:
  Transfers();
  /// Gives notifications and answers a moment to go out, and drops the rest.
  ~Transfers();

  void start(Exchange exchange);
  /// Closes the exchange that carries this request, with no `on_end`.
  void abort(RequestId id);
  /// Waits until the server has taken every notification and answer.
  void flush(Clock::time_point deadline);

 private:
  class Transfer;

  void run();
  bool take_orders();
  void finish_ended();

  std::unique_ptr<void, void (*)(void*)> multi_;
  // The thread's own, by libcurl's handle.
  std::map<void*, std::unique_ptr<Transfer>> running_;

  std::mutex mutex_;
  std::condition_variable flushed_;
  std::vector<Exchange> to_start_;
  std::vector<RequestId> to_abort_;
  std::size_t unflushed_ = 0;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace mcp::client
