#pragma once

#include <curl/curl.h>

#include <memory>
#include <string>

namespace mcp {

using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

/// These pairs of name and value, and none that libcurl would add for a body.
template <typename Pairs>
HeaderList header_list(const Pairs& headers) {
  curl_slist* list = nullptr;
  for (const auto& [name, value] : headers) {
    const std::string line = std::string(name).append(value.empty() ? ";" : ": ").append(value);
    list = curl_slist_append(list, line.c_str());
  }
  // A name with nothing after it turns a header off.
  list = curl_slist_append(curl_slist_append(list, "Expect:"), "Content-Type:");
  return {list, curl_slist_free_all};
}

}  // namespace mcp
