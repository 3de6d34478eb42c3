"""Writing scenes and lessons, as JSON that a person can read: one point a line."""

import base64
import json
import math
import time
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import msgspec
import numpy as np

from playground.learning.catalogue import METHODS
from playground.learning.method import DECISION, Method
from playground.learning.plugins.registry import plugin_of, saved_values
from playground.scene.lesson import Lesson, Step
from playground.scene.points import Points, SceneError
from playground.scene.saving import schema
from playground.scene.scene import Scene

_POINTS_AT_A_TIME = 1000
_inline = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def encode(document: Scene | Lesson, autosave: schema.AutosaveRecord | None = None) -> bytes:
    record: dict[str, Any] = {"format": schema.SCENE_FORMAT, "version": schema.VERSION}
    if autosave:
        record["autosave"] = msgspec.structs.asdict(autosave)
    if isinstance(document, Scene):
        record |= _scene(document, None)
    else:
        if document.student:
            record["student"] = document.student
        earlier = [None, *(step.scene for step in document.steps)]
        record |= {
            "format": schema.LESSON_FORMAT,
            "title": document.title,
            "course": document.course,
            **({"notation": document.notation} if document.notation else {}),
            "steps": list(map(_step, document.steps, earlier)),
        }
    return (_laid_out(record, "") + "\n").encode(errors="replace")


def are_alike(first: Scene, second: Scene) -> bool:
    """Whether a file could not tell them apart."""
    return first is second or encode(first) == encode(second)


def without_external_methods(document: Scene | Lesson) -> Scene | Lesson:
    """What can be kept of a scene whose classifier came from Python."""
    if isinstance(document, Lesson):
        return document
    return document.changed(
        methods=tuple(it if _can_be_saved(it) else Scene().method for it in document.methods),
        pins=tuple(pin for pin in document.pins if _can_be_saved(pin.method)),
    )


def _can_be_saved(method: Method) -> bool:
    has_function = any(map(callable, saved_values(method).values()))
    return (bool(method.source) or METHODS.get(method.name) is type(method)) and not has_function


def _step(step: Step, earlier: Scene | None) -> dict[str, Any]:
    record: dict[str, Any] = {
        "title": step.title,
        "text": step.text,
        "views": step.views,
        "controls": step.controls,
        "challenge": step.challenge and asdict(step.challenge),
    }
    extras = {
        "slide": step.is_slide,
        "hidden": step.starts_hidden,
        "play_training": step.plays_training,
        "notes": step.notes,
        "picture": base64.b64encode(step.picture).decode(),
    }
    record |= {key: value for key, value in extras.items() if value}
    if step.figures is not None:
        record["figures"] = step.figures
    if not (step.is_slide and earlier and step.scene.is_same(earlier)):
        record["scene"] = _scene(step.scene, earlier.points if earlier else None)
    edited = {"answer": step.answer, "solution": step.solution}
    return record | {key: _scene(it, step.scene.points) for key, it in edited.items() if it}


def _scene(scene: Scene, earlier: Points | None) -> dict[str, Any]:
    record = {
        "methods": [method_record(method) for method in scene.methods],
        "classes": scene.class_names,
        "text_labels": scene.text_labels,
        "measured": scene.measured,
        "active_pane": scene.active_pane,
        "active_class": scene.active_class,
        "inspected": scene.inspected,
        "view": asdict(scene.view),
        "axis_titles": scene.axis_titles,
        "layers": sorted(scene.layers),
        "choices": dict(scene.choices),
        "profile": scene.profile,
        "recipe": scene.recipe and asdict(scene.recipe),
        "ghosts": [
            {"label": g.label, "method": method_record(g.method), "points": g.points}
            for g in scene.pins
        ],
    }
    if scene.annotations:
        record["marks"] = [vars(annotation) for annotation in scene.annotations]
    return record if scene.points is earlier else record | {"points": scene.points}


def _point_lines(points: Points, indent: str) -> str:
    """In short runs with a rest between, or the window's thread would wait for the interpreter."""
    lines = []
    for first in range(0, len(points), _POINTS_AT_A_TIME):
        time.sleep(0.001 if first else 0)
        part = points.subset(np.arange(first, min(first + _POINTS_AT_A_TIME, len(points))))
        columns = (*part.xy.T.tolist(), part.classes.tolist(), part.is_test.tolist())
        rows = [
            (x, y, owner, "test") if is_test else (x, y, owner)
            for x, y, owner, is_test in zip(*columns, strict=True)
        ]
        compact = msgspec.json.encode(rows).decode()[1:-1]
        lines.append(compact.replace(",", ", ").replace("], [", f"],\n{indent} ["))
    return f"[\n{indent} " + f",\n{indent} ".join(lines) + f"\n{indent}]" if lines else "[]"


def method_record(method: Method) -> dict[str, Any]:
    if not _can_be_saved(method):
        raise SceneError(f"{method.caption} came from Python, so a file cannot hold it.")
    values = {name: _plain(value) for name, value in saved_values(method).items()}
    if plugin := plugin_of(method):
        values["plugin"] = plugin
    unset = [name for name in DECISION if values[name] is None]
    return {"name": method.name} | {name: it for name, it in values.items() if name not in unset}


def _plain(value: Any) -> Any:
    """JSON has no infinity, and its keys are text."""
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    return "inf" if value == math.inf else value


def _laid_out(value: Any, indent: str) -> str:
    """What holds no list or object stays on one line."""
    if isinstance(value, Points):
        return _point_lines(value, indent)
    children = value.values() if isinstance(value, dict) else value
    if not isinstance(value, dict | list | tuple) or not any(
        isinstance(child, Points) or (isinstance(child, dict | list | tuple) and child)
        for child in children
    ):
        return _inline(value)
    inner = indent + " "
    if isinstance(value, dict):
        lines = (f"{inner}{_inline(key)}: {_laid_out(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
