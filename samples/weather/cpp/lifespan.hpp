#pragma once

#include <map>
#include <string>

namespace weather_mcp {

struct Climate {
  std::string sky;
  double high;
};

struct State {
  const std::map<std::string, Climate> climates{{"Lima", {"sunny", 25}}, {"Oslo", {"cloudy", 8}}};
};

}  // namespace weather_mcp
