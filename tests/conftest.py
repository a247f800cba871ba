import fcntl
import json
import os
import subprocess
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support.api import Api  # noqa: E402
from tests.support.projects import LANGUAGES, ROOT, SAMPLES, Project, run  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a project once for all of pytest's processes. `make` takes the parent folder."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def build(name, language, make):
        parent = root / f"{name}-{language}"
        parent.mkdir(exist_ok=True)
        with (parent / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (parent / "done").exists():
                assert not (parent / name).exists(), "an earlier test failed to build this project"
                make(parent).build()
                (parent / "done").touch()
        return Project(parent / name, name, language)

    return build


@pytest.fixture
def api():
    with Api() as running:
        yield running


@pytest.fixture(scope="session")
def sample(built, language):
    return lambda name: built(
        name, language, partial(Project.from_folder, SAMPLES / name, language)
    )


@pytest.fixture(scope="session")
def lab_in(built):
    """The project of tests/server/lab, in either language."""
    folder = ROOT / "tests" / "server" / "lab"
    return lambda language: built("lab", language, partial(Project.from_folder, folder, language))


@pytest.fixture(scope="session")
def lab(lab_in, language):
    return lab_in(language)


@pytest.fixture(scope="session")
def cpp_validator(lab_in, tmp_path_factory):
    """Takes a schema and a value, and returns what the C++ runtime says is wrong."""
    project, program = lab_in("cpp").path, tmp_path_factory.mktemp("validator") / "validate"
    libraries = [project / "build" / f"libmcp_{name}.a" for name in ("patterns", "runtime")]
    source, headers = ROOT / "tests/support/validate.cpp", project / "src/generated/runtime"
    run("c++", "-std=c++20", "-I", headers, source, *libraries, "-lpcre2-8", "-o", program)
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def validate(schema, value):
            process.stdin.write(json.dumps([schema, value]).encode() + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield validate
