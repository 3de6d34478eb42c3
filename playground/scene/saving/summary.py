"""A quick look into an autosave, for a list of them."""

from dataclasses import dataclass

import msgspec

from playground.scene.points import Points, SceneError
from playground.scene.saving.schema import AutosaveRecord, PointRecord

MOST_THUMBNAIL_POINTS = 400


class _SceneOutline(msgspec.Struct):
    points: list[msgspec.Raw] = []


class _StepOutline(msgspec.Struct):
    scene: _SceneOutline = msgspec.field(default_factory=_SceneOutline)
    """A slide may have none."""


class _Outline(_SceneOutline):
    title: str = ""
    steps: list[_StepOutline] = []
    autosave: AutosaveRecord = AutosaveRecord()


@dataclass(frozen=True)
class Summary:
    autosave: AutosaveRecord
    lesson_title: str
    step_count: int
    point_count: int
    """Of the scene, or of a lesson's first step."""
    some_points: Points


def summarise(content: bytes) -> Summary:
    """Only the points of the thumbnail are decoded."""
    try:
        outline = msgspec.json.decode(content, type=_Outline)
        points = outline.steps[0].scene.points if outline.steps else outline.points
        stride = len(points) // MOST_THUMBNAIL_POINTS + 1
        rows = [msgspec.json.decode(point, type=PointRecord) for point in points[::stride]]
        some = Points.of([(row.x, row.y) for row in rows], [row.class_number for row in rows])
    except (msgspec.DecodeError, ValueError) as error:
        raise SceneError("This autosave is damaged.") from error
    return Summary(outline.autosave, outline.title, len(outline.steps), len(points), some)
