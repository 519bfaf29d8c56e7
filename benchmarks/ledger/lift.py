"""How much of the oracle's lead over no context each memory has on implicit questions: lift.py SPLIT RUN.

Intervals are from 10,000 resamples of the users, each with their twin.
"""

import sys

import numpy as np

from cueforge.evaluate.runs.files import ANSWERS, parse_answers
from cueforge.evaluate.scoring.matrix import family, is_answered, is_right
from cueforge.schemas import load_split
from cueforge.schemas.io.store import Store


def main(split, run):
    kinds = {}
    for user in load_split(split).users:
        media = {medium.id: medium.kind for medium in user.media()}
        for key in user.gold().keys:
            if key.explicitness == "implicit" and not key.group:
                kinds[user.id, key.question] = {"all", media[key.evidence_media[0]], key.cue_type}
    answers = [one for one in parse_answers(Store(run).read(ANSWERS), ANSWERS) if (one.user, one.question) in kinds]
    if not all(map(is_answered, answers)):
        sys.exit("The run has errors. Repeat it until it has none.")
    settings, users = list(dict.fromkeys(one.setting for one in answers)), sorted(set(map(family, answers)))
    draws = np.random.default_rng(0).multinomial(len(users), [1 / len(users)] * len(users), 10_000)
    for title in "all", "image", "audio", "direct", "inferred":
        if not (part := [one for one in answers if title in kinds[one.user, one.question]]):
            continue
        right = {name: np.zeros(len(users)) for name in settings}
        for one in part:
            right[one.setting][users.index(family(one))] += is_right(one)
        asked, ceiling = len(part) // len(settings), right["oracle"] - right["no-context"]
        print(f"{title}: {asked} questions")
        for name in settings:
            lead = right[name] - right["no-context"]
            # A resample in which the oracle has no lead has no lift. It counts against the interval at both ends.
            lifts = np.where(draws @ ceiling > 0, draws @ lead / np.maximum(draws @ ceiling, 1), np.nan)
            low = np.quantile(np.nan_to_num(lifts, nan=-np.inf), 0.025, method="lower")
            high = np.quantile(np.nan_to_num(lifts, nan=np.inf), 0.975, method="higher")
            lift = (
                f"{lead.sum() / max(ceiling.sum(), 1):.2f} ({low:.2f} to {high:.2f})"
                if ceiling.sum() > 0
                else "undefined"
            )
            print(f"  {name:12} {100 * right[name].sum() / asked:5.1f}%  lift {lift}")


if __name__ == "__main__":
    main(*sys.argv[1:])
