import pytest

from tests.support.projects import SAMPLES


@pytest.fixture(scope="session")
def library(built_from):
    """In C++, where a build that has nothing to do installs nothing."""
    return built_from(SAMPLES / "library", "cpp")
