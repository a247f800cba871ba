"""`python -m benchmarks [PART]...`, after `make bench` has installed the peers."""

import shutil
import sys

from benchmarks.generating import build, generate, scale, start
from benchmarks.report import Targets, table
from benchmarks.serving import endurance, http, rest, stdio
from benchmarks.subjects import WORK

PARTS = {
    part.__name__: part for part in (stdio, http, rest, endurance, generate, build, start, scale)
}

shutil.rmtree(WORK, ignore_errors=True)
WORK.mkdir()
targets = Targets()
for name in sys.argv[1:] or PARTS:
    PARTS[name](targets)
table(["Target", "Measured", "Wanted", ""], targets.rows)
