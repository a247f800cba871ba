"""`inspect`: the tools that a spec or a project yields."""

import json
import textwrap
from dataclasses import replace
from pathlib import Path

from scaffold.cli.output import count, progress, say, show_findings
from scaffold.diagnostics import Diagnostic, Findings, bad_input
from scaffold.model import JsonObject, Server
from scaffold.project import generate
from scaffold.project.folder import Folder
from scaffold.project.manifest import Manifest, read_manifest
from scaffold.spec.library import check_url
from scaffold.spec.project_file import FILE_NAME, Draft, read_project_file

_SUMMARY_WIDTH = 60


def show(draft: Draft, options: generate.Options, as_json: bool) -> None:
    source, findings = draft.spec, Findings()
    if draft.base_url:
        check_url(draft.base_url, None)
    if isinstance(source, Path) and (source.is_dir() or source.name == FILE_NAME):
        if draft.base_url or draft.allow_external_refs:
            raise bad_input("a project takes its settings from its own file", f"Edit {FILE_NAME}.")
        path = source if source.is_dir() else source.parent
        project, manifest = read_project_file(path), read_manifest(Folder(path))
    else:
        project, manifest = draft.for_folder(Path()), Manifest()
    with progress() as on_stage:
        server = generate.read(
            project, manifest, replace(options, on_stage=on_stage), findings
        ).server

    if as_json:
        skipped = [{"operation": one.operation, **_as_json(one.reason)} for one in findings.skipped]
        tools = [tool.definition() for tool in server.tools]
        warnings = [_as_json(warning) for warning in findings.warnings]
        print(json.dumps({"tools": tools, "skipped": skipped, "warnings": warnings}, indent=2))
    else:
        show_findings(findings, in_full=True)
        _show_table(server)
        tally = f"{count(len(server.tools), 'tool')}, {len(findings.skipped)} skipped"
        say(f"\n{tally}, {count(len(findings.warnings), 'warning')}.")


def _as_json(diagnostic: Diagnostic) -> JsonObject:
    position = diagnostic.place.position() if diagnostic.place else None
    return {
        "message": diagnostic.message,
        "remedy": diagnostic.remedy,
        "file": position.file if position else None,
        "line": position.line if position else None,
    }


def _show_table(server: Server) -> None:
    rows = [("TOOL", "CALLS", "DESCRIPTION")]
    for tool in server.tools:
        summary = textwrap.wrap(tool.description.partition("\n")[0], _SUMMARY_WIDTH) or [""]
        calls = tool.operation.route if tool.operation else "a handler"
        rows.append((tool.name, calls, summary[0] + " ..." * (len(summary) > 1)))
    first, second = (min(max(len(row[column]) for row in rows), 50) for column in (0, 1))
    for name, calls, text in rows:
        say(f"{name:{first}}  {calls:{second}}  {text}".rstrip())
