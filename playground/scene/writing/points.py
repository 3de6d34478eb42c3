"""The training points as text. Every coordinate reads back exactly."""

import csv
import io

from playground.scene.reading.cells import guarded, is_plain_number
from playground.scene.reading.columns import mislead_as_axes
from playground.scene.reading.dataset import class_key, spelling
from playground.scene.scene import Scene


def points_as_csv(scene: Scene) -> str:
    names = [
        "'" + name
        if is_alike
        else name
        if is_plain_number(name) and spelling(name) == name
        else guarded(name)
        for name, is_alike in zip(scene.class_names, _alike(scene.class_names), strict=True)
    ]
    points, text = scene.points.training, io.StringIO()
    has_hash = "#" in "".join([*names, *scene.axis_titles])  # unquoted, it may start a comment
    writer = csv.writer(
        text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC if has_hash else csv.QUOTE_MINIMAL
    )
    across, up = scene.axis_titles
    if mislead_as_axes((across, up)):
        across, up = f"{across} (horizontal)", f"{up} (vertical)"
    writer.writerow([guarded(across), guarded(up), "class"])
    for (x, y), place in zip(points.xy.tolist(), points.classes.tolist(), strict=True):
        writer.writerow([x, y, names[place]])
    return text.getvalue()


def points_as_libsvm(scene: Scene) -> str:
    """Labels must be numbers, so other names become +1 and -1, or 1 to K."""
    present = scene.fitted_classes.tolist()
    labels = tuple(scene.class_names[place] for place in present)
    if any(_alike(labels)) or not all(map(is_plain_number, labels)):
        labels = ("+1", "-1") if len(present) == 2 else tuple(str(place + 1) for place in present)
    label_of, points = dict(zip(present, labels, strict=True)), scene.points.training
    return "".join(
        f"{label_of[place]} 1:{x!r} 2:{y!r}\n"
        for (x, y), place in zip(points.xy.tolist(), points.classes.tolist(), strict=True)
    )


def _alike(names: tuple[str, ...]) -> list[bool]:
    """For each name, whether a reader would take it for another spelling of an earlier one."""
    keys = [class_key(name) for name in names]
    return [key in keys[:place] for place, key in enumerate(keys)]
