#include "settings.hpp"

#include <cstdlib>
#include <filesystem>

#include "../context.hpp"
#include "../numbers.hpp"
#include "../text.hpp"

namespace mcp::rest {
namespace {

std::string read_base_url(const std::string& name) {
  std::string url = variable(name);
  const std::vector<std::string> parts = split(ascii_lower(url), "/");
  const bool is_usable = parts.size() > 2 && (parts[0] == "http:" || parts[0] == "https:") &&
                         parts[1].empty() && !parts[2].empty() &&
                         parts[2].find('@') == std::string::npos &&
                         url.find_first_of("?# \t\r\n") == std::string::npos;
  if (!url.empty() && !is_usable) {
    throw SettingError(name + " must be an http(s) URL with no query or password");
  }
  return url.erase(url.find_last_not_of('/') + 1);
}

double read_number(const std::string& name, double otherwise, double least) {
  const std::string text = variable(name);
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (!text.empty() && (*end != '\0' || !(number >= least && number <= 1e9))) {
    throw SettingError(name + " must be a number from " + canonical(least) + " to 1000000000");
  }
  return text.empty() ? otherwise : number;
}

std::string read_existing_file(const std::string& name) {
  std::string path = variable(name);
  std::error_code ignored;
  if (!path.empty() && !std::filesystem::is_regular_file(path, ignored)) {
    throw SettingError(name + " names no file");
  }
  return path;
}

}  // namespace

Settings::Settings(const Json& api)
    : prefix(text_of(api, "variable_prefix")),
      user_agent(text_of(api, "user_agent")),
      base_url_override(read_base_url(prefix + "BASE_URL")),
      default_base_url(text_of(api, "base_url")),
      timeout(read_number(prefix + "TIMEOUT", 30, 0.001)),
      retries(static_cast<int>(read_number(prefix + "RETRIES", 2, 0))),
      max_result_chars(
          static_cast<std::size_t>(read_number(prefix + "MAX_RESULT_CHARS", 40'000, 1))),
      ca_bundle(read_existing_file(prefix + "CA_BUNDLE")),
      files_dir(variable(prefix + "FILES_DIR")),
      media_types(member(api, "media_types")) {}

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : trim(value);
}

}  // namespace mcp::rest
