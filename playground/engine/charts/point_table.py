"""The numbers for each point."""

import numpy as np

from playground.engine.outcome import Outcome
from playground.learning.arrays import Floats
from playground.learning.glm import GLM
from playground.learning.work import Work, slices
from playground.scene.scene import subscript

KINDS = ("α = 0", "free, on the margin", "bounded, ξ ≤ 1", "bounded, ξ > 1")
KIND = "kind"


def point_columns(outcome: Outcome) -> Work[dict[str, Floats]]:
    """Each has a value for every point of the scene, with NaN where there is none."""
    fit, points, machine = outcome.fit, outcome.scene.points, outcome.machine
    if fit.model is None or outcome.misclassified is None:
        return {}
    training = np.flatnonzero(~points.is_test)

    def spread(values: np.ndarray, rows: np.ndarray = training) -> Floats:
        column = np.full(len(points), np.nan)
        column[rows] = values
        return column

    activations, outputs = spread(np.array(np.nan)), spread(np.array(np.nan))
    if machine is not None:
        training = training[machine.rows]
        activations[training] = outputs[training] = machine.values
    unknown = np.flatnonzero(np.isnan(outputs))
    for part in slices(len(unknown), fit.model.point_cost):
        a = fit.outputs(points.xy[unknown[part]])
        y = fit.method.loss.activate(a) if isinstance(fit.method, GLM) else a
        activations[unknown[part]], outputs[unknown[part]] = a[outcome.output], y[outcome.output]
        yield

    plain = outcome.class_count == 2 or fit.rule.pairwise
    index = "" if plain else subscript(outcome.classes[outcome.output] + 1)
    targets = fit.targets[outcome.output] if machine is None else machine.targets
    columns = {f"t{index}": spread(targets, training)}
    if isinstance(fit.method, GLM):
        columns[f"a{index}(x)"] = activations
    columns[f"y{index}(x)"] = np.where(np.abs(outputs) < 1e-13, 0.0, outputs)
    if machine is not None:
        slack = (
            np.where(machine.bounded, machine.slack, 0)
            if fit.status == "converged"
            else machine.slack
        )
        kinds = np.select([machine.free, machine.bounded & (slack > 1), machine.bounded], [1, 3, 2])
        for title, values in (("α", machine.alpha), ("ξ (loss)", slack), (KIND, kinds)):
            columns[title] = spread(values, training)
    elif fit.losses is not None:
        columns["loss"] = spread(np.where(fit.losses < 1e-26, 0.0, fit.losses))
    return columns
