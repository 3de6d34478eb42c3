"""A model sampled on a grid over the viewport, exact wherever a line passes.

The grid starts as fine as a time budget allows. Each refinement halves the cells, evaluates the
model only in those that a line crosses, and interpolates the rest.
"""

import math
from collections.abc import Sequence

import numpy as np

from playground.engine.contouring import Contouring, Outputs, Zones
from playground.engine.polylines import thinned
from playground.engine.viewport import Viewport
from playground.learning.arrays import Flags, Floats, Ints
from playground.learning.discriminant import Discriminant
from playground.learning.work import Work, slices

COARSEST_CELL = 32
BISECTIONS = 4
LARGEST_CELL_FOR_SHADES = 8
"""From here on, steps in the shading are refined as lines are. Drafts stop before that."""
MOST_NANOSECONDS_FOR_SHADES = 2e9
"""For the whole grid. Many voters are slow to find, and their shades differ too little to see."""
ZONING_NANOSECONDS = 4
"""For each output at each node."""
REFINEMENT_OVERHEAD = 0.5e6
LARGEST_VALUE = 1e300


class Field:
    def __init__(self, model: Discriminant, contourings: Sequence[Contouring], viewport: Viewport):
        self.model, self.contourings, self.viewport = model, contourings, viewport
        self._output_count = len(model(np.zeros((0, 2))))
        self.cell = COARSEST_CELL
        """The most pixels between neighbouring nodes. Rows run downwards, like pixels."""
        self.zones: list[Zones] = []
        self.values: list[Floats] = []
        self._exact: Flags = np.empty((0, 0), bool)

    def sample(self, finest: int, goal: int, nanoseconds: float, most: float) -> Work[None]:
        """Evaluate a whole grid, no finer than `finest`, that will be refined towards `goal`.

        It may take `nanoseconds`, or up to `most` where refining would take longer.
        """
        while self.cell > finest and self._cost(self.cell // 2) <= nanoseconds:
            self.cell //= 2
        while self.cell > goal and self._cost(self.cell // 2) < min(self._usual_refinement, most):
            self.cell //= 2
        shape = self._shape(self.cell)
        self.zones = [np.empty(shape, it.zone_type) for it in self.contourings]
        self.values = [np.empty(shape) for _ in self.contourings]
        self._exact = np.ones(shape, bool)
        xs, ys = self._coordinates()
        # Each part repeats the work that a model does for the columns, so parts are few.
        for part in slices(len(ys), self._cost(self.cell) / len(ys) / 4):
            with np.errstate(all="ignore"):
                self._store(part, self.model.on_grid(xs, ys[part]))
            yield

    def refine(self, seeds: Floats) -> Work[None]:
        """Halve the cells. Those that hold a seed are looked into even if no line is known."""
        has_steps = self.model.is_piecewise_constant and self.cell <= LARGEST_CELL_FOR_SHADES
        has_steps = has_steps and self._cost(self.cell // 2) < MOST_NANOSECONDS_FOR_SHADES
        suspects = self._crossed_cells(has_steps)
        rows, columns, seen = self.cells_of(seeds)
        suspects[rows[seen], columns[seen]] = True
        self.cell //= 2
        for index in range(len(self.contourings)):
            self.zones[index] = _doubled(self.zones[index])[:-1, :-1]
            self.values[index] = _interpolated(self.values[index])
            yield
        known, self._exact = self._exact, np.zeros(self.zones[0].shape, bool)
        self._exact[::2, ::2] = known
        suspects = _doubled(suspects)
        for _ in range(8):  # a line may turn out to run on into cells that seemed empty
            nodes = np.flatnonzero(_corners(suspects) & ~self._exact)
            if not len(nodes):
                break
            yield from self._evaluate(*np.divmod(nodes, len(self._exact[0])))
            suspects = self._crossed_cells(has_steps)

    @property
    def refinement_cost(self) -> float:
        return 4 * np.count_nonzero(self._crossed_cells()) * self._node_cost

    @property
    def _usual_refinement(self) -> float:
        """Its cost, before the lines are known. More outputs make more lines."""
        length = 3 * (self.viewport.width + self.viewport.height)
        usual = REFINEMENT_OVERHEAD + 4 * length / self.cell * self._node_cost
        return usual * self._output_count**0.4

    def cells_of(self, points: Floats) -> tuple[Ints, Ints, Flags]:
        """The row and column of each point's cell, and whether it has one."""
        pixels = self.viewport.to_pixels(points)
        last = np.array(self._exact.shape[::-1]) - 2
        columns, rows = (pixels / self.step).clip(0, last).astype(np.intp).T
        return rows, columns, self.viewport.shows(pixels)

    def unseen(self, points: Floats, zones: Ints) -> Flags:
        """Which points lie in a zone of the first contouring that no node round them is in."""
        rows, columns, missed = self.cells_of(points)
        for down, across in np.ndindex(2, 2):
            missed &= self.zones[0][rows + down, columns + across] != zones
        return missed

    def lines(self, index: int) -> Floats:
        """The lines of one contouring, in plot units."""
        nodes = self.contourings[index].trace(self.zones[index], self.values[index])
        return self.viewport.to_plot(thinned(nodes * self.step))

    def bisected_lines(self, index: int, bisections: int = BISECTIONS) -> Work[Floats]:
        """The same for a model that jumps, such as a vote, where interpolating would be wrong."""
        contouring, zones = self.contourings[index], self.zones[index]
        nodes = contouring.trace(zones, self.values[index])
        drawn = np.flatnonzero(~np.isnan(nodes[:, 0]))
        for part in slices(len(drawn), bisections * self._node_cost):
            between = nodes[drawn[part]].round(9)
            low, high = np.floor(between), np.ceil(between)
            first = zones[low[:, 1].astype(int), low[:, 0].astype(int)]
            for _ in range(bisections):
                middle = (low + high) / 2
                outputs = Outputs(self.model(self.viewport.to_plot(middle * self.step)))
                same = (contouring.zones_and_values(outputs)[0] == first)[:, None]
                low, high = np.where(same, middle, low), np.where(same, high, middle)
            nodes[drawn[part]] = (low + high) / 2
            yield
        return self.viewport.to_plot(thinned(nodes * self.step))

    @property
    def step(self) -> Floats:
        rows, columns = self._exact.shape
        return np.array([self.viewport.width / (columns - 1), self.viewport.height / (rows - 1)])

    def _shape(self, cell: int) -> tuple[int, int]:
        return math.ceil(self.viewport.height / cell) + 1, math.ceil(self.viewport.width / cell) + 1

    def _cost(self, cell: int) -> float:
        rows, columns = self._shape(cell)
        zoning = ZONING_NANOSECONDS * (self._output_count + len(self.contourings))
        return self.model.grid_cost(columns, rows) + zoning * rows * columns

    @property
    def _node_cost(self) -> float:
        return self.model.point_cost + ZONING_NANOSECONDS * self._output_count

    def _coordinates(self) -> tuple[Floats, Floats]:
        view, (rows, columns) = self.viewport, self._exact.shape
        return np.linspace(view.left, view.right, columns), np.linspace(view.top, view.bottom, rows)

    def _evaluate(self, rows: Ints, columns: Ints) -> Work[None]:
        xs, ys = self._coordinates()
        self._exact[rows, columns] = True
        for part in slices(len(rows), self._node_cost):
            with np.errstate(all="ignore"):
                outputs = self.model(np.column_stack([xs[columns[part]], ys[rows[part]]]))
                self._store((rows[part], columns[part]), outputs)
            yield

    def _store(self, where: slice | tuple[Ints, Ints], outputs: Floats) -> None:
        if not np.isfinite(outputs.sum()):  # a high power, zoomed far out
            outputs = np.nan_to_num(outputs, posinf=LARGEST_VALUE, neginf=-LARGEST_VALUE)
        shared = Outputs(outputs)
        for index, contouring in enumerate(self.contourings):
            self.zones[index][where], self.values[index][where] = contouring.zones_and_values(
                shared
            )

    def _crossed_cells(self, by_any_step: bool = False) -> Flags:
        crossed = np.zeros(np.subtract(self._exact.shape, 1), bool)
        grids = [it.sides(zones) for it, zones in zip(self.contourings, self.zones, strict=True)]
        for sides in [*grids, *self.values] if by_any_step else grids:
            corner = sides[:-1, :-1]
            crossed |= (corner != sides[1:, :-1]) | (corner != sides[:-1, 1:])
            crossed |= corner != sides[1:, 1:]
        return crossed


def _doubled(array: np.ndarray) -> np.ndarray:
    return array.repeat(2, axis=1).repeat(2, axis=0)


def _interpolated(values: Floats) -> Floats:
    fine = np.empty((2 * values.shape[0] - 1, 2 * values.shape[1] - 1))
    fine[::2, ::2] = values
    fine[::2, 1::2] = (values[:, :-1] + values[:, 1:]) / 2
    np.add(fine[:-1:2], fine[2::2], out=fine[1::2])
    fine[1::2] /= 2
    return fine


def _corners(cells: Flags) -> Flags:
    nodes = np.zeros(np.add(cells.shape, 1), bool)
    for down, across in np.ndindex(2, 2):
        nodes[down : down + cells.shape[0], across : across + cells.shape[1]] |= cells
    return nodes
