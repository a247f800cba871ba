import shutil
from functools import cache

import pytest

from tests.support.projects import Project


@pytest.fixture(scope="session")
def starter_in(tmp_path_factory):
    return cache(lambda language: Project.create(tmp_path_factory.mktemp("new"), "app", language))


@pytest.fixture
def copy_of(starter_in, tmp_path):
    def copy(language, folder="app"):
        shutil.copytree(starter_in(language).path, tmp_path / folder)
        return Project(tmp_path / folder, "app", language)

    return copy


@pytest.fixture
def project(copy_of):
    """For what no language changes. C++ is the quicker to render."""
    return copy_of("cpp")


@pytest.fixture
def house(tmp_path):
    """Gives a project a house template, whose files can then change like an upgrade's."""

    def lay(project, **files):
        for name, text in files.items():
            (tmp_path / "house").mkdir(exist_ok=True)
            (tmp_path / "house" / name).write_text(text)
        settings = project.path / "mcp-scaffold.yaml"
        if "template:" not in settings.read_text():
            settings.write_text(f"template: ../house\n{settings.read_text()}")

    return lay
