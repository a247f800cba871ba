"""A small stdio server with the one fault that its argument names."""

import json
import os
import subprocess
import sys
import time

FAULT = sys.argv[1]
SCHEMAS = {
    "root-alternatives": {"type": "object", "oneOf": [{}]},
    "bare-array": {"type": "object", "properties": {"a": {"type": "array"}}},
    "argument-name": {"type": "object", "properties": {"page[size]": {}}},
    "not-an-object": {"type": "string"},
}


def tool(name="a"):
    key = "input_schema" if FAULT == "misspelt" else "inputSchema"
    return {"name": name, key: SCHEMAS.get(FAULT, {"type": "object"})}


def result_of(request):
    if request["method"] == "initialize":
        return {
            "protocolVersion": "2023-01-01" if FAULT == "no-revision" else "2025-06-18",
            "capabilities": {"tools": {}} | ({"prompts": {}} if FAULT == "missing-method" else {}),
            "serverInfo": {"name": "broken", "version": "1"},
        }
    if request["method"] == "tools/call":
        sys.exit("a tool was called")
    if request["method"] != "tools/list":
        return None
    if FAULT == "endless-pages" or (FAULT == "pages" and "cursor" not in request["params"]):
        return {"tools": [], "nextCursor": "more"}
    lists = {
        "many": [tool(f"t{number}") for number in range(129)],
        "twins": [tool(), tool()],
        "tool-name": [tool("a b")],
        "long-name": [tool("a" * 60)],
        "malformed": "none",
    }
    return {"tools": lists.get(FAULT, [tool()])}


def start():
    if FAULT == "early-exit":
        sys.exit("more\n" * 30 + f"cannot log in with {os.environ.get('API_TOKEN')}")
    if FAULT == "port-in-use":
        sys.exit("OSError: [Errno 98] Address already in use")
    if FAULT == "banner":
        print("Welcome!")
    if FAULT == "no-line-break":
        print("Welcome!", end="")
    if FAULT == "slow-start":
        time.sleep(5.1)
    if FAULT == "silent-family":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        print(os.getpid(), child.pid, file=sys.stderr, flush=True)
        time.sleep(600)
    while FAULT == "flood":
        print("noise")


start()
for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request and FAULT != "answered-notification":
        continue
    result = result_of(request)
    reply = {"result": result} if result else {"error": {"code": -32601, "message": "No."}}
    reply_id = str(request["id"]) if FAULT == "wrong-id" else request.get("id")
    indent = 2 if FAULT == "multiline" else None
    print(json.dumps({"jsonrpc": "2.0", "id": reply_id, **reply}, indent=indent), flush=True)
