from weather_mcp.generated import Content, Context
from weather_mcp.generated.models import ListCitiesInput


async def list_cities(args: ListCitiesInput, ctx: Context) -> Content:
    """The cities that have a forecast."""
    return "\n".join(sorted(ctx.state.climates))
