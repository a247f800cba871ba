from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestElicitationSep1034DefaultsInput


async def test_elicitation_sep1034_defaults(
    args: TestElicitationSep1034DefaultsInput, ctx: Context
) -> Content:
    fields = {
        "name": {"type": "string", "default": "John Doe"},
        "age": {"type": "integer", "default": 30},
        "score": {"type": "number", "default": 95.5},
        "status": {
            "type": "string",
            "enum": ["active", "inactive", "pending"],
            "default": "active",
        },
        "verified": {"type": "boolean", "default": True},
    }
    answer = await ctx.ask(Question.user("form", "Fill this in.", {"properties": fields}))
    return f"Elicitation completed: {answer.result}"
