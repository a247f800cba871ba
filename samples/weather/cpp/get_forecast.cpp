#include "generated/tools/get_forecast.hpp"

namespace weather_mcp {

/// Forecast for a city.
GetForecastOutput get_forecast(const GetForecastInput& args, mcp::Context& ctx) {
  const auto found = ctx.state.climates.find(args.city);
  if (found == ctx.state.climates.end()) {
    throw mcp::ToolError(args.city + " is not known; list_cities names those that are.");
  }
  const Climate& climate = found->second;
  const bool in_fahrenheit = args.units == GetForecastInputUnits::kFahrenheit;
  GetForecastOutput forecast{.summary = args.city + ": " + climate.sky};
  for (int day = 0; day < args.days; ++day) {
    const double celsius = climate.high + day % 3;
    forecast.days.push_back({.day = day, .high = in_fahrenheit ? celsius * 9 / 5 + 32 : celsius});
  }
  return forecast;
}

}  // namespace weather_mcp
