"""Every layer, in drawing order. Its name is what scenes save."""

from playground.engine.outcome import Outcome
from playground.engine.overlays import classes, geometry, points
from playground.engine.overlays.layer import Layer
from playground.learning.gaussian import GaussianFit

PICTURE, GEOMETRY, CLASSES, STATISTICS = "Picture", "Geometry", "Classes", "Generalisation"


def _always(outcome: Outcome) -> bool:
    return True


def _fitted(outcome: Outcome) -> bool:
    return outcome.has_model


def _svm(outcome: Outcome) -> bool:
    return outcome.machine is not None


def _straight(outcome: Outcome) -> bool:
    return outcome.line is not None and (outcome.class_count == 2 or _svm(outcome))


def _straight_svm(outcome: Outcome) -> bool:
    return _straight(outcome) and _svm(outcome)


def _many(outcome: Outcome) -> bool:
    return outcome.has_model and outcome.class_count > 2


def _many_with_threshold(outcome: Outcome) -> bool:
    return _many(outcome) and outcome.threshold is not None


def _gaussian(outcome: Outcome) -> bool:
    return isinstance(outcome.fit, GaussianFit)


def _generated(outcome: Outcome) -> bool:
    return outcome.scene.recipe is not None and outcome.scene.recipe.noise > 0


LAYERS = {
    "regions": Layer("Regions", PICTURE, _always),
    "boundary": Layer("Boundary", PICTURE, _always),
    "margins": Layer("Margins", PICTURE, _svm),
    "points": Layer("Points", PICTURE, _always),
    "support-vectors": Layer("Support vectors", PICTURE, _svm, points.support_vectors),
    "errors": Layer("Misclassified points", PICTURE, _fitted, points.errors),
    "legend": Layer("Legend", PICTURE, _always),
    "levels": Layer("Level lines of y", GEOMETRY, _fitted, geometry.level_lines),
    "normal": Layer("The arrow w", GEOMETRY, _straight, geometry.normal),
    "offset": Layer("Offset from the origin", GEOMETRY, _straight, geometry.offset),
    "distance": Layer("Distance from the cursor", GEOMETRY, _straight),
    "ruler": Layer("Ruler across the margin", GEOMETRY, _straight_svm, geometry.ruler),
    "slack": Layer("Slack segments", GEOMETRY, _straight_svm, geometry.slack),
    "alpha": Layer("Ring size by α", GEOMETRY, _svm),
    "term": Layer("Selected vector's kernel term", GEOMETRY, _svm, points.kernel_term),
    "hulls": Layer(
        "Convex hulls and separability", CLASSES, lambda it: it.class_count > 1, classes.hulls
    ),
    "ellipses": Layer("Gaussian ellipses", CLASSES, _gaussian, classes.ellipses),
    "one-score": Layer("Only the selected class's y", CLASSES, _many),
    "pairwise": Layer("Pairwise lines", CLASSES, _many, classes.pairwise_lines),
    "ambiguity": Layer("Ambiguous areas", CLASSES, _many_with_threshold, classes.ambiguity),
    "bayes": Layer("True Bayes boundary", STATISTICS, _generated, classes.bayes),
    "resamples": Layer("Resample: bootstrap boundaries", STATISTICS, _fitted),
}


def is_shown(name: str, outcome: Outcome) -> bool:
    return name in outcome.scene.layers and LAYERS[name].applies(outcome)
