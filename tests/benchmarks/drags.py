"""Every method's drag frame at 500 points, against a plain frame: least squares on 20."""

import numpy as np

from playground import SVM, GaussianDiscriminant, LeastSquares, LogisticRegression, TanhGLM
from playground.learning.catalogue import METHODS
from playground.learning.hand_drawn import HandDrawn
from tests.benchmarks.table import Row
from tests.benchmarks.window import dragging, frame_seconds, moons, notch_seconds, opened

SCENES = [
    *(kind() for kind in METHODS.values() if kind is not SVM),
    GaussianDiscriminant("separate"),
    GaussianDiscriminant("diagonal"),
    LeastSquares(basis="gaussian"),
    LogisticRegression(basis="gaussian"),
    LeastSquares(10),
    LogisticRegression(6),
    LogisticRegression(8),
    LogisticRegression(solver="gradient-descent"),
    TanhGLM(3, solver="gradient-descent"),
    TanhGLM(6),
    *(SVM(kernel) for kernel in ("linear", "poly", "rbf", "exponential")),
    SVM("poly", degree=8),
    SVM("poly", degree=10),
    SVM(gamma=30),
    SVM("sigmoid", gamma=0.1, coef0=-1),
]


def streaks(count, classes):
    """Slanted, overlapping classes round a ring."""
    random, labels = np.random.default_rng(2027), np.arange(count) % classes
    angles = 2 * np.pi * labels / classes
    centres = np.column_stack([2.2 * np.cos(angles), 1.3 * np.sin(angles)])
    shapes = random.normal(0.5 * np.eye(2), 0.3, (classes, 2, 2))
    return centres + (shapes[labels] @ random.normal(size=(count, 2, 1)))[..., 0], labels


def clouds(count):
    """Two classes that overlap, which two streaks do not. Training then goes its full length."""
    labels = np.arange(count) % 2
    return np.random.default_rng(2027).normal(1.5 * labels[:, None], size=(count, 2)), labels


def slow_frame_seconds(data, method):
    """The 80th percentile over one drag."""
    with opened(*data, method) as user, dragging(user) as moves:
        return np.percentile([frame_seconds(user, [move]) for move in moves[:60]], 80)


def measure(methods=SCENES):
    # The first window of a process is slower, which would flatter every ratio.
    plain = min(slow_frame_seconds(streaks(20, 2), LeastSquares()) for _ in range(3))
    for method in methods:
        scenes = {"2 classes": streaks(500, 2), "2 overlapping classes": clouds(500)}
        if not isinstance(method, HandDrawn):
            scenes["6 classes"] = streaks(500, 6)
        caption = method.caption + " by gradient descent" * getattr(method, "descends", False)
        for name, data in scenes.items():
            ours = slow_frame_seconds(data, method)
            title = f"{caption}, {name}: {ours / plain:.1f} plain frames"
            yield Row(title, ours, plain, 1 / 3)
    with opened(*moons(2000), SVM()) as user:
        ours = notch_seconds(user)
    yield Row(f"A notch of γ, 2,000 points: {ours / plain:.1f} plain frames", ours, plain, 1 / 4)
