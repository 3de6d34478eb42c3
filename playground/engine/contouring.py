"""Ways to divide the plane into zones by a model's outputs, and to trace the lines between them.

Each gives every grid node a zone and a value. Lines come from interpolating the values, never from
the zones alone, so they are smooth. They are returned in grid coordinates (column, row).
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import contourpy
import numpy as np
from numpy.typing import NDArray

from playground.engine.polylines import joined
from playground.learning.arrays import Flags, Floats
from playground.learning.decision import Ranking, Rule

Zones = NDArray[np.integer]


class Outputs:
    """(J, …) values of a model. The contourings that rank the classes by them share that work."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self._rankings: dict[Rule, Ranking] = {}

    def ranking(self, rule: Rule) -> Ranking:
        if rule not in self._rankings:
            self._rankings[rule] = rule.ranking(self.values)
        return self._rankings[rule]


class Contouring(ABC):
    zone_type: ClassVar[type] = np.uint8

    @abstractmethod
    def zones_and_values(self, outputs: Outputs) -> tuple[Zones, Floats]:
        """(J, …) → zones and values, each (…)."""

    def sides(self, zones: Zones) -> Zones:
        """What differs across a line, where not every two zones have one between them."""
        return zones

    @abstractmethod
    def trace(self, zones: Zones, values: Floats) -> Floats: ...


@dataclass(frozen=True)
class Levels(Contouring):
    """Where one output, or the difference of two, takes the given values."""

    levels: tuple[float, ...]
    output: int = 0
    minus: int | None = None
    shift: float = 0.0

    def zones_and_values(self, outputs: Outputs) -> tuple[Zones, Floats]:
        values = outputs.values[self.output]
        if self.minus is not None:
            values = values - outputs.values[self.minus]
        if self.shift:
            values = values - self.shift
        zones = np.zeros(values.shape, np.int8)
        for level in self.levels:
            zones += values > level
        return zones, values

    def trace(self, zones: Zones, values: Floats) -> Floats:
        return joined(contours(values, self.levels[zones.min() : zones.max()]))


@dataclass(frozen=True)
class Regions(Contouring):
    """The zone is the class that wins, and the value is its lead."""

    rule: Rule

    def zones_and_values(self, outputs: Outputs) -> tuple[Zones, Floats]:
        if self.rule.class_count == 2:
            return self.rule.winners_and_leads(outputs.values)
        return outputs.ranking(self.rule)[:2]

    def trace(self, zones: Zones, values: Floats) -> Floats:
        if self.rule.class_count == 2:
            return joined(contours(_without_underflow(np.where(zones, -values, values)), [0]))
        leads = values + 1e-300  # the winner of an exact tie leads by 0, but is still inside
        bits = range(int(zones.max()).bit_length())
        return joined(_borders(1 << bit, zones, leads) for bit in bits)


@dataclass(frozen=True)
class Margins(Contouring):
    """Among many classes: inside each region, where the y that speaks for its class is 1.

    In a vote that y belongs to the two leading classes, so a pair's margins run only beside the
    boundary that the pair forms. The zone holds both, and in its last bit whether y is above 1.
    """

    zone_type = np.uint16

    rule: Rule

    def zones_and_values(self, outputs: Outputs) -> tuple[Zones, Floats]:
        winners, _, rivals, heights = outputs.ranking(self.rule)
        leaders = winners * self.rule.class_count + rivals if self.rule.pairwise else 0
        return 2 * leaders + (heights > 1), heights.clip(min=0)

    def sides(self, zones: Zones) -> Zones:
        return zones & 1

    def trace(self, zones: Zones, values: Floats) -> Floats:
        line = joined(contours(values, [1]))
        leaders, others = (it // 2 for it in _zones_beside(line, zones))
        keep = leaders == others  # where they change, y jumps past 1 without being 1
        if self.rule.pairwise:
            keep &= ~self._are_apart(zones).ravel()[leaders]
        return _only(line, keep)

    def _are_apart(self, zones: Zones) -> Flags:
        """(K, K): the classes that are both in view, but never meet."""
        count, every = self.rule.class_count, len(zones) // 200 + 1
        winners = zones[::every, ::every] // (2 * count)
        meet = np.zeros((count, count), bool)
        for one, other in ((winners[1:], winners[:-1]), (winners[:, 1:], winners[:, :-1])):
            differ = one != other
            meet[one[differ], other[differ]] = meet[other[differ], one[differ]] = True
        return np.outer(meet.any(axis=0), meet.any(axis=0)) & ~meet


@dataclass(frozen=True)
class Ambiguity(Contouring):
    """Where yₖ > threshold does not hold for exactly one class, or where the vote is tied."""

    rule: Rule
    threshold: float

    def zones_and_values(self, outputs: Outputs) -> tuple[Zones, Floats]:
        above = outputs.values - self.threshold
        if self.rule.pairwise:
            votes = self.rule.votes(above)
            claims = (votes == votes.max(axis=0)).sum(axis=0)
        else:
            claims = (above > 0).sum(axis=0)
        return (claims != 1).astype(np.intp), np.abs(above).min(axis=0)

    def trace(self, zones: Zones, values: Floats) -> Floats:
        return joined(contours(np.where(zones, values, -values), [0]))


def contours(values: Floats, levels: Sequence[float]) -> list[Floats]:
    if not levels:
        return []
    gaps = ~np.isfinite(values)
    # The checks in contourpy.contour_generator take longer than tracing a draft's lines.
    tracer = contourpy.SerialContourGenerator(
        *_nodes(*values.shape),
        values,
        gaps if gaps.any() else None,  # type: ignore[arg-type]
        corner_mask=True,
        line_type=contourpy.LineType.ChunkCombinedNan,
        fill_type=contourpy.FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )
    return [lines for level in levels if (lines := tracer.lines(level)[0][0]) is not None]


@lru_cache(maxsize=2)
def _nodes(rows: int, columns: int) -> tuple[Floats, Floats]:
    """The column and the row of each node."""
    down, across = np.indices((rows, columns), float)
    return across, down


def _borders(bit: int, zones: Zones, leads: Floats) -> Floats:
    """Between the classes whose codes first differ in this bit. So four passes trace each border
    among sixteen classes, and each only once.
    """
    line = joined(contours(np.where(zones & bit, leads, -leads), [0]))
    one, other = _zones_beside(line, zones)
    is_new = ((one ^ other) % bit == 0) & ~np.isnan(line[:, 0])
    # One vertex more at each end closes the gap where three classes meet.
    keep = is_new.copy()
    keep[1:] |= is_new[:-1]
    keep[:-1] |= is_new[1:]
    return _only(line, keep)


def _zones_beside(line: Floats, zones: Zones) -> tuple[Zones, Zones]:
    """Each vertex lies between two nodes. One that lies on a node gets that node's zone twice."""
    at = np.fmax(line, 0).round(9)  # 0 where the pen is lifted
    low, high = np.floor(at).astype(np.intp), np.ceil(at).astype(np.intp)
    return zones[low[:, 1], low[:, 0]], zones[high[:, 1], high[:, 0]]


def _only(line: Floats, keep: Flags) -> Floats:
    """The pen lifts over the other vertices."""
    line[~keep] = np.nan
    keep[1:] |= keep[:-1].copy()
    return line[keep]


def _without_underflow(values: Floats) -> Floats:
    """Far from every narrow kernel y is exactly 0. The edge of that plateau is no boundary."""
    zero = values == 0
    if not zero.any():
        return values
    beside = np.roll(zero, 1, axis=1) | np.roll(zero, -1, axis=1)
    above = np.roll(zero, 1, axis=0) | np.roll(zero, -1, axis=0)
    plateau = zero & beside & above
    # Two straight boundaries that cross on grid lines also meet this test, at a single node.
    return np.where(plateau, np.nan, values) if plateau.sum() > 8 else values
