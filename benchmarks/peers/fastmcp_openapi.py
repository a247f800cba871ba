"""FastMCP's server for the OpenAPI document that is given, with its defaults."""

import json
import os
import sys
from pathlib import Path

import httpx2
from fastmcp import FastMCP

client = httpx2.AsyncClient(base_url=os.environ["API_BASE_URL"])
FastMCP.from_openapi(json.loads(Path(sys.argv[1]).read_bytes()), client).run()
