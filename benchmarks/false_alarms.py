"""How often the audit's tests fail a sound split, and how often they catch a planted fault.

The questions and answers are the real planner's, at the cpu preset's size. No text or medium is made. In place of
the answering model stand two solvers that are blind but not random: each has fixed tastes in options and letters.
"""

import argparse
import zlib
from collections import Counter
from random import Random

from cueforge.audit.common.subjects import Item
from cueforge.audit.common.verdicts import corrected
from cueforge.audit.solvers.blind import at_chance, letter_balance, model_free
from cueforge.configs.loading import load_config
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.truth import arrange, draw_truths
from cueforge.schemas import Key

LETTERS = "ABCD"


def planned(planner):
    for plan in planner.plans():
        truths = draw_truths(plan)
        for question in plan.questions:
            choices, topic = arrange(plan, question, truths), question.topic
            options = tuple(getattr(choice.shown, "name", choice.shown) for choice in choices)
            for truth in truths:
                answer = LETTERS[[choice.value for choice in choices].index(truth.answer(topic))]
                side = "explicit" if topic.explicit else "implicit"
                key = Key(
                    question=question.id,
                    task=question.task,
                    trait=topic.trait.id,
                    explicitness=side,
                    answer=answer,
                    unanswerable=topic.unanswerable,
                )
                stem = f"{question.stem} {question.shown.name}" if question.shown else question.stem
                yield Item(truth.user, plan.user, stem, options, key, None if topic.group else side)


def moved(items, place):
    """The right option of each question, or of its twin's, swapped to the place that `place` gives, if any."""
    swaps = {}
    for item in items:
        own = LETTERS.index(item.key.answer)
        if (name := (item.family, item.key.question)) not in swaps:
            to = place()
            swaps[name] = {} if to is None else {own: to, to: own}
        swap = swaps[name]
        options = tuple(item.options[swap.get(index, index)] for index in range(4))
        yield item._replace(options=options, key=item.key.model_copy(update={"answer": LETTERS[swap.get(own, own)]}))


def shuffled(items, rng):
    orders = {}
    for item in items:
        order = orders.setdefault((item.family, item.key.question), rng.sample(range(4), 4))
        key = item.key.model_copy(update={"answer": LETTERS[order.index(LETTERS.index(item.key.answer))]})
        yield item._replace(options=tuple(item.options[index] for index in order), key=key)


def marked(item):
    return item._replace(options=tuple(f"surely {one}" if one == item.answer else one for one in item.options))


FAULTS = {
    "none": lambda items, rng: items,
    "none, letters drawn freely": shuffled,
    "a third of the answers moved to A": lambda items, rng: moved(items, lambda: 0 if rng.random() < 1 / 3 else None),
    "no companions": lambda items, rng: [
        item for item in items if item.key.unanswerable or item.key.task != "answer_refusal"
    ],
    "a word marks a third of the answers": lambda items, rng: [
        marked(item) if zlib.crc32(f"{item.family}{item.stem}".encode()) % 3 == 0 else item for item in items
    ],
}


def by_taste(item, salt):
    tastes = [zlib.crc32(f"{salt}{option}".encode()) / 2**32 - 0.1 * n for n, option in enumerate(item.options)]
    return LETTERS[tastes.index(max(tastes))]


def failed(items):
    solved = dict(model_free(items))
    solved["no-context"] = [(item, by_taste(item, 1)) for item in items]
    solved["words-only"] = [(item, by_taste(item, 2)) for item in items if item.side == "implicit"]
    checks = [letter_balance(items), *(at_chance(name, choices) for name, choices in solved.items())]
    return [check.name for check in corrected(checks) if check.ok is False]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=10)
    parser.add_argument("--splits", type=int, default=300)
    arguments = parser.parse_args()
    settings = load_config("cpu", [("generate.users", arguments.users)]).generate
    catalog = load_catalog(None)
    found = {name: [] for name in FAULTS}
    for seed in range(arguments.splits):
        items = list(planned(Planner(catalog, settings, seed)))
        for name, plant in FAULTS.items():
            if name.startswith("none") or seed % 5 == 0:
                found[name].append(failed(list(plant(items, Random(seed)))))
    for name, splits in found.items():
        checks = dict(Counter(check for split in splits for check in split))
        print(f"{name}: {sum(map(bool, splits))} of {len(splits)} splits fail {checks}")


if __name__ == "__main__":
    main()
