"""A learner for few examples: it picks the option whose label has the nearest mean on one trace.

One trace that gives answers away is then not drowned by the many that do not, and can be named.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cueforge.audit.common.folds import folds_of

Mask = NDArray[np.bool_]


class Example(NamedTuple):
    """A choice among options. All examples of a task have the same traces and the same kinds of label."""

    family: str
    traces: Mapping[str, float]
    labels: Mapping[str, Sequence[Hashable]]
    """Each option's label, by the kind of label, such as its letter or the value that it stands for."""
    right: int
    """The index of the right option."""
    weight: float = 1


class _Rule:
    """Guesses one kind of label from one trace."""

    def __init__(self, examples: Sequence[Example], trace: str, kind: str) -> None:
        self.name = f"the {kind} from the {trace}"
        numbers: dict[Hashable, int] = {}
        self._labels = np.full((len(examples), max(len(one.labels[kind]) for one in examples)), -1)
        for row, one in zip(self._labels, examples, strict=True):
            row[: len(one.labels[kind])] = [numbers.setdefault(label, len(numbers)) for label in one.labels[kind]]
        self._count = len(numbers)
        self._right = np.array([row[one.right] for row, one in zip(self._labels, examples, strict=True)])
        self._values = np.array([one.traces[trace] for one in examples], float)

    def guess(self, trained: Mask, asked: Mask) -> NDArray[np.int64]:
        """Return an option for each asked example. A label that was never right in training has the overall mean."""
        right, values = self._right[trained], self._values[trained]
        overall = values.mean() if len(values) else 0
        seen = np.bincount(right, minlength=self._count)
        means = overall + np.bincount(right, values - overall, self._count) / np.maximum(seen, 1)
        distances = np.abs(means[self._labels[asked]] - self._values[asked, None]).round(9)
        return np.asarray(np.where(self._labels[asked] < 0, np.inf, distances).argmin(axis=1))


def cross_validated(examples: Sequence[Example]) -> tuple[list[int], str]:
    """Guess an option for each example, having learnt from other families. Also name the rule that was used most.

    Each fold uses the rule that does best in a cross-validation of the other folds.
    """
    rules = [_Rule(examples, *names) for names in product(examples[0].traces, examples[0].labels)]
    folds = folds_of([one.family for one in examples])
    right, weights = np.array([one.right for one in examples]), np.array([one.weight for one in examples])

    def score(rule: _Rule, known: Mask) -> float:
        inner = (folds == fold for fold in np.unique(folds[known]))
        return sum(weights[held] @ (rule.guess(known & ~held, held) == right[held]) for held in inner)

    guesses, used = np.zeros(len(examples), int), Counter[str]()
    for held in (folds == fold for fold in np.unique(folds)):
        best = rules[int(np.argmax([score(rule, ~held) for rule in rules]))]
        guesses[held] = best.guess(~held, held)
        used[best.name] += 1
    return guesses.tolist(), used.most_common(1)[0][0]
