"""An open-set test: whether features belong to the class that a classifier chose, or to an unknown class."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

_SHRINKAGE = 0.1
_FOLDS = 4
_PASS_RATE = 0.98  # the share of held-out examples that pass


class OpenSetTest(NamedTuple):
    """A test of the cosine distance to a class, in a discriminant space whose origin is class 0, the background.

    A weaker example of a class lies nearer to the origin but in the same direction, so its strength does not matter.
    """

    origin: NDArray[Any]
    projection: NDArray[Any]
    """The matrix that maps features to the discriminant space."""
    directions: NDArray[Any]
    """A unit vector for each class from 1 on."""
    limits: NDArray[Any]
    """The greatest distance that passes, for each class from 1 on."""

    @classmethod
    def fit(cls, features: NDArray[Any], labels: NDArray[Any]) -> Self:
        """Return a fitted test.

        Each class's limit is the same multiple of that class's mean cross-validated distance.
        """
        folds = np.empty(len(labels), dtype=int)
        folds[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % _FOLDS
        distances = np.zeros(len(labels))
        for fold in range(_FOLDS):
            held_out = (folds == fold) & (labels > 0)
            trial = cls._without_limits(features[folds != fold], labels[folds != fold])
            distances[held_out] = trial._distances(features[held_out], labels[held_out])
        distances, classes = distances[labels > 0], labels[labels > 0] - 1
        class_means = np.bincount(classes, distances) / np.bincount(classes)
        limits = class_means * np.quantile(distances / class_means[classes], _PASS_RATE)
        return cls._without_limits(features, labels)._replace(limits=limits)

    @classmethod
    def _without_limits(cls, features: NDArray[Any], labels: NDArray[Any]) -> Self:
        from sklearn.covariance import ShrunkCovariance

        scale = features.std(axis=0) + 1e-9
        means = np.array([features[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
        within = ShrunkCovariance(store_precision=False, shrinkage=_SHRINKAGE).fit((features - means[labels]) / scale)
        offsets = (means[1:] - means[0]) / scale
        axes = np.linalg.solve(within.covariance_, offsets.T)
        # The rows of this factor are the class means, in coordinates where the within-class covariance is spherical.
        centres = np.linalg.cholesky(offsets @ axes)
        projection = np.linalg.solve(centres, axes.T).T / scale[:, None]
        directions = centres / np.linalg.norm(centres, axis=1, keepdims=True)
        return cls(means[0], projection, directions, np.full(len(centres), np.inf))

    def _distances(self, features: NDArray[Any], labels: NDArray[Any] | int) -> NDArray[Any]:
        points = (features - self.origin) @ self.projection
        return np.asarray(1 - (points * self.directions[labels - 1]).sum(axis=-1) / np.linalg.norm(points, axis=-1))

    def passes(self, features: NDArray[Any], label: int) -> bool:
        """Return whether one example is within the distance limit of class `label` (never the background)."""
        return bool(self._distances(features, label) <= self.limits[label - 1])
