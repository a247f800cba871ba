"""Large documents: generating, building and starting their servers."""

import os
import shutil
import subprocess
from time import perf_counter

from benchmarks import subjects
from benchmarks.load import OnStdio
from benchmarks.report import medians, table
from benchmarks.subjects import (
    BUILD,
    GITHUB,
    OURS,
    WORK,
    document,
    environment,
    from_spec,
    ours,
    project,
)
from tests.support.connection import megabytes
from tests.support.projects import run

SCRATCH = WORK / "scratch"


def cost(command, **options):
    """Seconds, and peak megabytes."""
    shutil.rmtree(SCRATCH, ignore_errors=True)
    started, quiet = perf_counter(), {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    # A child's peak starts at its parent's size, so a small program stands between.
    timed = ["time", "--format=%M", f"--output={WORK / 'peak'}", *map(str, command)]
    subprocess.run(timed, check=True, **quiet, **options)
    return perf_counter() - started, int((WORK / "peak").read_text()) / 1024


def listing(command):
    with OnStdio(command, environment()) as server:
        return *server.list_tools(), megabytes(server.process)


def generate(targets):
    commands = {
        title: subjects.generating(language, SCRATCH, *from_spec(GITHUB))
        for language, title in OURS.items()
    }
    theirs = [subjects.NPM_GENERATOR, "-i", GITHUB, "-o", SCRATCH, "-b", subjects.NOWHERE]
    rows = medians(commands | {"openapi-mcp-generator": theirs}, cost)
    table(["Generating GitHub's server", "Seconds", "Peak MB"], rows)
    slower = max(rows[title][0] for title in OURS.values())
    targets.at_most(
        "Generating / openapi-mcp-generator", slower / rows["openapi-mcp-generator"][0], 1.5
    )


def build(targets):
    rows = {}
    for title, spec in (("One operation", document(1)), ("GitHub", GITHUB)):
        rows[title] = cost(BUILD, cwd=project("cpp", f"clean-{spec.stem}", *from_spec(spec)).path)
    table(["A clean C++ build", "Seconds", "Peak MB"], rows)
    targets.at_most(
        "C++ build: GitHub / one operation", rows["GitHub"][0] / rows["One operation"][0], 1.2
    )

    ours("cpp", "echo")
    folder = project("cpp", "echo").path
    os.utime(folder / "src" / "handlers" / "echo_upper.cpp")
    targets.at_most(
        "Files rebuilt for a handler's edit", run(*BUILD, cwd=folder).count("Building CXX"), 1
    )


def start(targets):
    servers = {
        title: ours(language, f"clean-{GITHUB.stem}", *from_spec(GITHUB))
        for language, title in OURS.items()
    }
    rows = medians(servers | {"FastMCP": subjects.peer("fastmcp_openapi.py", GITHUB)}, listing)
    table(["GitHub's server", "Tools", "Start to full list, s", "Peak MB"], rows)
    _, seconds, peak = rows[OURS["python"]]
    targets.at_least("FastMCP's start to GitHub's list / Python", rows["FastMCP"][1] / seconds, 7)
    targets.at_most("Python's MB with GitHub's list", peak, 120)


def scale(_):
    def measure(operations):
        flags = from_spec(document(operations))
        listed, *serving = listing(ours("python", f"scale-{operations}", *flags))
        assert listed == operations
        return *cost(subjects.generating("python", SCRATCH, *flags)), *serving

    heads = ["Operations", "Generating, s", "Peak MB", "Python's start to full list, s", "Peak MB"]
    table(heads, medians({count: count for count in (100, 1000, 10_000)}, measure))
