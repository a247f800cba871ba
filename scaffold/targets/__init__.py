"""One target for each language: it settles identifiers, types and escaping before rendering."""

from scaffold.model import Language, Names
from scaffold.targets.cpp import CppTarget
from scaffold.targets.python import PythonTarget
from scaffold.targets.target import Target

_TARGETS: dict[Language, type[Target]] = {"python": PythonTarget, "cpp": CppTarget}


def target_for(language: Language, names: Names) -> Target:
    return _TARGETS[language](names)
