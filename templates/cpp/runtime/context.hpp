// What a handler is given besides its arguments, and how it reports a failure.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stdexcept>

namespace mcp {

/// The project's own `State`, from src/lifespan.hpp.
struct State;

/// A failure for the model to read. The text of any other exception stays in the log.
struct ToolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A setting that the server cannot start with. It is reported in one line.
struct SettingError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Cancellation {
 public:
  void request() {
    const std::scoped_lock lock(mutex_);
    is_requested_ = true;
    requested_.notify_all();
  }

  bool is_requested() const {
    const std::scoped_lock lock(mutex_);
    return is_requested_;
  }

  /// Returns false if the wait was cut short.
  bool sleep_for(std::chrono::duration<double> time) const {
    std::unique_lock lock(mutex_);
    return !requested_.wait_for(lock, time, [this] { return is_requested_; });
  }

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable requested_;
  bool is_requested_ = false;
};

struct Context {
  /// Calls run on several threads, and all of them share it.
  State& state;
  const Cancellation& cancellation;

  /// Whether the client has given up. A long handler should look now and then.
  bool cancelled() const { return cancellation.is_requested(); }
};

}  // namespace mcp
