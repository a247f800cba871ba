from desk_mcp.generated import Context
from desk_mcp.generated.models import CompleteNotePathInput


def complete_note_path(args: CompleteNotePathInput, ctx: Context) -> list[str]:
    return [f"{args.shelf or ''}/{args.path}"] * 101
