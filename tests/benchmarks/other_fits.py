"""Cold fits beside scikit-learn's nearest equivalent, with the training points classified too."""

import warnings
from functools import partial

from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron as PeerPerceptron
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier

from playground import (
    AdaBoost,
    Fisher,
    GaussianDiscriminant,
    NearestNeighbours,
    NeuralNetwork,
    Perceptron,
)
from tests.benchmarks.fits import blobs, moons, timed
from tests.benchmarks.table import Row

PEERS = {
    Perceptron(): PeerPerceptron(shuffle=False),
    Fisher(): LinearDiscriminantAnalysis(),
    GaussianDiscriminant("diagonal"): GaussianNB(),
    NearestNeighbours(): KNeighborsClassifier(),
    AdaBoost(): AdaBoostClassifier(n_estimators=20),
    NeuralNetwork(): MLPClassifier([4], "tanh", solver="lbfgs", alpha=1e-3, random_state=0),
}
"""The peers of the perceptron and the network stop by other rules, so each row has both errors."""


def _our_error(method, data):
    return method.fit(*data).training_error


def _peer_error(peer, data):
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return 1 - peer.fit(*data).score(*data)


def measure():
    for method, peer in PEERS.items():
        for count in (500, 20_000):
            for classes, data in ((2, moons(count)), (6, blobs(count, 6))):
                error, ours = timed(partial(_our_error, method, data))
                peer_error, theirs = timed(partial(_peer_error, peer, data))
                scene = f"{count:,} points, {classes} classes"
                yield Row(
                    f"{method.caption}, {scene} ({error:.1%} / {peer_error:.1%})", ours, theirs
                )
