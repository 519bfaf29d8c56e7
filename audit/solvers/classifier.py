"""A solver that learns from other users' stems, options and answers: logistic regression over a question's options."""

import math
from collections.abc import Hashable, Iterator, Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cueforge.audit.common.folds import folds_of
from cueforge.audit.common.subjects import Item
from cueforge.schemas.words import tokens

_LOOSE_FIT = {"maxiter": 25, "ftol": 1e-3}  # a loose fit is enough: only the top option matters

Floats = NDArray[np.float64]


def _features(item: Item) -> Iterator[list[list[Hashable]]]:
    """Yield each option's features in groups. All groups have equal weight, whatever their size."""
    stem = dict.fromkeys(tokens(item.stem))
    lengths = sorted(map(len, item.options))
    for place, option in enumerate(item.options):
        words = dict.fromkeys(tokens(option))
        yield [
            [("letter", place)],
            [("length", lengths.index(len(option)))],
            [("echoes", min(3, len(words.keys() & stem.keys())))],
            [("form", option[:1].isupper(), "" if option[-1:].isalnum() else option[-1:])],
            [("option", option)],
            [("word", word) for word in words],
            [("stem", word, option) for word in stem],
            [("stem and letter", word, place) for word in stem],
        ]


def _matrix(items: Sequence[Item]) -> Any:
    """Return a sparse feature matrix with one row for each option."""
    from scipy.sparse import csr_array

    known: dict[Hashable, int] = {}
    columns: list[int] = []
    values: list[float] = []
    ends = [0]
    for item in items:
        for groups in _features(item):
            for group in filter(None, groups):
                columns += [known.setdefault(feature, len(known)) for feature in group]
                values += [1 / math.sqrt(len(group))] * len(group)
            ends.append(len(columns))
    matrix = csr_array((values, columns, ends))
    return matrix[:, np.flatnonzero(np.bincount(columns) > 2)]  # features of just one twin pair cannot generalise


def _fit(matrix: Any, sizes: NDArray[np.int64], answers: NDArray[np.int64]) -> Floats:
    """Fit and return the weights of a softmax over each question's options, with a unit Gaussian prior."""
    from scipy.optimize import minimize

    starts, transposed = np.cumsum(sizes) - sizes, matrix.T

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = matrix @ weights
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        totals = np.add.reduceat(np.exp(scores), starts)
        errors = np.exp(scores) / np.repeat(totals, sizes)
        errors[starts + answers] -= 1
        value = np.log(totals).sum() - scores[starts + answers].sum() + np.square(weights).sum() / 2
        return float(value), transposed @ errors + weights

    return np.asarray(minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", options=_LOOSE_FIT).x)


def cross_validated(items: Sequence[Item]) -> list[str]:
    """Predict a letter for each question, with a model trained on neither its user nor their twin.

    The items must come from at least two families.
    """
    folds = folds_of([item.family for item in items])
    sizes = np.array([len(item.options) for item in items])
    answers = np.array([ascii_uppercase.index(item.key.answer) for item in items])
    matrix, scores = _matrix(items), np.zeros(sizes.sum())
    for fold in np.unique(folds) if matrix.shape[1] else ():
        held = np.repeat(folds == fold, sizes)
        scores[held] = matrix[held] @ _fit(matrix[~held], sizes[folds != fold], answers[folds != fold])
    return [ascii_uppercase[int(part.argmax())] for part in np.split(scores, np.cumsum(sizes)[:-1])]
