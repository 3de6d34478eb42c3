"""One line of the benchmark's table."""

from dataclasses import dataclass
from statistics import geometric_mean


@dataclass(frozen=True)
class Row:
    measure: str
    ours: float
    peer: float
    goal: float | None = None
    """The least that peer / ours should be."""
    unit: str = "s"

    @property
    def ratio(self):
        return self.peer / self.ours

    def __str__(self):
        scale, unit = (1000, "ms") if self.unit == "s" else (1, self.unit)
        ours, peer = (f"{_rounded(scale * value)} {unit}" for value in (self.ours, self.peer))
        goal = "" if self.goal is None else f"{self.goal:.3g}×"
        if self.goal is not None and self.ratio < self.goal:
            goal += " (missed)"
        return f"| {self.measure} | {ours} | {peer} | {_rounded(self.ratio)}× | {goal} |"


HEADER = "| Measure | Ours | Peer | Peer ÷ ours | Goal |\n|---|--:|--:|--:|--:|"


def geometric_mean_row(measure, rows, goal=None):
    ours, peer = geometric_mean(r.ours for r in rows), geometric_mean(r.peer for r in rows)
    return Row(measure, ours, peer, goal)


def _rounded(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
