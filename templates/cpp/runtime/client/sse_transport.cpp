#include "sse_transport.hpp"

#include <utility>

#include "../net/urls.hpp"
#include "routing.hpp"

namespace mcp::client {

SseTransport::SseTransport(const Remote& remote, std::chrono::milliseconds timeout, Inbox& inbox)
    : remote_(checked(remote)), inbox_(inbox) {
  std::future<std::string> endpoint = announced_.get_future();
  Exchange stream{"GET", remote_.url, remote_.headers};
  stream.headers["accept"] = "text/event-stream";
  stream.on_event = [this](const Reply&, const Event& event) { take(event); };
  stream.on_end = [this](const Reply& reply) {
    fail(is_announced_ ? TransportError("the server ended its event stream")
                       : reply.lacks("an `endpoint` event"));
  };
  transfers_.start(std::move(stream));
  if (endpoint.wait_for(timeout) != std::future_status::ready) {
    throw TimeoutError("the server sent no `endpoint` event in time");
  }
  endpoint_ = endpoint.get();
}

void SseTransport::send(Outgoing message) {
  Exchange post{"POST", endpoint_, remote_.headers, std::move(message.text), message.id};
  post.headers["content-type"] = "application/json";
  post.deadline = message.deadline;
  post.on_end = [this, id = message.id](const Reply& reply) {
    if (!reply.is_success()) {
      inbox_.fail(id, reply.lacks("an acknowledgement"));
    }
  };
  transfers_.start(std::move(post));
  if (message.method == "notifications/initialized") {
    transfers_.flush(message.deadline);
  }
}

void SseTransport::take(const Event& event) {
  if (event.is_oversized) {
    inbox_.fail_all(TransportError(kOversized), false);
  } else if (event.name == "message") {
    inbox_.receive(event.data);
  } else if (event.name == "endpoint" && !is_announced_) {
    // The headers may hold a token.
    if (std::string url = resolve(remote_.url, event.data);
        !url.empty() && origin(url) == origin(remote_.url)) {
      is_announced_ = true;
      announced_.set_value(std::move(url));
    } else {
      fail(TransportError("the server's `endpoint` event names another origin"));
    }
  }
}

void SseTransport::fail(const TransportError& error) {
  inbox_.fail_all(error, true);
  if (!std::exchange(is_announced_, true)) {
    announced_.set_exception(std::make_exception_ptr(error));
  }
}

}  // namespace mcp::client
