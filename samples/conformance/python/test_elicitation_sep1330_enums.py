from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestElicitationSep1330EnumsInput


async def test_elicitation_sep1330_enums(
    args: TestElicitationSep1330EnumsInput, ctx: Context
) -> Content:
    fields = {
        "untitledSingle": {"type": "string", "enum": ["option1", "option2", "option3"]},
        "titledSingle": {
            "type": "string",
            "oneOf": [{"const": "value1", "title": "One"}, {"const": "value2", "title": "Two"}],
        },
        "legacyEnum": {"type": "string", "enum": ["opt1", "opt2"], "enumNames": ["One", "Two"]},
        "untitledMulti": {
            "type": "array",
            "items": {"type": "string", "enum": ["option1", "option2", "option3"]},
        },
        "titledMulti": {
            "type": "array",
            "items": {
                "anyOf": [{"const": "value1", "title": "One"}, {"const": "value2", "title": "Two"}]
            },
        },
    }
    answer = await ctx.ask(Question.user("form", "Fill this in.", {"properties": fields}))
    return f"Elicitation completed: {answer.result}"
