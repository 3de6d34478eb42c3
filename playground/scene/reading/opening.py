"""Turns a data set into a scene, with a view and starting parameters that suit its scale."""

from collections.abc import Collection

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.hand_drawn import HandDrawn
from playground.learning.method import Method
from playground.learning.svm.method import SVM
from playground.scene.points import Points, SceneError
from playground.scene.reading.dataset import Dataset, class_key
from playground.scene.scene import Scene
from playground.scene.view import View

_SCALE_DEPENDENT = frozenset({"C", "gamma", "coef0", "ridge", "rate", "initial", "terms"})
"""Parameters that mean something else once the points are standardised."""

_ORDINARY_SPREAD = (0.2, 3.0)
"""The standard deviations for which the methods' defaults draw a sensible picture."""
_ORDINARY_OFFSET = 8.0
"""How far the mean may lie from the origin, where polynomial kernels are centred."""


def scene_for(dataset: Dataset, base: Scene, given: Collection[str] = ()) -> Scene:
    """`base` with these points. `given` names the parameters that the user set, which are kept."""
    scene = base.changed(
        points=Points.of(dataset.xy, dataset.classes),
        class_names=dataset.class_names or Scene.class_names,
        text_labels=dataset.text_labels,
        axis_titles=dataset.axis_titles,
        view=View.around(dataset.xy),
        methods=tuple(suited_method(method, dataset.xy, given) for method in base.methods),
        ghosts=(),
        recipe=None,
    )
    if len(scene.class_names) == 1:
        scene = scene.with_new_class()
    return scene.changed(active_class=0, rival_class=1)


def with_test_data(scene: Scene, dataset: Dataset) -> Scene:
    """The scene with these test points in place of its own. Classes are matched by name."""
    by_key = {class_key(name): place for place, name in enumerate(scene.class_names)}
    places = []
    for name in dataset.class_names:
        if class_key(name) not in by_key:
            raise SceneError(
                f"The test data has the class {name}, but the training data has only "
                f"{', '.join(scene.class_names)}."
            )
        is_exact = name in scene.class_names
        places.append(scene.class_names.index(name) if is_exact else by_key[class_key(name)])
    classes = np.array(places, np.intp)[dataset.classes]
    return scene.changed(points=scene.points.training.added(dataset.xy, classes, is_test=True))


def suited_method(method: Method, xy: Floats, given: Collection[str] = ()) -> Method:
    """`method` with starting parameters for these points, but for those that are `given`."""
    given = set(given)
    if not len(xy):
        return method
    # What was tuned for other data says nothing about this data.
    stale = (_SCALE_DEPENDENT | {"priors"}) & method.parameters().keys() - given
    values = {name: getattr(type(method), name) for name in stale}
    if "standardise" not in given:
        is_pinned = bool(given & _SCALE_DEPENDENT & method.parameters().keys())
        values["standardise"] = not is_pinned and not _is_ordinary(xy)
    method = method.changed(**values)
    if isinstance(method, HandDrawn) and not given & {"w0", "w1", "w2"}:
        w1 = 1 / (xy[:, 0].std() or 1)
        return method.changed(w1=w1, w2=0.0, w0=-w1 * xy[:, 0].mean())
    if isinstance(method, SVM):
        kernel = _kernel_values(method, xy)
        return method.changed(**{name: kernel[name] for name in stale & kernel.keys()})
    return method


def _is_ordinary(xy: Floats) -> bool:
    low, high = _ORDINARY_SPREAD
    spreads = xy.std(axis=0)[np.ptp(xy, axis=0) > 0]
    is_near = np.abs(xy.mean(axis=0)).max() <= _ORDINARY_OFFSET
    return bool(is_near and ((low <= spreads) & (spreads <= high)).all())


def _kernel_values(svm: SVM, xy: Floats) -> dict[str, float]:
    """The kernel's parameters, where its defaults do not suit the points as it sees them."""
    if svm.kernel != "sigmoid" and (svm.standardise or _is_ordinary(xy)):
        return {}
    is_radial = svm.kernel in ("rbf", "exponential")
    size = xy.var(axis=0).mean() if is_radial else np.square(xy).mean()
    size = 1.0 if svm.standardise or size < 1e-300 else size
    if svm.kernel == "sigmoid":
        # With c < 0 and a small γ it is nearly positive semi-definite, and far from saturation.
        return {"gamma": float(f"{0.1 / size:.2g}"), "coef0": -1.0}
    return {"gamma": float(f"{size ** (-0.5 if svm.kernel == 'exponential' else -1):.2g}")}
