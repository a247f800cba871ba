// The calling side of MCP. `connect` gives a real one; derive from it for a fake.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "errors.hpp"

namespace mcp::client {

struct Progress {
  double done = 0;
  std::optional<double> total = {};
  std::string message = {};
};

struct CallOptions {
  /// Replaces the connection's own.
  std::optional<std::chrono::milliseconds> timeout = {};
  /// Runs on the calling thread.
  std::function<void(const Progress&)> on_progress = {};
};

struct ToolResult {
  /// The text blocks, with line breaks between them.
  std::string text() const;
  /// Throws `ToolError` if the tool failed.
  ToolResult checked() &&;

  Json content = Json::array();
  /// Null when there is none.
  Json structured = {};
  bool is_error = false;
};

/// For any number of threads. Definitions and contents are in the protocol's own form.
class Client {
 public:
  virtual ~Client() = default;

  virtual std::vector<Json> list_tools() = 0;
  /// A tool's failure is a result, as a model should read it.
  virtual ToolResult call_tool(const std::string& name, const Json& arguments = Json::object(),
                               const CallOptions& options = {}) = 0;

  virtual std::vector<Json> list_resources() { return {}; }
  virtual std::vector<Json> list_resource_templates() { return {}; }
  /// The resource's contents.
  virtual std::vector<Json> read_resource(const std::string& uri, const CallOptions& options = {});

  virtual std::vector<Json> list_prompts() { return {}; }
  /// The prompt's messages.
  virtual std::vector<Json> get_prompt(const std::string& name,
                                       const Json& arguments = Json::object(),
                                       const CallOptions& options = {});

  /// The revision in use, such as "2026-07-28".
  virtual std::string revision() const { return std::string(kModernRevision); }
};

}  // namespace mcp::client
