import pytest

from playground.learning.hand_set_scores import HandSetScores

SCORES = HandSetScores(1, 2, 3, -1, 0, 0.5, 0, -2, 1)
POINTS = [(1, 1), (-3, 0), (0, -4), (9, 9)]


@pytest.mark.parametrize(
    ("labels", "outputs"),
    [([0, 1, 2, 0], [6, -0.5, -1]), ([0, 1, 1, 0], [6.5]), ([0, 1, 2, 3], [6, -0.5, -1, 0])],
    ids=["three classes", "two share one output", "a fourth scores 0"],
)
def test_each_class_has_the_score_that_was_set(labels, outputs):
    fit = SCORES.fit(POINTS, labels)
    assert abs(fit.training_outputs[:, 0]).tolist() == [abs(it) for it in outputs]


def test_the_largest_score_wins():
    assert SCORES.fit(POINTS, list("abca")).predict(POINTS).tolist() == list("abca")
