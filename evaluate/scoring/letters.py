"""Letter bias: whether an answerer chooses some letter more or less often than that letter is right."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from cueforge.evaluate.scoring.matrix import RELIABLE_USERS, family
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import LetterBias


def letter_bias(answers: Sequence[Answer]) -> LetterBias | None:
    """Return the letter bias of the multiple-choice answers, or None if no such answer was parsed.

    Each letter's excess gets a two-sided t-test over users, with a Bonferroni correction for the number of letters. The
    variance is the jackknife variance over users, but at least that of independent questions.
    """
    from scipy.special import stdtr

    read = [one for one in answers if one.status == "ok" and not one.scoring]
    if not read:
        return None
    chosen, expected = np.array([one.choice for one in read], str), np.array([one.expected for one in read], str)
    families = np.unique([family(one) for one in read], return_inverse=True)[1]
    questions = np.unique([f"{family(one)}/{one.question}" for one in read], return_inverse=True)[1]
    users, letters = int(families.max()) + 1, np.union1d(chosen, expected).tolist()
    others = 1 - np.bincount(families) / len(read)
    totals, ps = {}, []
    for letter in letters:
        excess = (chosen == letter).astype(float) - (expected == letter)
        totals[letter] = total = float(excess.sum())
        if users > 1:
            between = ((np.bincount(families, excess - excess.mean()) / others) ** 2).sum()
            variance = max(between, (np.bincount(questions, excess) ** 2).sum(), 1)
            ps.append(2 * float(stdtr(users - 1, -abs(total) / math.sqrt(variance))))
    favoured = max(totals, key=totals.__getitem__)
    return LetterBias(
        expected=dict(sorted(Counter(one.expected for one in read).items())),
        favoured=favoured if totals[favoured] else None,
        excess=totals[favoured] / len(read),
        p=min(1, len(letters) * min(ps)) if ps else None,
        reliable=users >= RELIABLE_USERS,
    )
