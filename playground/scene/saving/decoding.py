"""Reading scenes and lessons. They are data: nothing in them is run, fetched or followed."""

import math
from dataclasses import fields
from typing import Any

import msgspec

from playground.learning.catalogue import METHODS
from playground.learning.method import Method
from playground.learning.parameters import Number, Whole
from playground.learning.plugins.registry import restored
from playground.scene import illustration
from playground.scene.annotations import SLIDE
from playground.scene.generators import GENERATORS
from playground.scene.lesson import Lesson, Step
from playground.scene.points import MAX_POINTS, Points, SceneError
from playground.scene.saving import schema
from playground.scene.saving.migration import upgrade
from playground.scene.scene import Pin, Scene
from playground.scene.visible_area import VisibleArea


def decode(content: bytes) -> Scene | Lesson:
    try:
        text = content.decode("utf-8-sig")
        header = msgspec.json.decode(text, type=schema.FormatAndVersion)
        if header.format not in (schema.SCENE_FORMAT, schema.LESSON_FORMAT):
            raise SceneError("This JSON file is not a Discriminant Playground scene or lesson.")
        if header.version > schema.VERSION:
            raise SceneError(
                f"This file has format version {header.version}, and this program reads up to "
                f"version {schema.VERSION}. Upgrade it to open the file."
            )
        if header.format == schema.SCENE_FORMAT:
            record = msgspec.json.decode(text, type=schema.SceneRecord)
            return _scene(record, Points(), header.version)
        return _lesson(msgspec.json.decode(text, type=schema.LessonRecord))
    except SceneError:
        raise
    except UnicodeDecodeError as error:
        raise SceneError("This is not a scene or lesson file, or it is not UTF-8 text.") from error
    except (msgspec.DecodeError, ValueError, OverflowError, RecursionError) as error:
        cause = " ".join(str(error).split())[:200].replace("Input data was", "it is")
        raise SceneError(f"This is not a valid scene or lesson file: {cause}.") from error


def _lesson(record: schema.LessonRecord) -> Lesson:
    steps, scene = [], Scene()
    for number, step in enumerate(record.steps, 1):
        _check_slide(step, number)
        scene = _scene(step.scene, scene.points, record.version) if step.scene else scene
        answer, solution = (
            _scene(edited, scene.points, record.version) if edited else None
            for edited in (step.answer, step.solution)
        )
        steps.append(_built(Step, step, scene=scene, answer=answer, solution=solution))
    return _built(Lesson, record, steps=tuple(steps), student=record.student.strip())


def _built(kind: Any, record: msgspec.Struct, **converted: Any) -> Any:
    """The dataclass `kind`, with the record's values for the fields that need no converting."""
    return kind(**{it.name: getattr(record, it.name) for it in fields(kind)} | converted)


def _check_slide(step: schema.StepRecord, number: int) -> None:
    if not (step.scene or step.is_slide):
        raise ValueError(f"step {number} has no scene, and is not a slide")
    if step.is_slide and (step.challenge or step.solution):
        raise ValueError(f"step {number} is a slide, which cannot have a challenge or a solution")
    try:
        if step.picture:
            illustration.check(step.picture)
    except SceneError as error:
        raise SceneError(f"Step {number}: {error}") from error


def _scene(record: schema.SceneRecord, earlier: Points, version: int) -> Scene:
    upgrade(record, version)
    points = earlier if record.points is None else _points(record.points)
    _check_scene(record, points)
    # Looking at a class that has since gone is no reason to refuse the work.
    inspected = record.inspected or ()
    return _built(
        Scene,
        record,
        points=points,
        methods=tuple(map(_method, record.methods)),
        pins=tuple(Pin(it.label, _method(it.method), _points(it.points)) for it in record.pins),
        inspected=inspected if all(it < len(record.class_names) for it in inspected) else (),
        view=record.view if record.view.is_drawable else VisibleArea.around(points.xy),
    )


def _check_scene(record: schema.SceneRecord, points: Points) -> None:
    count, recipe, view = len(record.class_names), record.recipe, record.view
    if len(set(record.class_names)) < count:
        raise ValueError("two classes have the same name")
    if points.counts[count:].any() or record.active_class >= count:
        raise ValueError(f"it uses a class beyond the {count} that it names")
    if record.active_pane >= len(record.methods):
        raise ValueError("its active pane has no method")
    if any(not SLIDE <= mark.pane < len(record.methods) for mark in record.annotations):
        raise ValueError("a mark of the pen is on a pane that has no method")
    if not (view.left < view.right and view.bottom < view.top):
        raise ValueError("its view is empty")
    if recipe and recipe.generator not in GENERATORS:
        raise ValueError("its recipe has an unknown generator")
    if recipe and not (0 <= recipe.size <= MAX_POINTS and 0 <= recipe.noise <= 100):
        raise ValueError("its recipe has an impossible size or noise")
    if recipe and recipe.seed < 0:
        raise ValueError("its recipe has a negative seed")


def _points(records: list[schema.PointRecord]) -> Points:
    return Points.of(
        [(point.x, point.y) for point in records],
        [point.class_number for point in records],
        [point.role == "test" for point in records],
    )


def _method(values: dict[str, Any]) -> Method:
    if "plugin" in values:
        return _plugin_method(values)
    values = {key: it.strip().lower() if isinstance(it, str) else it for key, it in values.items()}
    name = str(values.pop("name", ""))
    if name not in METHODS:
        raise ValueError(f"there is no method named {name!r}")
    declared = METHODS[name].parameters()
    for key, value in values.items():
        if key not in declared:
            raise ValueError(f"{name} has no parameter {key!r}")
        if value == "inf" and isinstance(declared[key], Number | Whole):
            values[key] = math.inf
    return METHODS[name](**values)


def _plugin_method(record: dict[str, Any]) -> Method:
    """The plugin's file is only named, to say what is missing. It is never looked for."""
    values: dict[str, Any] = {key: math.inf if it == "inf" else it for key, it in record.items()}
    name, source = values.pop("name", None), values.pop("plugin")
    if not all(isinstance(it, str) and 0 < len(it) < 256 for it in (name, source)):
        raise ValueError("a plugin's method needs a name, and the name of its file")
    return restored(name, source, values)
