"""Keeps the band's rows of the kernel table, as most points stay in the band from step to step."""

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.svm.state import NO_ROWS
from playground.learning.svm.table import KEPT_VALUES, TILE, Table


class Shelf:
    def __init__(self, table: Table) -> None:
        self.table, self.length = table, len(table.points)
        self.values = np.empty((0, self.length))
        self.rows = NO_ROWS
        """Which row of the table each row of `values` is."""

    def hold(self, band: Ints) -> None:
        """Rows that have joined the band take the places of those that have left it."""
        room = KEPT_VALUES // self.length
        band = band[:room]
        if len(band) > len(self.values):
            self.values, self.rows = np.empty((min(2 * len(band), room), self.length)), NO_ROWS
        missing = np.zeros(self.length, bool)
        missing[band] = True
        rows, before = np.full(len(band), -1), self.rows[: len(band)]
        rows[: len(before)] = np.where(missing[before], before, -1)
        missing[before] = False
        places = (rows < 0).nonzero()[0]
        rows[places] = missing.nonzero()[0]
        height = TILE // self.length + 1
        for top in range(0, len(places), height):
            some = places[top : top + height]
            self.values[some] = self.table.part(rows[some])
        self.rows = rows

    def sums(self, weights: Floats) -> tuple[Floats, Ints]:
        """The shelved rows' share of Kβ, and the rows that remain to be added."""
        held, others = weights[self.rows], weights != 0
        others[self.rows] = False
        totals = held @ self.values[: len(held)] if held.any() else np.zeros(self.length)
        return totals, others.nonzero()[0]
