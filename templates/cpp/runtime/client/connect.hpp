#pragma once

#include <memory>

#include "client.hpp"
#include "settings.hpp"

namespace mcp::client {

/// Destroying the client ends the session, and stops a child. No call may be running then.
std::unique_ptr<Client> connect(const Address& address, const Options& options = {});

}  // namespace mcp::client
