#pragma once

#include <map>
#include <string>

#include "generated/runtime/json.hpp"
#include "generated/runtime/text.hpp"

namespace conformance_mcp {

struct State {
  const std::string png = mcp::base64_decode(
                              "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAA"
                              "CklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==")
                              .value_or("");
  const std::string wav =
      mcp::base64_decode("UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACAgA==")
          .value_or("");
};

inline mcp::Json form(const std::map<std::string, std::string>& types) {
  mcp::Json schema;
  for (const auto& [name, type] : types) {
    schema["properties"][name]["type"] = type;
    schema["required"].push_back(name);
  }
  return schema;
}

}  // namespace conformance_mcp
