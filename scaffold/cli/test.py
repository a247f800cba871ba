"""`test`: builds a project, runs its tests, and talks to the built server."""

from pathlib import Path

from scaffold.cli.built import Built
from scaffold.cli.output import count, note, say


def build_and_test(path: Path) -> None:
    built = Built(path)
    built.build(is_quiet=False)
    step = built.target.test_step(built.folder.path)
    note(step.purpose)
    built.run(step)
    note("Starting the server")
    with built.session() as session:
        tools = session.list_all("tools") if "tools" in session.initialize()["capabilities"] else []
    say(f"No test failed, and the built server lists {count(len(tools), 'tool')}.")
