"""Serves the catalogue's tools. The same in every generated server."""

import gc

# The SDK builds hundreds of classes that last, and searching them for garbage would be a fifth of
# the start.
if gc.isenabled():
    gc.disable()
    try:
        import mcp.server  # noqa: F401
    finally:
        gc.freeze()
        gc.enable()
