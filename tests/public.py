"""Published data sets, whose licences keep them out of the repository."""

from pathlib import Path

PUBLIC_DATA = Path(__file__).parents[2] / "shared" / "data"
