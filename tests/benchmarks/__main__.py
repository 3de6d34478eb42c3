"""python -m tests.benchmarks [SECTION ...] prints each peer's time beside ours, as Markdown."""

import os
import sys
import tempfile
from pkgutil import resolve_name

SECTIONS = {
    "fits": "fits:measure",
    "other-fits": "other_fits:measure",
    "window": "window:measure",
    "drags": "drags:measure",
    "processes": "processes:measure",
    "memory": "processes:measure_memory",
    "reading": "reading:measure",
    "searches": "searches:measure",
    "layers": "layers:measure",
    "views": "window:measure_views",
    "wide-fits": "fits:measure_wide",
    "wide-window": "window:measure_wide",
}

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from tests.benchmarks.table import HEADER

    if unknown := set(sys.argv[1:]) - SECTIONS.keys():
        sys.exit(f"Unknown: {', '.join(unknown)}. The sections are {', '.join(SECTIONS)}.")
    with tempfile.TemporaryDirectory() as home:
        for name in sys.argv[1:] or SECTIONS:
            os.environ["PLAYGROUND_HOME"] = f"{home}/{name}"
            print(f"\n### {name}\n\n{HEADER}")
            for row in resolve_name(f"tests.benchmarks.{SECTIONS[name]}")():
                print(row, flush=True)
