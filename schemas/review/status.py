"""The totals of a review, and whether its decisions are applied."""

import shlex
from collections import Counter

from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import Fault, InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.review import DROPPED, DROPPED_WITH_GROUP, ReviewTotals
from cueforge.schemas.review.decisions import DECISIONS, DecisionFile
from cueforge.schemas.review.originals import APPLIED, Originals, read_applied
from cueforge.schemas.review.resolving import Review
from cueforge.schemas.review.sampling import SAMPLE, is_current, rate_of, read_sample


def has_review(store: Store) -> bool:
    return store.exists(APPLIED) or store.exists(SAMPLE) or bool(DecisionFile.read(store).entries)


def command(store: Store) -> str:
    return f"`cueforge review {shlex.quote(store.url)}`"


def way_back(store: Store) -> str:
    """Return how to get a split as it was before a review changed it, to end a message. Empty if none has."""
    if not read_applied(store).ever_changed:
        return ""
    return (
        f" A review has changed {store.url}. To have it as it was, copy it, delete the later entries of the copy's "
        f"{DECISIONS}, and run `cueforge review COPY --no-models`."
    )


def digest(review: Review) -> str:
    """Return the hash of the decisions. Notes change nothing in a split, so they are left out."""
    return fingerprint([entry.model_dump(exclude={"note"}, exclude_none=True) for entry in review.file.entries])


def totals(review: Review) -> ReviewTotals | None:
    """Return the totals, or None if there is no decision and no sample."""
    originals, sample = review.originals, read_sample(review.originals.store)
    rate = rate_of(sample, review) if sample and is_current(sample, originals) else None
    if not (review.verdicts or review.stale_count or rate):
        return None
    users = [user for user in originals.split.manifest.users if not user.twin_of]
    changed, drops = originals.applied.changed, Counter(review.dropped.values())
    kept = [verdict for item, verdict in review.verdicts.items() if item not in review.dropped]
    families = {item.user for item in review.verdicts}
    return ReviewTotals(
        questions=sum(
            len(originals[one.id].own.questions) if one.id in changed else one.counts.questions for one in users
        ),
        decided=len(review.verdicts),
        accepted=sum(verdict.entry.decision == "accept" for verdict in kept),
        dropped=drops[DROPPED],
        dropped_with_group=drops[DROPPED_WITH_GROUP],
        reworded=len(review.wordings),
        remade=len({(id, one.medium.id) for id in families for take in review.takes(id) for one in take.versions}),
        stale=review.stale_count,
        reviewers=tuple(sorted({one.entry.reviewer for one in review.verdicts.values() if one.entry.reviewer})),
        sample=rate,
    )


def stale_faults(review: Review) -> list[Fault]:
    """Return a warning for each stale decision, and for a stale sample."""
    faults, sample = review.stale(), read_sample(review.originals.store)
    if sample and not is_current(sample, review.originals):
        message = "is stale, and gives no rate: its questions have changed; draw another with --sample"
        faults.append(Fault(file=SAMPLE, pointer="", message=message))
    return faults


def is_applied(review: Review) -> bool:
    """Return whether the split and its manifest are as the decisions say, apart from media that are still to make."""
    originals = review.originals
    return originals.applied.decisions == digest(review) and originals.split.manifest.review == totals(review)


def is_pending(review: Review) -> bool:
    """Return whether there are decisions that are not applied, or media that are still to make again."""
    return not is_applied(review) or bool(review.unmade())


def has_unapplied(store: Store) -> bool:
    return has_review(store) and is_pending(Review(Originals(store)))


def check_applied(store: Store) -> None:
    """Raise UsageError if the split has decisions that are not applied."""
    if has_unapplied(store):
        raise UsageError(f"{store.locate(DECISIONS)} has decisions that are not applied. Run {command(store)} first.")


def review_faults(store: Store, *, sound: bool) -> tuple[list[Fault], list[Fault]]:
    """Return the errors and the warnings about a review. Its ids are checked only if the split is `sound`."""
    try:
        if not has_review(store) or not sound:
            return [], []
        review = Review(Originals(store))
        warnings = stale_faults(review)
        if is_pending(review):
            message = f"has decisions that are not applied; run {command(store)}"
            warnings.append(Fault(file=DECISIONS, pointer="", message=message))
    except InvalidData as error:
        return list(error.faults), []
    return [], warnings
