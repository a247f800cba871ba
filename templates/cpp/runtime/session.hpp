// One client's conversation, in any protocol revision and over any transport.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "messages.hpp"
#include "toolbox.hpp"
#include "workers.hpp"

namespace mcp {

class Session {
 public:
  /// Called once for each message, from any thread: with its answer, or with nothing.
  using Respond = std::function<void(std::string answer)>;

  Session(const Toolbox& toolbox, Workers& workers) : toolbox_(toolbox), workers_(workers) {}

  /// Returns at once: a tool call goes on in the background. For one thread at a time.
  void receive(std::string_view text, const Respond& respond);

  /// Says whether the calls that are still owed an answer fell to `at_most` in time.
  bool wait_for_calls(std::size_t at_most, std::chrono::seconds limit);

 private:
  using Calls = std::multimap<std::string, std::shared_ptr<Cancellation>>;

  void receive_batch(Json batch, const Respond& respond);
  void dispatch(Json parsed, const Respond& respond);
  std::string_view latest_revision() const;
  std::string revision_of(const Message& request);
  std::string answer(const Message& request, const std::string& revision);
  void start_call(Message request, std::string revision, const Respond& respond);
  void end_call(const std::string& id, const std::shared_ptr<Cancellation>& call);
  void cancel(const Json& id);

  Json initialize(const Json& params);
  Json introduction() const;
  Json finished(Json result, std::string_view revision) const;

  const Toolbox& toolbox_;
  Workers& workers_;
  // What the handshake agreed on, if there was one.
  std::string agreed_revision_;
  bool has_seen_modern_ = false;

  std::mutex mutex_;
  std::condition_variable call_ended_;
  Calls calls_;
};

}  // namespace mcp
