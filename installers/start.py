"""Both programs of the bundle run this."""

import sys
from pathlib import Path

from playground.cli import main

sys.exit(main(has_console=Path(sys.argv[0]).stem.lower() == "playground"))
