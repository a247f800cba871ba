"""Calls per second, start and memory."""

import sys

from benchmarks.load import Cat, OnHttp, OnStdio, Process
from benchmarks.report import medians, table
from benchmarks.subjects import OURS, document, environment, from_spec, npm_generated, ours, peer
from tests.support.connection import eventually, megabytes
from tests.support.ports import free_port, is_listening
from tests.support.projects import ROOT

CPP, PYTHON = OURS["cpp"], OURS["python"]
PIPELINED, CONCURRENT = 256, 16


def echo_servers(*flags):
    return {title: [*ours(language, "echo"), *flags] for language, title in OURS.items()} | {
        "TypeScript SDK": peer("typescript_sdk.mjs"),
        "Python SDK": peer("python_sdk.py"),
        "FastMCP": peer("fastmcp_echo.py"),
    }


def stdio(targets):
    def measure(command):
        with OnStdio(command, environment()) if command else Cat() as server:
            rates = [server.measure("echo_upper", depth).rate for depth in (PIPELINED, 1)]
            return [*rates, server.start_ms, megabytes(server.process)] if command else rates

    rows = medians(echo_servers() | {"`cat`": None}, measure)
    table(["Echo over stdio", "Pipelined, calls/s", "One at a time", "Start, ms", "Peak MB"], rows)
    cpp, python, typescript = rows[CPP], rows[PYTHON], rows["TypeScript SDK"]
    targets.at_least("C++ pipelined / TypeScript SDK", cpp[0] / typescript[0], 3)
    targets.at_least("C++ one at a time / `cat`", cpp[1] / rows["`cat`"][1], 0.7)
    targets.at_least("TypeScript SDK's start / C++", typescript[2] / cpp[2], 20)
    targets.at_least("TypeScript SDK's memory / C++", typescript[3] / cpp[3], 8)
    for name, bound in (("Python SDK", 1), ("FastMCP", 1.5)):
        worse = min(python[column] / rows[name][column] for column in (0, 1))
        targets.at_least(f"Python echo / {name}, the worse of both ways", worse, bound)


def http(targets):
    servers = echo_servers("--transport", "http", "--port")
    _concurrently(
        "Echo over HTTP", servers, lambda one: OnHttp(one, environment()), "echo_upper", targets
    )


def rest(targets):
    spec, port = document(1), free_port()
    servers = {
        title: ours(language, "one", *from_spec(spec)) for language, title in OURS.items()
    } | {
        "TypeScript SDK, with `fetch`": peer("typescript_sdk.mjs"),
        "openapi-mcp-generator": npm_generated(spec),
        "FastMCP": peer("fastmcp_openapi.py", spec),
    }
    with Process([sys.executable, ROOT / "benchmarks" / "api.py", port], {}):
        eventually(lambda: is_listening(port))
        settings = environment(f"http://127.0.0.1:{port}")
        _concurrently(
            "A REST tool", servers, lambda one: OnStdio(one, settings), "get_item", targets
        )


def _concurrently(title, servers, start, tool, targets):
    def measure(command):
        with start(command) as server:
            timing = server.measure(tool, CONCURRENT)
            return timing.rate, timing.p99_ms

    rows = medians(servers, measure)
    table([title, "Calls/s", "p99, ms"], rows)
    fastest = max(rate for name, (rate, _) in rows.items() if name not in OURS.values())
    targets.at_least(f"{title}: C++ / the fastest peer", rows[CPP][0] / fastest, 3)


def endurance(_):
    rows = {}
    for language, calls in (("cpp", 1_000_000), ("python", 100_000)):
        with OnStdio(ours(language, "echo"), environment()) as server:
            sizes = []
            for _ in range(10):
                server.call("echo_upper", PIPELINED, calls // 10)
                sizes.append(megabytes(server.process, "VmRSS"))
        rows[OURS[language]] = [calls, sizes[0], sizes[4], sizes[9]]
    table(["Memory over time", "Calls", "MB after a tenth", "After half", "At the end"], rows)
