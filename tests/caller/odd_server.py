"""A server of the handshake era whose tools misbehave as their names say."""

import json
import os
import signal
import subprocess
import sys
import time

HABIT = sys.argv[1] if sys.argv[1:] else ""


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def text(said):
    return {"content": [{"type": "text", "text": said}]}


def call(name, arguments):
    match name:
        case "die":
            sys.exit("out of cheese")
        case "orphan":
            subprocess.Popen(["sleep", "600"])
            os._exit(3)
        case "stall":
            return None
        case "deaf":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            time.sleep(600)
        case "close_input":
            os.close(0)
            return text("closed")
        case "junk":
            sys.stdout.buffer.write(b"Starting up\n\xff\n[1]\n" + b"[" * 100_000 + b"\n")
            send(id="unknown", result={})
        case "loud":
            print("x" * 1_000_000, file=sys.stderr)
        case "huge":
            return text("x" * 17 * 2**20)
        case "ask":
            send(id="q", method=arguments["method"])
            return text(sys.stdin.readline())
        case "variables":
            return text(" ".join(os.environ))
        case "mirror":
            return {"content": [], "structuredContent": {"text": 5}}
        case "shapeless":
            return {}
    return text(f"{name} in {HABIT}" if HABIT else name)


def answer(method, params):
    if method == "initialize":
        return {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}}
    if method == "tools/call":
        return call(params["name"], params["arguments"])
    page = int(params.get("cursor", 0))
    following = {"nextCursor": str(min(page + 1, 2))} if page < 2 or HABIT == "endless" else {}
    return {"tools": [{"name": ("echo", "die", "a.b" * 30)[page], "inputSchema": {}}], **following}


def main():
    for line in sys.stdin:
        message = json.loads(line)
        method = message["method"]
        if method == "notifications/cancelled":
            print("cancelled", message["params"]["requestId"], file=sys.stderr, flush=True)
        elif method == "server/discover":
            if HABIT == "strict":
                sys.exit(1)
            if HABIT != "silent":
                send(id=message["id"], error={"code": -32601, "message": "Method not found"})
        elif "id" in message and (result := answer(method, message["params"])) is not None:
            reply = {"jsonrpc": "2.0", "id": message["id"], "result": result}
            print(json.dumps([1, reply] if result == text("batch") else reply), flush=True)
            if result == text("closed"):
                time.sleep(600)
    if HABIT == "talkative":
        print("x" * 1_000_000, "cleaned up", sep="\n", file=sys.stderr)


main()
