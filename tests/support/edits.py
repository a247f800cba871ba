"""What users do to a project between runs, and what can go wrong during one."""

import os
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from scaffold.project import apply


def append(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


def replace_in(path, old, new):
    content = path.read_bytes()
    assert old.encode() in content
    path.write_bytes(content.replace(old.encode(), new.encode()))


class Killed(BaseException):
    pass


@contextmanager
def failing_at(step, error=Killed):
    """Raises `error` in place of the write with that number. A kill also skips the clean-up."""
    steps = iter(range(step))

    def counted(function):
        def call(*arguments, **options):
            if next(steps, None) is None:
                raise error
            return function(*arguments, **options)

        return call

    def remove_tree(path, **options):
        if error is not Killed or steps.__length_hint__() == step:
            real_remove(path, **options)

    real_remove = apply.shutil.rmtree
    with (
        mock.patch.object(apply, "_commit", counted(apply._commit)),
        mock.patch.object(apply, "shutil", mock.Mock(wraps=apply.shutil, rmtree=remove_tree)),
    ):
        yield


def modification_times(folder):
    return {path: os.stat(path).st_mtime_ns for path in Path(folder).rglob("*") if path.is_file()}
