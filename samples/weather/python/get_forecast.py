from weather_mcp.generated import Context, ToolError
from weather_mcp.generated.models import (
    GetForecastInput,
    GetForecastOutput,
    GetForecastOutputDaysItem,
)


async def get_forecast(args: GetForecastInput, ctx: Context) -> GetForecastOutput:
    """Forecast for a city."""
    climate = ctx.state.climates.get(args.city)
    if climate is None:
        raise ToolError(f"{args.city} is not known; list_cities names those that are.")
    days = []
    for day in range(args.days):
        celsius = climate.high + day % 3
        high = celsius * 9 / 5 + 32 if args.units == "fahrenheit" else celsius
        days.append(GetForecastOutputDaysItem(day=day, high=high))
    return GetForecastOutput(summary=f"{args.city}: {climate.sky}", days=days)
