import numpy as np
from sklearn.datasets import load_iris

from playground.scene.examples import EXAMPLES
from playground.scene.reading.opening import scene_for
from playground.scene.scene import Scene


def test_iris_is_scikit_learns():
    data, iris = EXAMPLES["iris"].dataset(), load_iris()
    assert (data.xy == iris.data[:, 2:]).all()
    assert (data.classes == iris.target).all()
    assert data.axis_titles == ("petal length (cm)", "petal width (cm)")


def test_penguins():
    data = EXAMPLES["penguins"].dataset()
    assert data.class_names == ("Adelie", "Chinstrap", "Gentoo")
    assert np.bincount(data.classes).tolist() == [151, 68, 123]
    assert data.xy.sum(axis=0).round(1).tolist() == [15021.3, 5865.7]


def test_each_example_opens_with_a_good_fit():
    for example in EXAMPLES.values():
        scene = scene_for(example.dataset(), Scene())
        assert scene.method.fit_sample(scene.sample).training_error < 0.05
