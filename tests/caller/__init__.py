import sys
from pathlib import Path


def entry_for(project, **settings):
    program, *rest = project.command
    return {"command": program, "args": rest, "env": project.environment(**settings)}


def odd_server(*habit):
    return {
        "command": sys.executable,
        "args": [str(Path(__file__).with_name("odd_server.py")), *habit],
    }
