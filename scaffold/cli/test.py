"""`test`: builds a project, runs its tests, and talks to the built server."""

import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from scaffold import smoke
from scaffold.cli.output import count, note, say
from scaffold.diagnostics import Diagnostic, ExplainedError, Findings, RefusalError, bad_input
from scaffold.model import Names
from scaffold.project import generate, snapshot
from scaffold.project.folder import Folder
from scaffold.project.manifest import read_manifest
from scaffold.spec import project_file
from scaffold.targets import target_for
from scaffold.targets.target import Step


def build_and_test(path: Path) -> None:
    project, folder, findings = project_file.read_project_file(path), Folder(path), Findings()
    project_file.check(project, findings)
    findings.raise_errors()
    target = target_for(project.language, Names(project.name))
    if folder.read(target.layout.build_file) is None:
        missing = folder.display(target.layout.build_file)
        raise bad_input(f"there is no {missing}", "Restore it, or run `mcp-scaffold regenerate`.")

    for step in target.build_steps(folder.path):
        _run(step, folder, is_result=False)
    _run(target.test_step(folder.path), folder, is_result=True)
    note("Starting the server")
    tools = smoke.list_tools(target.server_command(folder.path), folder.path)
    say(f"No test failed, and the built server lists {count(len(tools), 'tool')}.")
    if _tools_have_changed(project, folder):
        note("The spec has changed since this was generated: run `mcp-scaffold regenerate`.")


def _run(step: Step, folder: Folder, is_result: bool) -> None:
    note(step.purpose)
    try:
        output = None if is_result else sys.stderr
        run = subprocess.run(step.command, cwd=folder.path, stdout=output, check=False)
    except FileNotFoundError:
        raise bad_input(
            f"{step.command[0]} is not installed", "Install it, and try again."
        ) from None
    if run.returncode:
        remedy = f"Its output is above. It ran in {folder.display('')}: {shlex.join(step.command)}"
        raise RefusalError(Diagnostic(f"this step failed: {step.purpose}", remedy))


def _tools_have_changed(project: project_file.ProjectFile, folder: Folder) -> bool:
    # A project builds without its spec, so a missing one is no reason to fail here.
    with suppress(ExplainedError):
        manifest = read_manifest(folder)
        if isinstance(project.spec, str) and project.spec not in manifest.downloads:
            return True
        server = generate.read(project, manifest, generate.Options(), Findings()).server
        return snapshot.take(server) != snapshot.read(folder)
    return False
