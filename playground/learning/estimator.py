"""A method as a scikit-learn classifier. Nothing else in the package imports scikit-learn."""

from dataclasses import fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from playground.learning.arrays import Floats, Labels
from playground.learning.sample import Sample


def _has_probabilities(estimator: "Estimator") -> bool:
    """scikit-learn asks before there is a fit, and only a fit can tell. So make a tiny one."""
    if hasattr(estimator, "fit_"):
        return bool(estimator.fit_.has_probabilities)
    sample = Sample.of([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0, 1, 1])
    return bool(estimator._method().fit_sample(sample).has_probabilities)


class Estimator(ClassifierMixin, BaseEstimator):
    """Its parameters are the method's own. After `fit`, `fit_` is the playground's fit."""

    def __init__(self, kind: type, /, **parameters: Any) -> None:
        self._kind = kind
        for name, value in parameters.items():
            setattr(self, name, value)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {it.name: getattr(self, it.name) for it in fields(self._kind)}

    def __sklearn_clone__(self) -> "Estimator":
        return Estimator(self._kind, **self.get_params())

    def __repr__(self, N_CHAR_MAX: int = 0) -> str:
        defaults = {it.name: it.default for it in fields(self._kind)}
        given = {key: repr(it) for key, it in self.get_params().items()}
        changed = [f"{key}={it}" for key, it in given.items() if it != repr(defaults[key])]
        return f"{self._kind.__name__}({', '.join(changed)}).as_estimator()"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, labels = validate_data(self, X, y)
        check_classification_targets(labels)
        fit = self._method().fit(points, labels)
        if fit.model is None:
            raise ValueError(f"there is no discriminant: the fit's status is '{fit.status}'")
        self.fit_, self.classes_ = fit, fit.classes
        return self

    def predict(self, X: ArrayLike) -> Labels:
        points = self._points(X)
        return self.fit_.predict(points)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Less any threshold, as scikit-learn expects the sign to decide."""
        points = self._points(X)
        return self.fit_.decision_function(points) - self.fit_.decision_threshold

    @available_if(_has_probabilities)
    def predict_proba(self, X: ArrayLike) -> Floats:
        points = self._points(X)
        return self.fit_.predict_proba(points)

    def _method(self) -> Any:
        return self._kind(**self.get_params())

    def _points(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, reset=False))
