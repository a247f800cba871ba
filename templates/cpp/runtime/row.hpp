// The catalogue as it is compiled in. It needs no JSON header, so a spec edit rebuilds quickly.
#pragma once

#include <cstdint>

namespace mcp {

enum class Part : std::uint8_t { kServer,
                                 kApi,
                                 kTool,
                                 kOperation };

/// JSON text. What is too long for one literal goes on in the next row, under the same name.
struct Row {
  Part part;
  const char* name;
  const char* json;
};

}  // namespace mcp
