from desk_mcp.generated import Context, NotFoundError
from desk_mcp.generated.models import ReadNoteInput


def read_note(args: ReadNoteInput, ctx: Context) -> str:
    if args.shelf == "none":
        raise NotFoundError
    if args.shelf == "broken":
        raise RuntimeError("private detail")
    return f"{args.shelf}|{args.path}"
