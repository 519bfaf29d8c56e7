"""Checks of whether dropped questions bias the remaining ones, by kind of question or by trait value."""

from collections import defaultdict
from collections.abc import Sequence

from cueforge.audit.common.subjects import Subject
from cueforge.audit.common.verdicts import pass_if_no_findings, verdict
from cueforge.factory.drops import excess_losses, losses_by_kind
from cueforge.schemas.records.audit import Check
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.review import DROPPED
from cueforge.schemas.split import IMPORTED, Split

_MAX_DROPPED = 0.25


def drops_by_kind(split: Split, catalog: Catalog | None) -> Check:
    """Check that no kind of question lost too many. The limit is fixed, regardless of `generate.max_dropped`."""
    if IMPORTED in split.manifest.extra and not split.manifest.dropped_questions.get(DROPPED):
        return verdict("drops-by-kind", "not_applicable", "The split is imported, so it records no planned questions.")
    losses = losses_by_kind(split.users, catalog)
    findings = [f"{lost} were dropped" for lost in excess_losses(losses, _MAX_DROPPED)]
    return pass_if_no_findings("drops-by-kind", findings, len(losses), "kinds of question")


def drops_by_value(subjects: Sequence[Subject]) -> Check:
    """Check that no value of a trait loses questions more often than the trait's other values.

    Each value of a trait that lost questions gets Fisher's exact test, over the families that have the trait. Families
    are counted instead of users, because a drop affects both twins.
    """
    from scipy.stats import hypergeom

    having: defaultdict[str, set[str]] = defaultdict(set)
    losing: defaultdict[str, set[str]] = defaultdict(set)
    holding: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for subject in subjects:
        dropped = {drop.trait for drop in subject.gold.drops if drop.what == "question"}
        for fact in subject.gold.facts:
            if fact.value:
                having[fact.trait].add(subject.family)
                holding[fact.trait, fact.value].add(subject.family)
                if fact.trait in dropped:
                    losing[fact.trait].add(subject.family)
    if not (n := sum(map(len, having.values()))):
        return verdict("drops-by-value", "not_applicable", "The split records no trait's value.")
    tests = []
    for (trait, value), holders in holding.items():
        if losers := losing[trait]:
            both, others = len(holders & losers), len(having[trait] - holders)
            p = float(hypergeom.sf(both - 1, len(having[trait]), len(holders), len(losers)))
            counts = f"{both} of {len(holders)} users with it, and {len(losers) - both} of {others} without"
            tests.append((p, f"{trait}/{value}: questions were dropped for {counts}"))
    lost = sum(map(len, losing.values()))
    message = f"{lost} of {n} traits lost a question. No value is shown to lose more than its rivals."
    p, worst = min(tests, default=(1.0, ""))
    details = {"p": min(1, p * len(tests)), "findings": [worst]} if tests else {}
    return verdict("drops-by-value", "passed", message, lost / n, n=n, **details)
