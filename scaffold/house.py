"""Lays a team's own copier template over the rendered project."""

import shutil
import tempfile
from pathlib import Path

from scaffold.diagnostics import Findings, Position, bad_input
from scaffold.model import JsonObject
from scaffold.spec.library import display_path
from scaffold.spec.project_file import FILE_NAME, ProjectFile

_HEADER_FILE = "FILE_HEADER"
_COMMENT_MARKS = {".py": "#", ".hpp": "//", ".cpp": "//"}


def lay_over(
    staging: Path, project: ProjectFile, variables: JsonObject, trust: bool, findings: Findings
) -> None:
    from copier import Settings, run_copy  # noqa: PLC0415 - slow
    from copier.errors import UnsafeTemplateError  # noqa: PLC0415

    template = project.template or Path()
    place = project.root["template"] if project.is_saved else Position(display_path(template))
    if not template.is_dir():
        raise bad_input(
            f"there is no template in {display_path(template)}", "Correct the path.", place
        )
    try:
        with tempfile.TemporaryDirectory(prefix="mcp-scaffold-") as scratch:
            # Given a repository, copier would take its latest tag, not the files as they stand.
            copy = Path(scratch, "template")
            shutil.copytree(template, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
            worker = run_copy(
                str(copy),
                staging,
                (project.root["template_answers"].value or {}) | variables,
                # Copier's answers name the scratch folder; ours are in the project file.
                exclude=["__pycache__", ".copier-answers.y*ml"],
                settings=Settings(),
                defaults=True,
                overwrite=True,
                quiet=True,
                unsafe=trust,
                skip_tasks=not trust,
            )
            has_tasks = bool(worker.template.tasks)
    except UnsafeTemplateError:
        remedy = "If you trust the template, pass --trust."
        raise bad_input(
            "the template loads Jinja extensions, which are code", remedy, place
        ) from None
    except Exception as error:  # a template's expressions can raise anything
        remedy = "Correct the template, or answer its question: `new --answer`, `template_answers`."
        raise bad_input(f"the template failed: {_reason(error)}", remedy, place) from None
    if has_tasks and not trust:
        findings.warn("the template's tasks were not run", "To run them, pass --trust.", place)
    if (staging / FILE_NAME).exists():
        raise bad_input(
            f"the template holds a {FILE_NAME}", "Remove it: that file is the user's.", place
        )
    shutil.rmtree(staging / ".git", ignore_errors=True)
    _add_header(staging)


def _reason(error: Exception) -> str:
    name, line = getattr(error, "name", None), getattr(error, "lineno", None)
    return f"{name}:{line}: {error}" if name and line else str(error) or type(error).__name__


def _add_header(staging: Path) -> None:
    header = staging / _HEADER_FILE
    if not header.is_file():
        return
    lines = header.read_text(encoding="utf-8-sig", errors="replace").strip().splitlines()
    header.unlink()
    for path in staging.rglob("*"):
        if (mark := _COMMENT_MARKS.get(path.suffix)) and path.is_file():
            comment = "".join(f"{mark} {line}".rstrip() + "\n" for line in lines)
            content = path.read_bytes()
            start = content.find(b"\n") + 1 if content.startswith(b"#!") else 0
            path.write_bytes(content[:start] + f"{comment}\n".encode() + content[start:])
