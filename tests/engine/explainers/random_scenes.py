"""Seeded scenes of every method, and how far the copied script is from the fit in each."""

import math

import numpy as np

from playground import (
    SVM,
    AdaBoost,
    Fisher,
    GaussianDiscriminant,
    LeastSquares,
    LogisticRegression,
    NearestNeighbours,
    NeuralNetwork,
    Perceptron,
    SigmoidGLM,
    TanhGLM,
)
from playground.learning.polynomial_basis import PolynomialBasis
from playground.scene.points import Points
from playground.scene.scene import Scene, default_class_names


def random_method(random):
    def pick(*choices):
        return choices[random.integers(len(choices))]

    shared = {"standardise": pick(False, False, True)}
    kind = pick(
        SVM,
        SVM,
        SVM,
        SVM,
        LeastSquares,
        PolynomialBasis,
        TanhGLM,
        SigmoidGLM,
        LogisticRegression,
        GaussianDiscriminant,
    )
    if kind is GaussianDiscriminant:
        return kind(pick("shared", "separate"), **shared)
    shared["class_weight"] = pick(None, None, "balanced", {"C₁": 5})
    if kind is SVM:
        kernel = pick(*SVM.parameters()["kernel"].titles)
        C, gamma = pick(0.01, 1, 1, 100, 1e4, math.inf), pick(0.1, 1, 1, 10)
        scheme = pick("one-vs-one", "one-vs-rest")
        return SVM(kernel, C, gamma, pick(2, 3, 5), pick(1, 1, 0, -1), scheme, **shared)
    if kind not in (LeastSquares, PolynomialBasis):
        shared["solver"] = pick("newton", "newton", "newton", "gradient-descent")
    shared["terms"] = pick(*[()] * 6, ("x1", "x1*x2", "x1^2+x2^2"))
    return kind(pick(1, 1, 2, 3, 6), pick(0, 1e-3, 1e-3, 1), **shared)


def random_course_method(random):
    """Those that `random_method` leaves out."""

    def pick(*choices):
        return choices[random.integers(len(choices))]

    bumps = {"basis": "gaussian", "grid": pick(2, 4), "width": pick(0.3, 1.5)}
    weighted = {"class_weight": pick(None, "balanced", {"C₁": 5})}
    method = pick(
        Perceptron(pick(1, 0.1), stop_after=pick(7, 300), **pick({}, {"degree": 3}, bumps)),
        Fisher(direction=pick("fisher", "means", "angle"), angle=33),
        GaussianDiscriminant("diagonal"),
        NearestNeighbours(pick(1, 2, 5, 30)),
        AdaBoost(pick(3, 60), **weighted),
        NeuralNetwork(pick(1, 4), pick(0.01, 1), **weighted),
        pick(LeastSquares, TanhGLM, LogisticRegression)(ridge=pick(1e-3, 1), **bumps, **weighted),
    )
    return method.changed(standardise=pick(False, True))


def random_scene(seed, random_method=random_method):
    random = np.random.default_rng(seed)
    classes, count = random.choice([2, 2, 3, 5, 8]), random.choice([8, 20, 60, 150])
    labels = np.arange(count) % classes
    points = random.uniform(-3, 3, (classes, 2))[labels]
    points += random.normal(0, random.choice([0.3, 1, 2]), points.shape)
    if random.random() < 0.25:
        points = points.round()
    if random.random() < 0.2:
        points = points * random.choice([0.1, 1, 30]) + random.choice([0, 200])
    return Scene(Points.of(points, labels), default_class_names(classes), (random_method(random),))


def disagreement(code, fit):
    """The share of the plane round the points in which the script picks another class."""
    low, high = fit.points.min(axis=0), fit.points.max(axis=0)
    probes = low + (high - low) * np.random.default_rng(0).uniform(-0.2, 1.2, (1000, 2))
    script = {"print": lambda *_: None}
    exec(code, script)
    return np.mean(script["predict"](probes) != fit.decide(probes))
