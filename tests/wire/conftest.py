"""Each file in cases/ holds a part of one API description, and the cases that exercise it."""

import json
from contextlib import ExitStack

import pytest

from tests.support.api import Api
from tests.support.connection import Connection
from tests.support.projects import Project
from tests.wire.table import FILES

DOCUMENTS = {
    "openapi": {"openapi": "3.2.0", "components": {}},
    "swagger": {"swagger": "2.0"},
}


def assemble(dialect):
    document = DOCUMENTS[dialect] | {"info": {"title": "Wire", "version": "1"}, "paths": {}}
    for file in FILES.values():
        for section, members in file.get(dialect, {}).items():
            document[section] = document.get(section, {}) | members
    return document


@pytest.fixture(scope="session")
def wire_project(built):
    def get(dialect, language):
        def make(parent):
            (parent / "api.json").write_text(json.dumps(assemble(dialect)))
            project = Project.create(parent, dialect, language, "--spec", parent / "api.json")
            for file in FILES.values():
                if dialect in file and "project" in file:
                    with (project.path / "mcp-scaffold.yaml").open("a") as settings:
                        settings.write(file["project"])
            project.regenerate()
            return project

        return built(dialect, language, make)

    return get


@pytest.fixture(scope="session")
def origins():
    with Api() as home, Api() as other:
        yield home, other


@pytest.fixture(scope="session")
def connect(wire_project, origins):
    """Servers are kept by their settings, as Python's takes a second to start."""
    connections = {}
    with ExitStack() as stack:

        def get(language, dialect="openapi", **settings):
            key = (language, dialect, *sorted(settings.items()))
            if key not in connections:
                settings = {"BASE_URL": origins[0].url} | settings
                project = wire_project(dialect, language)
                connections[key] = stack.enter_context(Connection(project, **settings))
            return connections[key]

        yield get
