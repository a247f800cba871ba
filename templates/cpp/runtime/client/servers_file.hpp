// The `mcpServers` file that most clients share.
#pragma once

#include <filesystem>

#include "settings.hpp"

namespace mcp::client {

/// The enabled entries by name. Throws `SettingError` if the file cannot be used.
Json read_servers_file(const std::filesystem::path& path);

/// Expands `${NAME}`, `${env:NAME}` and `${NAME:-default}`. Throws `SettingError`.
Address address_of(const Json& entry);

}  // namespace mcp::client
