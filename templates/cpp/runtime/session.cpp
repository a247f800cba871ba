#include "session.hpp"

#include <algorithm>
#include <array>

#include "text.hpp"

namespace mcp {
namespace {

constexpr std::array<std::string_view, 4> kHandshakeRevisions{"2024-11-05", "2025-03-26",
                                                              "2025-06-18", "2025-11-25"};
constexpr std::string_view kModernRevision = "2026-07-28";
constexpr std::string_view kLastBatchingRevision = "2025-03-26";
constexpr std::string_view kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";

Json uncached(Json result) {
  result.update({{"ttlMs", 0}, {"cacheScope", "private"}});
  return result;
}

Json identity(const Catalogue& catalogue) {
  const Json& server = catalogue.get(Part::kServer);
  return {{"name", text_of(server, "name")}, {"version", text_of(server, "version")}};
}

}  // namespace

void Session::receive(std::string_view text, const Respond& respond) {
  Json parsed;
  try {
    parsed = parse_message(text);
    const bool takes_batches =
        !agreed_revision_.empty() && agreed_revision_ <= kLastBatchingRevision;
    if (parsed.is_array() && (parsed.empty() || !takes_batches)) {
      throw ProtocolError(kInvalidRequest, "This protocol revision has no such batch");
    }
  } catch (const ProtocolError& error) {
    respond(error_line(nullptr, error, latest_revision()));
    return;
  }
  if (parsed.is_array()) {
    receive_batch(std::move(parsed), respond);
  } else {
    dispatch(std::move(parsed), respond);
  }
}

bool Session::wait_for_calls(std::size_t at_most, std::chrono::seconds limit) {
  std::unique_lock lock(mutex_);
  return call_ended_.wait_for(lock, limit, [&] { return calls_.size() <= at_most; });
}

void Session::receive_batch(Json batch, const Respond& respond) {
  struct Collected {
    std::mutex mutex;
    std::size_t count = 0;
    std::vector<std::string> answers;
  };
  const Respond collect = [all = std::make_shared<Collected>(), size = batch.size(),
                           respond](std::string answer) {
    const std::scoped_lock lock(all->mutex);
    if (!answer.empty()) {
      all->answers.push_back(std::move(answer));
    }
    if (++all->count == size) {
      respond(all->answers.empty() ? "" : '[' + join(all->answers, ",") + ']');
    }
  };
  for (Json& message : batch) {
    dispatch(std::move(message), collect);
  }
}

void Session::dispatch(Json parsed, const Respond& respond) {
  const Json id = usable_id(parsed);
  try {
    std::optional<Message> message = classify(std::move(parsed));
    if (!message || message->id.is_null()) {
      if (message && message->method == "notifications/cancelled") {
        cancel(member(message->params, "requestId"));
      }
      respond("");
    } else if (std::string revision = revision_of(*message); message->method == "tools/call") {
      start_call(std::move(*message), std::move(revision), respond);
    } else {
      respond(result_line(id, answer(*message, revision)));
    }
  } catch (const ProtocolError& error) {
    respond(error_line(id, error, latest_revision()));
  }
}

std::string_view Session::latest_revision() const {
  return agreed_revision_.empty() && has_seen_modern_ ? kModernRevision : agreed_revision_;
}

std::string Session::revision_of(const Message& request) {
  const Json& meta = member(request.params, "_meta");
  if (request.method == "initialize" || !meta.contains(kVersionKey)) {
    if (agreed_revision_.empty() && request.method.starts_with("tools/")) {
      throw ProtocolError(kInvalidParams,
                          "Send `initialize` first, or the protocol version in `params._meta`");
    }
    return agreed_revision_;
  }
  has_seen_modern_ = true;
  if (!member(meta, kVersionKey).is_string() || !member(meta, kCapabilitiesKey).is_object()) {
    throw ProtocolError(kInvalidParams,
                        "`params._meta` needs the protocol version and the client's capabilities");
  }
  if (text_of(meta, kVersionKey) != kModernRevision) {
    throw ProtocolError(
        kUnsupportedVersion, "Unsupported protocol version",
        {{"supported", Json::array({kModernRevision})}, {"requested", text_of(meta, kVersionKey)}});
  }
  return std::string(kModernRevision);
}

std::string Session::answer(const Message& request, const std::string& revision) {
  const bool is_modern = revision == kModernRevision;
  if (request.method == "tools/list") {
    // All on one page, as some clients never ask for a second.
    const std::string tools = R"({"tools":)" + toolbox_.catalogue.list(Part::kTool);
    return tools + (is_modern ? ',' + compact(finished(uncached({}), revision)).substr(1) : "}");
  }
  if (request.method == "initialize") {
    return compact(initialize(request.params));
  }
  if (request.method == "ping" && !is_modern) {
    return "{}";
  }
  if (request.method == "server/discover" && is_modern) {
    Json result = uncached(introduction());
    result["supportedVersions"] = Json::array({kModernRevision});
    return compact(finished(std::move(result), revision));
  }
  throw ProtocolError(kMethodNotFound, "Method not found", request.method);
}

void Session::start_call(Message request, std::string revision, const Respond& respond) {
  Json& arguments = request.params["arguments"];
  if (arguments.is_null()) {
    arguments = Json::object();
  }
  if (!member(request.params, "name").is_string() || !arguments.is_object()) {
    throw ProtocolError(kInvalidParams, "A call needs a name, and arguments that are an object");
  }
  if (toolbox_.catalogue.get(Part::kTool, text_of(request.params, "name")).is_null()) {
    throw ProtocolError(kInvalidParams, "Unknown tool: " + text_of(request.params, "name"));
  }
  const auto call = std::make_shared<Cancellation>();
  {
    const std::scoped_lock lock(mutex_);
    calls_.emplace(compact(request.id), call);
  }
  workers_.run([this, call, respond, request = std::move(request), revision = std::move(revision)] {
    std::string line;
    if (!call->is_requested()) {
      const Json& params = request.params;
      Json result = toolbox_.call(text_of(params, "name"), member(params, "arguments"), *call);
      adapt_to_revision(result, revision);
      line = result_line(request.id, compact(finished(std::move(result), revision)));
    }
    respond(call->is_requested() ? "" : std::move(line));
    end_call(compact(request.id), call);
  });
}

void Session::end_call(const std::string& id, const std::shared_ptr<Cancellation>& call) {
  const std::scoped_lock lock(mutex_);
  const auto [first, last] = calls_.equal_range(id);
  const auto own = std::find_if(first, last, [&](const auto& one) { return one.second == call; });
  if (own != last) {
    calls_.erase(own);
  }
  call_ended_.notify_all();
}

void Session::cancel(const Json& id) {
  const std::scoped_lock lock(mutex_);
  const auto [first, last] = calls_.equal_range(compact(id));
  std::for_each(first, last, [](const auto& one) { one.second->request(); });
  calls_.erase(first, last);
}

Json Session::initialize(const Json& params) {
  if (!member(params, "protocolVersion").is_string()) {
    throw ProtocolError(kInvalidParams, "`initialize` needs a protocolVersion");
  }
  // A revision that the server lacks is answered with the newest one with a handshake.
  agreed_revision_ = *std::find(kHandshakeRevisions.begin(), kHandshakeRevisions.end() - 1,
                                text_of(params, "protocolVersion"));
  Json result = introduction();
  result["protocolVersion"] = agreed_revision_;
  result["serverInfo"] = identity(toolbox_.catalogue);
  return result;
}

Json Session::introduction() const {
  Json result;
  result["capabilities"]["tools"]["listChanged"] = false;
  if (const Json& server = toolbox_.catalogue.get(Part::kServer); server.contains("instructions")) {
    result["instructions"] = server["instructions"];
  }
  return result;
}

Json Session::finished(Json result, std::string_view revision) const {
  if (revision == kModernRevision) {
    result["resultType"] = "complete";
    result["_meta"]["io.modelcontextprotocol/serverInfo"] = identity(toolbox_.catalogue);
  }
  return result;
}

}  // namespace mcp
