"""Seeded data sets that fit the starting view."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator as Random

from playground.learning.arrays import Floats, Ints
from playground.scene.points import Points


@dataclass(frozen=True, eq=False)
class Generator:
    """Each class is a set of equally likely centres, blurred by round Gaussian noise.

    That one form covers blobs, curves and tiles alike, and its density is known exactly.
    """

    title: str
    centres: Callable[[], list[Floats]]
    blur: float
    """The standard deviation when the noise is 1."""


def _spots(*classes: list[tuple[float, float]]) -> Callable[[], list[Floats]]:
    return lambda: [np.array(centres, float) for centres in classes]


def _arc(radius: Floats | float, angles: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def _rings() -> list[Floats]:
    angles = np.linspace(0, 2 * np.pi, 240, endpoint=False)
    return [_arc(0.8, angles), _arc(2.2, angles)]


def _moons() -> list[Floats]:
    moon = _arc(2.2, np.linspace(0, np.pi, 200)) - (1.1, 0.55)
    return [moon, -moon]


def _spirals() -> list[Floats]:
    along = np.sqrt(np.linspace(0.02, 1, 500))  # evenly spaced along the arm
    arm = _arc(2.7 * along, 3 * np.pi * along)
    return [arm, -arm]


def _checkerboard() -> list[Floats]:
    within = (np.arange(12) + 0.5) / 12
    xs, ys = np.meshgrid(np.add.outer(range(4), within), np.add.outer(range(3), within))
    dark = (xs.astype(int) + ys.astype(int)) % 2 == 0
    centres = 1.7 * np.stack([xs - 2, ys - 1.5], axis=-1)
    return [centres[dark], centres[~dark]]


GENERATORS = {
    "blobs": Generator("Blobs", _spots([(-1.9, 0.8)], [(1.9, -0.8)]), 0.6),
    "gaussians": Generator("Overlapping Gaussians", _spots([(-1.0, 0.4)], [(1.0, -0.4)]), 0.9),
    "outliers": Generator(
        "Outliers", _spots([(-3.3, 0.8)], [(-1.7, -0.6)] * 3 + [(4.2, -2.0)]), 0.33
    ),
    "xor": Generator("XOR", _spots([(1.4, 1.4), (-1.4, -1.4)], [(1.4, -1.4), (-1.4, 1.4)]), 0.5),
    "rings": Generator("Rings", _rings, 0.22),
    "moons": Generator("Moons", _moons, 0.4),
    "spirals": Generator("Spirals", _spirals, 0.12),
    "checkerboard": Generator("Checkerboard", _checkerboard, 0.08),
    "three-in-a-row": Generator(
        "Three classes in a row", _spots([(-2.8, -1.2)], [(0, 0)], [(2.8, 1.2)]), 0.5
    ),
}


@dataclass(frozen=True)
class Recipe:
    generator: str = "moons"
    size: int = 100
    noise: float = 1.0
    """A multiple of the generator's usual noise."""
    seed: int = 0

    @property
    def centres(self) -> list[Floats]:
        return GENERATORS[self.generator].centres()

    @property
    def deviation(self) -> float:
        return self.noise * GENERATORS[self.generator].blur

    def points(self) -> Points:
        return Points.of(*self.draw(self.size, np.random.default_rng(self.seed)))

    def draw(self, size: int, random: Random) -> tuple[Floats, Ints]:
        """`size` points and their classes, which are as equal in number as can be."""
        centres = self.centres
        classes = np.arange(size) % len(centres)
        xy = self.deviation * random.standard_normal((size, 2))
        for place, choices in enumerate(centres):
            members = classes == place
            # Spread over the centres evenly, so that even a small set shows the whole shape.
            count = members.sum()
            shares = (random.permutation(count) + random.random(count)) / max(count, 1)
            xy[members] += choices[(shares * len(choices)).astype(int)]
        return xy, classes
