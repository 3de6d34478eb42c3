"""A solver's real iterations, recorded so that they can be played back."""

from dataclasses import dataclass, replace

import numpy as np

from playground.engine.charts.drawing import Drawing, blend, log_ticks, span, view_of
from playground.engine.marks import Label, Lines, Mark, Stroke
from playground.engine.polylines import joined
from playground.engine.readings import contours
from playground.engine.tint import Palette
from playground.learning.arrays import Floats
from playground.learning.fit import Fit
from playground.learning.glm import GLM, SOLVER
from playground.learning.method import Method
from playground.learning.polynomial import monomials
from playground.learning.sample import Sample
from playground.learning.svm.fit import SVMFit
from playground.learning.weight_space import WeightSpaceFit
from playground.learning.work import Work
from playground.scene.scene import Scene, subscript

MOST_VALUES = 2_000_000
"""Past this many points times steps, only every second, fourth, … step is kept."""
SLICE_NODES = 41


@dataclass(frozen=True, eq=False)
class Run:
    fits: list[Fit]
    curves: dict[str, Floats]
    """Each is (steps, 2): the iteration, and a value."""


@dataclass(frozen=True, eq=False)
class Recording:
    scene: Scene
    run: Run
    rival: Run | None = None
    """For a GLM, the same problem under its other solver."""
    surface: Drawing | None = None


def record(scene: Scene, output: int, palette: Palette) -> Work[Recording]:
    run = yield from run_of(scene.method, scene.sample)
    last = run.fits[-1]
    if not (isinstance(last, WeightSpaceFit) and isinstance(last.method, GLM)):
        return Recording(scene, run)
    (other,) = set(SOLVER.titles) - {last.method.solver}
    rival = yield from run_of(last.method.changed(solver=other), scene.sample)
    newton, descent = (rival, run) if other == "newton" else (run, rival)
    surface = yield from _error_surface(newton, descent, output, palette)
    return Recording(scene, run, rival, surface)


def run_of(method: Method, sample: Sample) -> Work[Run]:
    most = max(16, min(2048, MOST_VALUES // max(len(sample.codes) * sample.class_count, 1)))
    fits, stride = [], 1
    for count, step in enumerate(method.run(sample)):
        if count % stride == 0:
            fits.append(step())
            if len(fits) > most:
                fits, stride = fits[::2], 2 * stride
        yield
    last = step()
    fits = [fit for fit in fits if fit.model and fit.iteration < last.iteration] + [last]
    curves: dict[str, list[tuple[int, float]]] = {}
    for fit in fits:
        for name, value in _objectives(fit).items():
            curves.setdefault(name, []).append((fit.iteration, value))
        yield
    return Run(fits, {name: np.array(rows, float) for name, rows in curves.items()})


def _objectives(fit: Fit) -> dict[str, float]:
    if isinstance(fit, SVMFit):
        return {"primal": fit.objective, "dual": sum(machine.dual for machine in fit.machines)}
    if fit.objective is None:
        return {}
    return {SOLVER.titles.get(getattr(fit.method, "solver", ""), "E"): fit.objective}


def objective_chart(recording: Recording, position: int) -> Drawing:
    run, now = recording.run, recording.run.fits[position].iteration
    curves = run.curves | (recording.rival.curves if recording.rival else {})
    rows = np.concatenate([*curves.values(), np.empty((0, 2))])
    last, positive = max(rows[:, 0].max(initial=0), 1), rows[rows[:, 1] > 0, 1]
    long, steep = last > 200, len(positive) and positive.max() > 50 * np.median(positive[-3:])
    steep = steep or (recording.rival and len(positive) and positive.max() > 50 * positive.min())

    def placed(curve: Floats) -> Floats:
        steps, values = curve.T
        if steep:
            values = np.log10(np.where(values > 0, values, np.nan))
        return np.column_stack([np.log10(steps + 1) if long else steps, values])

    up = span(placed(rows)[:, 1], *(() if steep else (0,)))
    cursor, end = placed(np.array([[now, 1.0], [last, 1.0]]))[:, 0]
    marks: list[Mark] = [Lines(np.column_stack([[cursor, cursor], up]), Stroke.DOTTED)]
    for place, (name, curve) in enumerate(curves.items()):
        marks.append(Lines(placed(curve), Stroke.TRUTH if place else Stroke.BOUNDARY, label=name))
    step_ticks = tuple((float(np.log10(n + 1)), f"{n:,}") for n in (0, *10 ** np.arange(7)))
    ticks = step_ticks if long else (), log_ticks(*up) if steep else ()
    view = view_of((-0.02 * end, 1.02 * end), up)
    return Drawing(view, ("step", "objective"), tuple(marks), ticks=ticks)


def surface_chart(recording: Recording, position: int, output: int) -> Drawing:
    """The error surface with both solvers' paths, the played one only as far as it has got."""
    assert recording.surface is not None
    assert recording.rival is not None
    own, other = _path(recording.run, output)[: position + 1], _path(recording.rival, output)
    marks = (
        *recording.surface.marks,
        Lines(other, Stroke.TRUTH),
        Lines(own, Stroke.BOUNDARY),
        Label(
            own[-1], f"step {recording.run.fits[position].iteration:,}", Stroke.BOUNDARY, dot=True
        ),
    )
    return replace(recording.surface, marks=marks)


def sliced_weights(fit: WeightSpaceFit) -> list[int]:
    """w₁ and w₂, or w₀ and w₁ where there is only one term."""
    return [1, 2] if fit.own_weights.shape[1] > 2 else [0, 1]


def _path(run: Run, output: int) -> Floats:
    fits = [fit for fit in run.fits if isinstance(fit, WeightSpaceFit)]
    return np.array([fit.own_weights[output, sliced_weights(fit)] for fit in fits])


def _error_surface(newton: Run, descent: Run, output: int, palette: Palette) -> Work[Drawing]:
    """E over two of the weights, with the others held at their best values."""
    best = newton.fits[-1]
    assert isinstance(best, WeightSpaceFit)
    method, pair, basis = best.method, sliced_weights(best), best.method.basis
    features = (basis.to_monomials.T @ monomials(best.sample.inputs, basis.degree))[pair]
    centre = best.own_weights[output, pair]
    landmarks = np.array([centre, np.zeros(2), _path(descent, output)[0]])
    middle = (landmarks.min(axis=0) + landmarks.max(axis=0)) / 2
    reach = 0.85 * np.ptp(landmarks, axis=0).max() or 1.0
    axes = middle + np.linspace(-reach, reach, SLICE_NODES)[:, None]
    heights, targets = np.empty((SLICE_NODES, SLICE_NODES)), best.targets
    shrunk = np.array(pair) > 0
    assert best.objective is not None
    other_penalty = best.objective - best.losses.sum() - method.ridge / 2 * centre**2 @ shrunk
    a = best.training_outputs.copy()
    for row, column in np.ndindex(heights.shape):
        w = np.array([axes[column, 0], axes[row, 1]])
        a[output] = best.training_outputs[output] + (w - centre) @ features
        penalty = other_penalty + method.ridge / 2 * w**2 @ shrunk
        heights[row, column] = method.loss.values(a, targets).sum() + penalty
        yield
    shares = np.sqrt((heights - heights.min()) / (np.ptp(heights) or 1))
    lines = joined(contours(shares, np.linspace(0.08, 0.96, 12).tolist()))
    cell = 2 * reach / (SLICE_NODES - 1)
    (left, bottom), (right, top) = axes[0] - cell / 2, axes[-1] + cell / 2
    return Drawing(
        view_of((left, right), (bottom, top)),
        (f"w{subscript(pair[0])}  (click to choose a start)", f"w{subscript(pair[1])}"),
        (Lines(axes[0] + lines * cell, Stroke.FAINT),),
        image=blend(palette.background, palette.neutral, 0.5 * shares[::-1]),
        smooth=True,
    )
