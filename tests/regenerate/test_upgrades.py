"""Projects from earlier releases, with handlers and edits. The archives are never made again."""

import tarfile

from tests.support.connection import Connection, text_of
from tests.support.projects import ROOT, Project, contents

EDITS = {"python": b'"idna>=3,<4"', "cpp": b"OUR_OWN=1"}


def test_a_format_1_project_is_upgraded_and_works(tmp_path, language, api):
    with tarfile.open(ROOT / "tests" / "frozen" / f"format-1-{language}.tar.xz") as archive:
        archive.extractall(tmp_path)
    project = Project(tmp_path / "weather", "weather", language)
    layout, before = project.layout, contents(project.path)

    project.regenerate()

    after = contents(project.path)
    users = (layout.handlers, layout.lifespan, "mcp-scaffold.yaml", "spec/")
    assert all(after[path] == before[path] for path in before if path.startswith(users))
    assert after["README.md"].startswith(b"# Our weather server")
    assert EDITS[language] in after[layout.build_file]
    project.regenerate("--check")
    project.build()
    project.run_tests()
    project.lint()
    with Connection(project, BASE_URL=api.url, TOKEN="made-up") as server:
        assert "Oslo: cloudy" in text_of(server.call("get_forecast", {"city": "Oslo"}))
        assert not server.call("get_alerts", {"region": "north"})["isError"]
    assert [request.line for request in api.requests] == ["GET /alerts/north"]
