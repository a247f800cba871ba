#include "session.hpp"

#include <algorithm>

namespace mcp::client {
namespace {

// An older server may ignore the question for its era.
constexpr std::chrono::milliseconds kProbeTime{3000};
constexpr int kMaxPages = 10000;
constexpr int kMaxRounds = 32;

Json identity() { return {{"name", "mcp-scaffold-client"}, {"version", "1"}}; }

std::vector<Json> list_in(Json& result, const char* key) {
  if (!result[key].is_array()) {
    throw TransportError(std::string("the server's answer lacks the list `") + key + "`");
  }
  return std::move(result[key].get_ref<Json::array_t&>());
}

}  // namespace

Session::Session(Options options, const MakeTransport& make)
    : options_(std::move(options)), connection_(options_, make) {
  open();
}

void Session::open() {
  const Clock::time_point deadline = Clock::now() + options_.timeout;
  if (options_.era == Era::kModern && !discover(deadline)) {
    throw ProtocolError(kUnsupportedVersion, "The server does not speak 2026-07-28");
  }
  bool was_slow = false;
  try {
    if (options_.era == Era::kEither) {
      discover(Clock::now() + std::min(kProbeTime, options_.timeout / 2));
    }
  } catch (const TimeoutError&) {
    was_slow = true;
  } catch (const TransportError& error) {
    throw ProbeFailure(error.what());
  }
  try {
    if (!is_modern_) {
      offered_ = shake_hands(deadline);
    }
  } catch (const ProtocolError&) {
    // A slow starter has by now taken the first question for the choice of an era.
    if (!was_slow || !discover(deadline)) {
      throw;
    }
  }
}

bool Session::discover(Clock::time_point deadline) {
  connection_.set_revision(kModernRevision);
  try {
    const Json result = request_modern({"server/discover", Json::object(), deadline});
    const Json& versions = member(result, "supportedVersions");
    is_modern_ = std::find(versions.begin(), versions.end(), kModernRevision) != versions.end();
    offered_ = member(result, "capabilities");
  } catch (const ProtocolError&) {  // NOLINT(bugprone-empty-catch): older servers refuse it
  } catch (const TransportError& error) {
    if (error.http_status == 0 || options_.era == Era::kModern) {
      throw;
    }
  }
  return is_modern_;
}

Json Session::shake_hands(Clock::time_point deadline) {
  const Json opening{{"protocolVersion", nearest_handshake_revision("")},
                     {"capabilities", options_.capabilities},
                     {"clientInfo", identity()}};
  const Json result = connection_.request({"initialize", opening, deadline});
  const std::string& agreed = text_of(result, "protocolVersion");
  if (nearest_handshake_revision(agreed) != agreed) {
    throw ProtocolError(kUnsupportedVersion, "The server speaks an unknown revision: " + agreed);
  }
  connection_.set_revision(agreed);
  connection_.notify("notifications/initialized", Json::object());
  return member(result, "capabilities");
}

std::vector<Json> Session::list_tools() {
  std::vector<Json> tools = list("tools/list", "tools");
  if (is_modern_) {
    const std::scoped_lock lock(mirrored_mutex_);
    mirrored_.clear();
    // The protocol has a tool left out when its headers could not be sent.
    std::erase_if(tools, [this](const Json& tool) {
      const auto found = mirrored_arguments(member(tool, "inputSchema"));
      mirrored_[text_of(tool, "name")] = found.value_or(MirroredArguments());
      return !found;
    });
  }
  return tools;
}

ToolResult Session::call_tool(const std::string& name, const Json& arguments,
                              const CallOptions& options) {
  const auto call = [&] {
    // `{}` in C++ is null.
    const Json& given = arguments.is_null() ? Json::object() : arguments;
    return request("tools/call", {{"name", name}, {"arguments", given}}, options);
  };
  Json result;
  try {
    result = call();
  } catch (const ProtocolError& error) {
    if (error.code != kHeaderMismatch || !is_modern_) {
      throw;
    }
    list_tools();  // says which arguments must also travel as headers
    result = call();
  }
  return {list_in(result, "content"), std::move(result["structuredContent"]),
          is_set(result, "isError")};
}

std::vector<Json> Session::read_resource(const std::string& uri, const CallOptions& options) {
  Json result = request("resources/read", {{"uri", uri}}, options);
  return list_in(result, "contents");
}

std::vector<Json> Session::get_prompt(const std::string& name, const Json& arguments,
                                      const CallOptions& options) {
  const Json& given = arguments.is_null() ? Json::object() : arguments;
  Json result = request("prompts/get", {{"name", name}, {"arguments", given}}, options);
  return list_in(result, "messages");
}

std::vector<Json> Session::list(const std::string& method, const char* key) {
  std::vector<Json> all;
  if (!offered_.contains(method.substr(0, method.find('/')))) {
    return all;
  }
  Json params = Json::object();
  for (int page = 0; page < kMaxPages; ++page) {
    Json result = request(method, params, {});
    std::ranges::move(list_in(result, key), std::back_inserter(all));
    if (text_of(result, "nextCursor").empty()) {
      return all;
    }
    if (result["nextCursor"] == member(params, "cursor")) {
      break;
    }
    params["cursor"] = result["nextCursor"];
  }
  throw TransportError("the pages of " + method + " never end");
}

Json Session::request(const std::string& method, Json params, const CallOptions& options) {
  Request request{method, std::move(params),
                  Clock::now() + std::min(options.timeout.value_or(options_.timeout), kLongestTimeout)};
  request.on_progress = options.on_progress;
  return is_modern_ ? request_modern(std::move(request)) : request_in_session(request);
}

/// A question ends the call, which is then sent again with the answer.
Json Session::request_modern(Request request) {
  Json& params = request.params;
  params["_meta"] = {{kVersionKey, kModernRevision},
                     {kCapabilitiesKey, options_.capabilities},
                     {"io.modelcontextprotocol/clientInfo", identity()}};
  if (options_.on_log) {
    params["_meta"][std::string(kLogLevelKey)] = "info";
  }
  std::unique_lock lock(mirrored_mutex_);
  const auto own = mirrored_.find(request.method == "tools/call" ? text_of(params, "name") : "");
  request.routing = routing_headers(request.method, params,
                                    own == mirrored_.end() ? MirroredArguments() : own->second);
  lock.unlock();
  for (int round = 0; round < kMaxRounds; ++round) {
    Json result = connection_.request(request);
    if (text_of(result, "resultType") != "input_required") {
      return result;
    }
    params["inputResponses"] = Json::object();
    for (const auto& [key, question] : result["inputRequests"].items()) {
      const std::string& method = text_of(question, "method");
      if (!options_.on_request) {
        throw ProtocolError(kMissingCapability, "The server asks " + method + " of this client");
      }
      // The time that a person takes is not the server's.
      const Clock::duration left = request.deadline - Clock::now();
      params["inputResponses"][key] = options_.on_request(method, member(question, "params"));
      request.deadline = Clock::now() + left;
    }
    params.erase("requestState");
    if (result.contains("requestState")) {
      params["requestState"] = result["requestState"];
    }
  }
  throw TransportError("the server's questions never end");
}

/// HTTP 404 says that the session has expired, and that the request was not carried out.
Json Session::request_in_session(const Request& request) {
  const int times_reopened = times_reopened_;
  try {
    return connection_.request(request);
  } catch (const TransportError& error) {
    if (error.http_status != 404) {
      throw;
    }
  }
  if (const std::scoped_lock lock(reopening_); times_reopened == times_reopened_) {
    shake_hands(request.deadline);
    ++times_reopened_;
  }
  return connection_.request(request);
}

}  // namespace mcp::client
