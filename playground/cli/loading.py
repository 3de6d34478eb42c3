"""From the command line's options to the scene or the lesson that they describe."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from playground.cli.method_options import given_parameters
from playground.learning.method import DECISION
from playground.scene.importing import ImportOptions
from playground.scene.lesson import Lesson
from playground.scene.points import SceneError
from playground.scene.saving.files import is_saved_work, open_file
from playground.scene.scene import Scene

if TYPE_CHECKING:  # the readers load only when there is a data file
    from playground.scene.reading.files import DataFile
    from playground.scene.reading.imports import Import
    from playground.scene.reading.links import TableLink


@dataclass(frozen=True)
class Loaded:
    document: Scene | Lesson
    notes: tuple[str, ...] = ()
    """A sentence for each thing that reading changed, skipped or assumed."""
    imported: "Import | None" = None
    """If FILE is a data file."""
    links: "tuple[TableLink, ...]" = ()


def import_options(options: Namespace) -> ImportOptions:
    return ImportOptions(
        x=options.x,
        y=options.y,
        label=options.label,
        label_file=_data_file(options.labels),
        decimal=options.decimal,
        encoding=options.encoding,
        transposed=options.transpose,
        exact_labels=options.exact_labels,
        sample=options.sample,
        positive=options.positive,
        method=options.method,
        parameters=given_parameters(options),
    )


def load(options: Namespace) -> Loaded:
    if getattr(options, "lesson", None):
        from playground.scene.course import built_in_lesson

        if options.file:
            raise SceneError("Give a file or --lesson, not both.")
        return Loaded(built_in_lesson(options.lesson))
    if options.file is None:
        raise SceneError("Give a FILE, or --lesson NAME.")
    saved = open_file(options.file) if is_saved_work(options.file) else None
    if isinstance(saved, Lesson):
        return Loaded(saved)

    from playground.scene.reading import opening
    from playground.scene.reading.files import DataFile
    from playground.scene.reading.imports import ImportRequest, import_file
    from playground.scene.reading.links import TableLink

    chosen, imported, notes = import_options(options), None, list[str]()
    links = []
    if saved is not None:
        scene = chosen.checked_against(chosen.with_method(saved))
    else:
        imported = import_file(ImportRequest(DataFile.at(options.file), chosen))
        scene = opening.imported_scene(imported.dataset, Scene(), chosen)
        links.append(TableLink(imported, scene.points.ids))
        notes += imported.dataset.notes
    if options.test:
        test = read_companion(options.test, scene, imported, options, needs_labels=True)
        if test.columns.label is None:
            raise SceneError(
                f"{options.test.name} has no labels to test against. Give them with "
                "--test-labels, or use 'playground predict' to classify its points."
            )
        scene = opening.with_test_data(scene, test.dataset)
        links.append(TableLink(test, scene.points.test.ids))
        notes += (f"{options.test.name}: {note}" for note in test.dataset.notes)
    if chosen.positive is not None:
        scene, count = opening.with_positive_name(scene, chosen.positive), len(scene.fitted_classes)
        if count > 2:
            notes.append(f"Set {scene.class_names[0]} against the other {count - 1} classes.")
    return Loaded(_with_decision(scene, chosen), tuple(notes), imported, tuple(links))


def _with_decision(scene: Scene, chosen: ImportOptions) -> Scene:
    """A threshold and costs speak of the positive class, so they are set once that is known."""
    given = {name: chosen.parameters[name] for name in DECISION if name in chosen.parameters}
    if not given:
        return scene
    if len(scene.fitted_classes) > 2:
        raise SceneError("A threshold or costs need two classes. Choose one with --positive.")
    return scene.with_method(scene.method.changed(**{"decision_threshold": None} | given))


def read_companion(
    path: Path, scene: Scene, training: "Import | None", options: Namespace, needs_labels: bool
) -> "Import":
    """Test points, or points to predict."""
    from playground.scene.reading.files import DataFile
    from playground.scene.reading.imports import companion_request, import_file

    label_file = _data_file(options.test_labels) if needs_labels else None
    chosen = replace(import_options(options), label_file=label_file)
    request = companion_request(DataFile.at(path), scene, training, chosen, needs_labels)
    try:
        return import_file(request)
    except SceneError as error:
        raise SceneError(f"{request.file.name}: {error}") from error


def _data_file(path: Path | None) -> "DataFile | None":
    if path is None:
        return None
    from playground.scene.reading.files import DataFile

    return DataFile.at(path)
