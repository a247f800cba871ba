"""The official conformance suite, against samples/conformance."""

import json

import pytest
import yaml

from tests.interop.outside import MODULES
from tests.support.projects import clean_environment, run
from tests.support.remote import Remote

SUITE = MODULES / "@modelcontextprotocol/conformance"


@pytest.mark.parametrize(("revision", "scenarios"), [("2025-11-25", 30), ("2026-07-28", 37)])
def test_every_required_scenario_passes(sample, revision, scenarios, tmp_path):
    required = yaml.safe_load((SUITE / f"requirements/{revision}.yaml").read_bytes())["server"]
    assert len(required) == scenarios
    with Remote(sample("conformance")) as server:
        flags = ("--url", f"{server.url}/mcp", "--requirements", revision, "--output-dir", tmp_path)
        run("node", SUITE / "dist/index.js", "server", *flags, env=clean_environment(), status=None)
    objections = {}
    for name in required:
        (report,) = tmp_path.glob(f"server-{name}-2*/checks.json")
        checks = json.loads(report.read_bytes())
        assert checks
        objections |= {
            (name, one["id"]): one.get("errorMessage")
            for one in checks
            if one["status"] in ("FAILURE", "WARNING")
        }
    assert objections == {}
