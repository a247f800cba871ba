"""The command line, and the order of start-up."""

import argparse
import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any, TypeAlias

from .context import SettingError
from .server import create_server
from .stdio import serve
from .streams import Streams
from .toolbox import Toolbox
from .values import JsonObject

OpenToolbox: TypeAlias = Callable[[JsonObject], AbstractAsyncContextManager[Toolbox[Any]]]


def run(command: str, catalogue_file: Path, load: Callable[[], OpenToolbox]) -> None:
    """`load` imports the handlers, once nothing that they print can reach stdout."""
    catalogue = json.loads(catalogue_file.read_bytes())
    parser = argparse.ArgumentParser(prog=command, description="An MCP server.")
    parser.add_argument("--transport", choices=["stdio"], default="stdio")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if parser.parse_args().version:
        print(catalogue["server"]["version"])
        return

    streams = Streams()
    logging.basicConfig(level=logging.INFO, format="%(levelname)s: %(message)s")
    try:
        asyncio.run(_serve(load()(catalogue), streams))
    except SettingError as error:
        parser.exit(2, f"{command}: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130)


async def _serve(opened: AbstractAsyncContextManager[Toolbox[Any]], streams: Streams) -> None:
    async with opened as toolbox:
        await serve(create_server(toolbox), streams)
