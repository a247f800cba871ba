// Chooses credentials that meet an operation's security, from the environment.
#pragma once

#include <string>

#include "grants.hpp"
#include "oauth.hpp"

namespace mcp::rest {

struct Credentials {
  const Json& schemes;
  Tokens& tokens;

  /// Fills `secrets` from the first alternative whose variables are all set.
  void grant(const Json& operation, const std::string& base_url, Secrets& secrets,
             const Deadline& deadline) const;
};

}  // namespace mcp::rest
