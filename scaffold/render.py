"""Renders a server into files, in a staging folder. Nothing here touches a project."""

import os
import shutil
import tempfile
from dataclasses import asdict
from functools import partial
from pathlib import Path

from scaffold import house
from scaffold.clients.dialects import CLIENTS, Local
from scaffold.common.cases import write_cases
from scaffold.common.reference import write_reference
from scaffold.diagnostics import Findings
from scaffold.files import File, Owner, one_entry_a_line
from scaffold.model import JsonObject, Server
from scaffold.settings import variables
from scaffold.spec.project_file import SCHEMA_PATH, ProjectFile
from scaffold.spec.structure import SCHEMA_FILE
from scaffold.targets import target_for
from scaffold.targets.target import Layout, Target

_PACKAGE = Path(__file__).parent
# Inside the package once installed, and beside it in a checkout.
_TEMPLATES = next(filter(Path.is_dir, (_PACKAGE / "templates", _PACKAGE.parent / "templates")))
_GENERATED = ("tests/generated/", "TOOLS.md", "clients/", ".env.example", ".mcp-scaffold/")


def render(
    project: ProjectFile, server: Server, trust: bool, findings: Findings
) -> dict[str, File]:
    """`trust` lets a house template run its own code."""
    from copier import Settings, run_copy  # noqa: PLC0415 - slow, and `inspect` needs none

    target = target_for(project.language, server.names)
    view, public = target.view(server), _public_variables(project, server, target)
    private = {
        "layout": asdict(target.layout),
        "is_starter": project.is_starter,
        "prefix": server.names.variable(""),
        "has_oauth": server.access.has_oauth,
        "clients": [
            {
                "key": one.key,
                "title": one.title,
                "snippet": one.snippet,
                "passes_variables": one.passes_variables,
            }
            for one in CLIENTS.values()
        ],
    }
    with tempfile.TemporaryDirectory(prefix="mcp-scaffold-") as scratch:
        staging = Path(scratch, "project", project.name)
        for layer in ("common", project.language):
            run_copy(
                str(_TEMPLATES),
                staging,
                {"layer": layer, **public, **private, **view.variables},
                exclude=view.unused_templates,
                settings=Settings(),
                defaults=True,
                quiet=True,
            )
        runtime = _TEMPLATES / project.language / "runtime"
        shutil.copytree(
            runtime,
            staging / target.layout.generated / "runtime",
            ignore=partial(_unused, runtime, view.unused_runtime),
            copy_function=shutil.copyfile,
        )
        for path, text in (view.files | _data_files(server, target)).items():
            (staging / path).parent.mkdir(parents=True, exist_ok=True)
            (staging / path).write_bytes(text.encode())
        if project.template:
            house.lay_over(staging, project, public, trust, findings)
        return _collect(staging, target.layout)


def _unused(runtime: Path, parts: list[str], folder: str, names: list[str]) -> list[str]:
    unused = [runtime / part for part in parts]
    return [
        one for one in names if one == "__pycache__" or Path(folder, one).with_suffix("") in unused
    ]


def _public_variables(project: ProjectFile, server: Server, target: Target) -> JsonObject:
    """What every template receives. House templates rely on these: see docs/templates.md."""
    return {
        "name": server.names.project,
        "lang": project.language,
        "package": server.names.package,
        "command": server.names.command,
        "version": server.version,
        "description": server.description,
        "has_api": bool(server.operations),
        "tools": [
            {
                "name": tool.name,
                "description": tool.description,
                "route": tool.operation.route if tool.operation else "",
                "handler": target.handler_path(tool.name) if tool.has_handler else "",
            }
            for tool in server.tools
        ],
        "variables": [asdict(variable) for variable in variables(server)],
    }


def _data_files(server: Server, target: Target) -> dict[str, str]:
    needed = [variable.name for variable in variables(server) if variable.is_needed]
    launch = Local(f"/absolute/path/to/this/project/{target.layout.executable}", needed)
    return {
        "TOOLS.md": write_reference(server, target.handler_path),
        "tests/generated/cases.json": one_entry_a_line(write_cases(server)),
        SCHEMA_PATH: SCHEMA_FILE.read_text(encoding="utf-8"),
        **{
            f"clients/{client.snippet}": client.text(server.names.project, client.entry(launch))
            for client in CLIENTS.values()
        },
    }


def _collect(staging: Path, layout: Layout) -> dict[str, File]:
    def owner(path: str) -> Owner:
        if path.startswith((layout.generated, *_GENERATED)):
            return Owner.GENERATOR
        return Owner.USER if path.startswith((layout.handlers, layout.lifespan)) else Owner.SHARED

    found = {one.relative_to(staging).as_posix(): one for one in staging.rglob("*")}
    return {
        path: File(one.read_bytes(), owner(path), os.name != "nt" and os.access(one, os.X_OK))
        for path, one in sorted(found.items())
        if one.is_file()
    }
