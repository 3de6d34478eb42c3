import pickle

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import make_moons
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from playground import SVM
from playground.learning.catalogue import METHODS

POINTS, CODES = make_moons(40, noise=0.3, random_state=0)
LABELS = np.array(["ill", "well"])[CODES]


@pytest.mark.parametrize("kind", METHODS.values())
def test_every_method_is_a_scikit_learn_classifier(kind):
    estimator, own = clone(kind().as_estimator()), kind().fit(POINTS, LABELS)
    assert is_classifier(estimator)
    assert estimator.get_params().keys() == kind.parameters().keys()
    assert hasattr(estimator, "predict_proba") == own.has_probabilities
    with pytest.raises(NotFittedError):
        estimator.predict(POINTS)
    fitted = pickle.loads(pickle.dumps(estimator.fit(POINTS, LABELS)))
    assert fitted.score(POINTS, LABELS) == own.score(POINTS, LABELS) == 1 - own.training_error
    pipeline = make_pipeline(StandardScaler(), estimator)
    assert cross_val_score(pipeline, POINTS, LABELS, cv=2, scoring="roc_auc").min() >= 0


def test_a_grid_search_scores_as_it_does_with_svc():
    grid, weights = {"C": [0.1, 10], "gamma": [0.3, 3]}, {"ill": 2}
    ours, theirs = (
        GridSearchCV(it, grid, cv=3).fit(POINTS, LABELS)
        for it in (SVM(class_weight=weights).as_estimator(), SVC(class_weight=weights, tol=1e-6))
    )
    assert ours.cv_results_["mean_test_score"] == pytest.approx(
        theirs.cv_results_["mean_test_score"]
    )
    assert ours.best_estimator_.fit_.method == SVM(class_weight=weights, **theirs.best_params_)


def test_scikit_learn_draws_its_boundary():
    figure = pytest.importorskip("matplotlib.figure").Figure()
    from sklearn.inspection import DecisionBoundaryDisplay

    estimator = SVM().as_estimator().fit(POINTS, LABELS)
    shown = DecisionBoundaryDisplay.from_estimator(
        estimator, POINTS, grid_resolution=5, ax=figure.gca()
    )
    nodes = np.column_stack([shown.xx0.ravel(), shown.xx1.ravel()])
    assert shown.response.ravel() == pytest.approx(estimator.fit_.decision_function(nodes))
