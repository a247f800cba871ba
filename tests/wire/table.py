"""The table of cases. Expected values are model-labelled, from OpenAPI and RFC 6570."""

from pathlib import Path

import yaml

FILES = {
    path.stem: yaml.safe_load(path.read_bytes())
    for path in sorted(Path(__file__).with_name("cases").glob("*.yaml"))
}
CASES = {
    f"{topic}: {name}": {"dialect": "swagger" if "swagger" in file else "openapi"} | case
    for topic, file in FILES.items()
    for name, case in file["cases"].items()
}
