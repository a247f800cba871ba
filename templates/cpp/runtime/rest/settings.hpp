// The API's settings, from the catalogue and the environment.
#pragma once

#include <string>

#include "../json.hpp"

namespace mcp::rest {

struct Settings {
  explicit Settings(const Json& api);

  std::string prefix;
  std::string user_agent;
  std::string base_url_override;
  std::string default_base_url;
  double timeout;
  int retries;
  std::size_t max_result_chars;
  std::string ca_bundle;
  std::string files_dir;
  const Json& media_types;
};

/// Empty when unset, as clients pass an unset variable on as an empty one.
std::string variable(const std::string& name);

}  // namespace mcp::rest
