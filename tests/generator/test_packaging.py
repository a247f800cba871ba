"""Every way of installing mcp-scaffold gives the same generator."""

import shutil
import sys

import pytest

from scaffold import __version__
from tests.support.projects import LANGUAGES, ROOT, Project, contents, run

SOURCES = ("scaffold", "templates", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*identity, "commit", "-m", "test")):
        run("git", *command, cwd=folder)
    run(sys.executable, "-m", "build", "--no-isolation", "--sdist", "--wheel", cwd=folder)
    return folder


@pytest.mark.parametrize("kind", ["*.whl", "*.tar.gz", "git"])
def test_install_and_generate(checkout, tmp_path, kind):
    source = f"git+{checkout.as_uri()}" if kind == "git" else next(checkout.glob(f"dist/{kind}"))
    site = tmp_path / "site"
    flags = ("--no-deps", "--no-index", "--no-build-isolation", "--target", site)
    run(sys.executable, "-m", "pip", "install", *flags, source)
    for language in LANGUAGES:
        out = tmp_path / language
        command = (site / "bin/mcp-scaffold", "new", "x", "--lang", language, "--out", out)
        run(*command, cwd=tmp_path, env={"PYTHONPATH": str(site)})
        assert contents(out) == contents(
            Project.create(tmp_path / f"{language}2", "x", language).path
        )


def test_help_imports_no_generator_library():
    said = run(sys.executable, "-X", "importtime", "-m", "scaffold", "--help")
    imported = {line.rpartition("|")[2].strip() for line in said.splitlines()}
    assert "typer" in imported and "regenerate" in said
    assert not imported & {"copier", "jinja2", "datamodel_code_generator", "yaml", "jsonschema_rs"}


def test_version():
    assert run(sys.executable, "-m", "scaffold", "--version") == f"mcp-scaffold {__version__}\n"
