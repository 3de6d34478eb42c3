"""Every deeper view. Its name is what lessons save. Its code loads when it is first opened."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from playground.engine.explainers.catalogue import explain, has_working
from playground.engine.outcome import Outcome
from playground.learning.validation import FOLDS, KERNEL_SEARCH, sweepable
from playground.ui.context import WindowContext

if TYPE_CHECKING:
    from playground.ui.views.deeper_view import DeeperView


@dataclass(frozen=True)
class ViewKind:
    title: str
    class_name: str
    """With its module in this package, as "point_table:TableView"."""
    applies: Callable[[Outcome], bool]
    needs: str = "a finished fit"
    width: int = 0
    """What it needs to be read without scrolling, if that is more than a chart does."""
    extra_height: int = 0
    """For more than one row of controls."""
    row_width: int = 0
    """For charts that must not be flat. Beside a low plot, they take this to stand side by side."""

    def create(self, context: WindowContext) -> "DeeperView":
        return resolve_name(f"playground.ui.views.{self.class_name}")(context)


def _has_decisions(outcome: Outcome) -> bool:
    return outcome.misclassified is not None


def _has_losses(outcome: Outcome) -> bool:
    return _has_decisions(outcome) and outcome.class_count == 2 and outcome.fit.loss is not None


def _iterates(outcome: Outcome) -> bool:
    took_steps = outcome.fit.iteration > 0 or outcome.is_replay
    return outcome.has_model and (outcome.method.iterates or took_steps)


def _searches(*names: str) -> Callable[[Outcome], bool]:
    def applies(outcome: Outcome) -> bool:
        offered = [] if outcome.method.drawn_line else sweepable(outcome.method)
        enough = outcome.class_count > 1 and len(outcome.ids) >= FOLDS
        return enough and bool(offered) and set(names) <= set(offered)

    return applies


VIEWS = {
    "table": ViewKind("Point Table", "point_table:TableView", lambda outcome: True, width=660),
    "working": ViewKind(
        "The Working",
        "working:WorkingView",
        has_working,
        "a fit by a method whose calculation it knows",
    ),
    "dual": ViewKind(
        "The Dual",
        "dual:DualView",
        lambda it: explain(it).has_dual,
        "a fitted SVM with three points or more, and a positive semi-definite kernel",
        extra_height=130,
    ),
    "loss": ViewKind(
        "Residuals and Losses",
        "plain_charts:LossView",
        _has_losses,
        "two classes, and a method that minimises a loss",
    ),
    "confusion": ViewKind("Confusion Matrix", "plain_charts:ConfusionView", _has_decisions),
    "roc": ViewKind(
        "ROC, Threshold and Costs",
        "roc:ROCView",
        lambda it: _has_decisions(it) and it.class_count == 2,
        "two classes and a finished fit",
        extra_height=50,
        row_width=432,
    ),
    "space": ViewKind("Feature Space in 3D", "space:SpaceView", _has_decisions),
    "terms": ViewKind(
        "Basis Terms",
        "terms:TermsView",
        lambda it: bool(it.fit.term_weights) and it.method.chosen_terms is not None,
        "a method with a polynomial basis",
    ),
    "profile": ViewKind("Profile Along a Line", "plain_charts:ProfileView", _has_decisions),
    "gram": ViewKind(
        "Gram Matrix",
        "plain_charts:GramView",
        lambda it: bool(it.fit.kernel_function),
        "a fitted SVM",
    ),
    "training": ViewKind(
        "Watch It Learn",
        "training:TrainingView",
        _iterates,
        "a fit by a method that iterates, such as a GLM or an SVM",
    ),
    "curve": ViewKind(
        "Error Against a Parameter",
        "searches:CurveView",
        _searches(),
        f"two classes, {FOLDS} points and a method with a numeric parameter",
    ),
    "heat-map": ViewKind(
        "C × γ Heat Map",
        "searches:HeatMapView",
        _searches(*KERNEL_SEARCH),
        f"two classes, {FOLDS} points and an SVM whose kernel has a γ",
    ),
}
