"""Whole-process time to read 100,000 rows and fit a line, against pandas only reading them."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tests.benchmarks.table import Row

ROWS = 100_000
FORMS = {
    "CSV": {},
    "CSV with decimal commas": {"sep": ";", "decimal": ","},
    "space-separated text": {"sep": " "},
}


def measure() -> Iterator[Row]:
    import pandas as pd

    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(ROWS, 2)), columns=["u", "v"])
    frame["kind"] = random.choice(["red", "blue"], ROWS)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "points.csv")
        for form, options in FORMS.items():
            frame.to_csv(path, index=False, **options)
            ours = ["-m", "playground", "fit", path, "--method", "least-squares"]
            peer = ["-c", f"import pandas; pandas.read_csv({path!r}, **{options})"]
            best = np.min([(_seconds(ours), _seconds(peer)) for _ in range(3)], axis=0)
            yield Row(f"Read {ROWS:,} rows: {form}", *best.tolist(), goal=0.5)


def _seconds(arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start
