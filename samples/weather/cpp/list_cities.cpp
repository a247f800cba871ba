#include "generated/tools/list_cities.hpp"

namespace weather_mcp {

/// The cities that have a forecast.
mcp::Content list_cities(const ListCitiesInput&, mcp::Context& ctx) {
  std::string names;
  for (const auto& [city, climate] : ctx.state.climates) {
    names.append(names.empty() ? "" : "\n").append(city);
  }
  return names;
}

}  // namespace weather_mcp
