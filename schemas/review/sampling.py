"""The random sample of a review, and the rate of good questions in it."""

from collections import defaultdict

from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import dump, parse
from cueforge.schemas.errors import UsageError
from cueforge.schemas.intervals import interval
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.review import Rate, Sample, Sampled
from cueforge.schemas.review.originals import Originals
from cueforge.schemas.review.resolving import Item, Review, Verdict
from cueforge.schemas.split import read_document

SAMPLE = "gold/review/sample.json"


def read_sample(store: Store) -> Sample | None:
    return parse("review-sample", read_document(store, SAMPLE), SAMPLE) if store.exists(SAMPLE) else None


def population(originals: Originals) -> list[Item]:
    return [Item(family.id, question.id) for family in originals for question in family.own.questions]


def is_current(sample: Sample, originals: Originals) -> bool:
    """Return whether the split still has every question of the sample, as it was drawn."""
    return all(
        one.user in originals.family_of
        and one.question in originals[one.user].own.key
        and originals[one.user].fingerprint(one.question) == one.fingerprint
        for one in sample.questions
    )


def draw_sample(originals: Originals, size: int, seed: int | None) -> Sample:
    """Return the stored sample, or draw and store one. Only a split that has changed or grown gets another."""
    store, items = originals.store, population(originals)
    if (stored := read_sample(store)) and is_current(stored, originals):
        if size == len(stored.questions) and seed in (None, stored.seed):
            return stored
        if stored.population == len(items):
            raise UsageError(
                f"{store.url} has a sample already, and a second one would let the better rate be chosen. "
                f"Go on with --sample {len(stored.questions)} --seed {stored.seed}."
            )
    if not 0 < size <= len(items):
        raise UsageError(f"--sample must be between 1 and the split's {len(items)} questions. Twins count once.")
    drawn = sorted(items, key=lambda item: fingerprint(seed or 0, *item))[:size]
    sample = Sample(
        seed=seed or 0,
        population=len(items),
        questions=tuple(
            Sampled(user=user, question=id, fingerprint=originals[user].fingerprint(id)) for user, id in drawn
        ),
        earlier=stored.earlier + 1 if stored else 0,
    )
    store.write(SAMPLE, dump("review-sample", sample, SAMPLE))
    return sample


def is_good(verdict: Verdict | None) -> bool | None:
    """Return whether a question was accepted as it was generated, or None if nobody has judged that."""
    if not verdict:
        return None
    if verdict.entry.decision != "accept" or verdict.remakes:
        return False
    return None if verdict.saw_remade else True


def rate_of(sample: Sample, review: Review) -> Rate:
    """Return the sample's rate. Its interval takes users, and not questions, as independent."""
    by_user: defaultdict[str, list[bool | None]] = defaultdict(list)
    for one in sample.questions:
        by_user[one.user].append(is_good(review.verdicts.get(Item(one.user, one.question))))
    counts = [(judged.count(True), len(judged)) for judged in by_user.values()]
    undecided = sum(judged.count(None) for judged in by_user.values())
    bounds = None if undecided else interval(counts)
    return Rate(
        sampled=len(sample.questions),
        population=sample.population,
        decided=len(sample.questions) - undecided,
        good=None if undecided else sum(good for good, _ in counts),
        users=len(counts),
        interval=bounds and (round(bounds[0], 6), round(bounds[1], 6)),
        earlier_samples=sample.earlier,
    )
