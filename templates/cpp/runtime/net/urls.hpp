#pragma once

#include <string>

namespace mcp {

/// The URL that `reference` means at `base`, or nothing if it is not a usable one.
std::string resolve(const std::string& base, const std::string& reference);

/// The scheme, the host and any unusual port.
std::string origin(const std::string& url);

}  // namespace mcp
