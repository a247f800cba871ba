// MCP over a connection, in either era.
#pragma once

#include <atomic>

#include "connection.hpp"
#include "routing.hpp"

namespace mcp::client {

/// The connection broke when the server was asked for its era.
struct ProbeFailure : TransportError {
  using TransportError::TransportError;
};

class Session : public Client {
 public:
  /// Returns once the server has introduced itself.
  Session(Options options, const MakeTransport& make);

  std::vector<Json> list_tools() override;
  ToolResult call_tool(const std::string& name, const Json& arguments,
                       const CallOptions& options) override;
  std::vector<Json> list_resources() override { return list("resources/list", "resources"); }
  std::vector<Json> list_resource_templates() override {
    return list("resources/templates/list", "resourceTemplates");
  }
  std::vector<Json> read_resource(const std::string& uri, const CallOptions& options) override;
  std::vector<Json> list_prompts() override { return list("prompts/list", "prompts"); }
  std::vector<Json> get_prompt(const std::string& name, const Json& arguments,
                               const CallOptions& options) override;
  std::string revision() const override { return connection_.revision(); }

 private:
  void open();
  bool discover(Clock::time_point deadline);
  Json shake_hands(Clock::time_point deadline);
  std::vector<Json> list(const std::string& method, const char* key);
  Json request(const std::string& method, Json params, const CallOptions& options);
  Json request_modern(Request request);
  Json request_in_session(const Request& request);

  const Options options_;
  // Set by the constructor alone.
  bool is_modern_ = false;
  Json offered_;

  std::mutex mirrored_mutex_;
  std::map<std::string, MirroredArguments> mirrored_;
  std::mutex reopening_;
  std::atomic<int> times_reopened_ = 0;
  Connection connection_;
};

}  // namespace mcp::client
