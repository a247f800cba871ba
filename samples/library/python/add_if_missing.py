from library_mcp.generated import Context
from library_mcp.generated.models import AddIfMissingInput, AddIfMissingOutput


async def add_if_missing(args: AddIfMissingInput, ctx: Context) -> AddIfMissingOutput:
    """Add a book, unless the library has it already."""
    for book in (await ctx.call("list_books", {"author": args.author})).json():
        if book["title"] == args.title:
            return AddIfMissingOutput(id=book["id"], added=False)
    return AddIfMissingOutput(id=(await ctx.call("add_book", args)).json()["id"], added=True)
