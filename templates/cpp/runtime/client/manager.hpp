#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>

#include "client.hpp"
#include "settings.hpp"

namespace mcp::client {

/// Several servers' tools as one list. A tool is named `SERVER__TOOL`, with a hash where that
/// would be ambiguous or more than a model takes. For any thread.
class ToolManager : public Client {
 public:
  ToolManager() = default;
  /// Opens the servers of an `mcpServers` file side by side. Throws only if the file is unusable.
  explicit ToolManager(const std::filesystem::path& servers_file, const Options& options = {});

  void add(const std::string& server, std::shared_ptr<Client> client);

  /// Asks every server again, and leaves out those that fail.
  std::vector<Json> list_tools() override;
  ToolResult call_tool(const std::string& name, const Json& arguments = Json::object(),
                       const CallOptions& options = {}) override;

  /// By server: why it did not open, or did not list its tools the last time.
  std::map<std::string, std::string> failures() const;

 private:
  struct Route {
    std::shared_ptr<Client> client;
    std::string tool;
  };

  std::vector<Json> tools_of(const std::string& server, const std::shared_ptr<Client>& client);
  void note_failure(const std::string& server, const std::exception& error);

  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Client>> clients_;
  std::map<std::string, Route> routes_;
  std::map<std::string, std::string> failures_;
};

}  // namespace mcp::client
