import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.connection import eventually
from tests.support.ports import free_port, is_listening
from tests.support.projects import run

GITEA_SETTINGS = """
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[attachment]
ALLOWED_TYPES = */*
[cron.update_checker]
ENABLED = false
"""


@dataclass
class Gitea:
    url: str
    token: str
    user: str = "tester"


@pytest.fixture(scope="session")
def gitea():
    port = free_port()
    with tempfile.TemporaryDirectory() as home:
        # It refuses to run as root, and another user may not reach the checkout.
        user = "nobody" if os.geteuid() == 0 else None
        program = (shutil.copy(shutil.which("gitea"), home), "-w", home, "-c", f"{home}/app.ini")
        Path(home, "app.ini").write_text(GITEA_SETTINGS.format(port=port))
        for path in (home, f"{home}/app.ini") if user else ():
            shutil.chown(path, user)
        options = {"user": user, "cwd": home, "env": {"HOME": home, "PATH": os.defpath}}
        who = ("--username", Gitea.user)
        run(*program, "migrate", **options)
        account = ("--email", "tester@example.invalid", "--random-password")
        run(
            *program,
            "admin",
            "user",
            "create",
            *who,
            *account,
            "--must-change-password=false",
            **options,
        )
        grant = ("generate-access-token", "--scopes", "all", "--raw")
        token = run(*program, "admin", "user", *grant, *who, **options).split()[-1]
        with subprocess.Popen([*program, "web"], stdout=subprocess.DEVNULL, **options) as process:
            try:
                eventually(lambda: is_listening(port))
                yield Gitea(f"http://127.0.0.1:{port}", token)
            finally:
                process.kill()
