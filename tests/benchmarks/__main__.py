"""`python -m tests.benchmarks [NAME…]`. The status is 1 if a figure misses its target."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

BENCHMARKS = ("board",)

missed = False
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WARBOARD_HOME"] = folder
        for figure in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            print(figure, flush=True)
            missed |= not figure.holds
sys.exit(missed)
