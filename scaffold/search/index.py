from scaffold.model import JsonObject, Tool


def build_index(tools: list[Tool]) -> JsonObject:
    return {}
