#include "http_transport.hpp"

#include "routing.hpp"

namespace mcp::client {
namespace {

constexpr const char* kSessionHeader = "mcp-session-id";

}  // namespace

HttpTransport::HttpTransport(const Remote& remote, std::chrono::milliseconds, Inbox& inbox)
    : remote_(checked(remote)), inbox_(inbox) {}

HttpTransport::~HttpTransport() {
  // A cancellation that came after the session's end would stop nothing.
  transfers_.flush(Clock::now() + std::chrono::seconds(1));
  if (Exchange ending = exchange("DELETE"); ending.headers.contains(kSessionHeader)) {
    transfers_.start(std::move(ending));
  }
}

void HttpTransport::send(Outgoing message) {
  const bool is_opening = message.method == "initialize";
  if (!is_opening) {
    const std::scoped_lock lock(mutex_);
    revision_ = message.revision;
  }
  Exchange post = exchange("POST", is_opening);
  post.headers.merge(message.routing);
  post.headers["content-type"] = "application/json";
  post.body = std::move(message.text);
  post.id = message.id;
  post.deadline = message.deadline;
  post.on_event = [this, is_opening, id = message.id](const Reply& reply, const Event& event) {
    if (is_opening) {
      note_session(reply);
    }
    if (event.is_oversized) {
      inbox_.fail(id, TransportError(kOversized));
    } else if (event.name == "message") {
      inbox_.receive(event.data);
    }
  };
  post.on_end = [this, is_opening, id = message.id,
                 has_session = post.headers.contains(kSessionHeader)](const Reply& reply) {
    if (is_opening) {
      note_session(reply);
    }
    finish(id, has_session, reply);
  };
  transfers_.start(std::move(post));

  if (message.method == "notifications/initialized") {
    transfers_.flush(message.deadline);
    // For what belongs to no request. A server may refuse it.
    Exchange listening = exchange("GET");
    listening.on_event = [this](const Reply&, const Event& event) { inbox_.receive(event.data); };
    transfers_.start(std::move(listening));
  }
}

bool HttpTransport::abandon(RequestId id, bool is_modern) {
  transfers_.abort(id);
  return !is_modern;  // there, closing the stream is the cancellation
}

Exchange HttpTransport::exchange(const std::string& method, bool is_opening) {
  Headers headers = remote_.headers;
  headers["accept"] = "application/json, text/event-stream";
  const std::scoped_lock lock(mutex_);
  if (!is_opening && !revision_.empty()) {
    headers["mcp-protocol-version"] = revision_;
  }
  if (!is_opening && !session_.empty()) {
    headers[kSessionHeader] = session_;
  }
  return {method, remote_.url, std::move(headers)};
}

void HttpTransport::note_session(const Reply& reply) {
  if (const auto found = reply.headers.find(kSessionHeader); found != reply.headers.end()) {
    const std::scoped_lock lock(mutex_);
    session_ = found->second;
  }
}

void HttpTransport::finish(RequestId id, bool has_session, const Reply& reply) {
  // Any other status is about the caller, the session or a proxy, whatever the body says.
  const bool may_be_answer =
      reply.is_success() || reply.status == 400 || (reply.status == 404 && !has_session);
  if (id != 0 && may_be_answer && reply.failure.empty() &&
      reply.body.find("\"jsonrpc\"") != std::string::npos) {
    inbox_.receive(reply.body);
  }
  inbox_.fail(id, reply.lacks("an answer"));
}

}  // namespace mcp::client
