"""What there is to draw, in plot units. The user interface decides how each style looks."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from playground.engine.contouring import Contouring
from playground.learning.arrays import Floats, Ints
from playground.learning.discriminant import Discriminant
from playground.scene.scene import Scene


class Stroke(Enum):
    BOUNDARY = auto()
    MARGIN = auto()
    INSPECTED = auto()
    """Where the inspected machine's y is 0."""
    GUIDE = auto()
    """A thin construction line."""
    DOTTED = auto()
    MEASURE = auto()
    ARROW = auto()
    THIN_ARROW = auto()
    OUTLINE = auto()
    PINNED = auto()
    TRUTH = auto()
    FAINT = auto()
    THREAD = auto()
    """One of many construction lines."""
    GRID = auto()
    HATCH = auto()
    REGION = auto()
    """The hatching that stands for a class's tint in print."""
    SHADED = auto()
    """Closed outlines, with a wash of their colour inside."""


class Badge(Enum):
    FREE = auto()
    BOUNDED = auto()
    WRONG = auto()
    WORKING = auto()
    SELECTED = auto()


@dataclass(frozen=True, eq=False)
class Lines:
    xy: Floats
    stroke: Stroke
    owner: int | None = None
    """The class whose colour to use."""
    label: str = ""
    """Written along the line."""


@dataclass(frozen=True, eq=False)
class Label:
    xy: Floats
    text: str
    stroke: Stroke = Stroke.MEASURE
    dot: bool = False
    """Mark the spot as well."""


@dataclass(frozen=True, eq=False)
class Badges:
    """Drawn on the points wherever they are now, which may be ahead of the fit."""

    ids: Ints
    badge: Badge
    sizes: Floats | None = None
    """From 0 to 1."""


@dataclass(frozen=True, eq=False)
class PointSizes:
    """Draws points larger or smaller than usual."""

    ids: Ints
    factors: Floats
    """Of the radius."""


@dataclass(frozen=True, eq=False)
class PointValues:
    """Written beside those points, as in α = 0.5."""

    ids: Ints
    symbol: str
    values: Floats


@dataclass(frozen=True, eq=False)
class Handle:
    """A spot that the mouse can drag."""

    xy: Floats
    action: str
    """What Undo calls the drag."""
    moved: Callable[[Scene, Floats], Scene]
    """The scene with the handle at another place."""


@dataclass(frozen=True)
class Key:
    """An entry of the legend, for the marks that a layer adds."""

    sample: Stroke | Badge | None
    text: str
    owner: int | None = None
    """The class whose colour or hatching to use."""


@dataclass(frozen=True, eq=False)
class Area:
    outline: Floats
    argb: int


@dataclass(frozen=True)
class Note:
    """A few words in the corner of the plot."""

    text: str


@dataclass(frozen=True)
class Contours:
    """Lines that are still to be traced."""

    model: Discriminant
    contouring: Contouring
    stroke: Stroke
    owner: int | None = None
    label: str = ""


Mark = Lines | Label | Badges | PointSizes | PointValues | Handle | Key | Area | Note
