// The headers of a request. From 2026-07-28, some repeat its body, for proxies to route by.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "settings.hpp"

namespace mcp::client {

/// By header: where its value stands in a tool's arguments.
using MirroredArguments = std::map<std::string, Json::json_pointer>;

/// From the schema's `x-mcp-header` marks. Nothing if they are not valid.
std::optional<MirroredArguments> mirrored_arguments(const Json& schema);

Headers routing_headers(const std::string& method, const Json& params,
                        const MirroredArguments& mirrored);

/// Throws unless the URL is HTTP, and each header stays one header.
Remote checked(const Remote& remote);

}  // namespace mcp::client
