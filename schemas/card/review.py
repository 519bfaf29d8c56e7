"""The card's section on the review. The review's page and its command show the same sentences."""

from collections.abc import Iterator

from cueforge.schemas.card.markdown import table, text
from cueforge.schemas.records.result import RELIABLE_USERS
from cueforge.schemas.records.review import Rate, ReviewTotals


def _counted(totals: ReviewTotals) -> dict[str, int]:
    """Return the counts of the decisions, by their labels."""
    counts = {
        "questions accepted": totals.accepted,
        "questions dropped": totals.dropped,
        "questions dropped with their refusal group": totals.dropped_with_group,
        "questions reworded": totals.reworded,
        "media made again": totals.remade,
    }
    return counts | ({"stale decisions, not applied": totals.stale} if totals.stale else {})


def counts_in_words(totals: ReviewTotals) -> str:
    counts = "".join(f"; {what}: {count}" for what, count in _counted(totals).items() if count)
    return f"{totals.decided} of {totals.questions} questions were reviewed{counts}."


def rate_in_words(rate: Rate | None) -> str:
    if not rate:
        return "No random sample of these questions was reviewed, so the rate of good questions is not known."
    sample = f"random sample of {rate.sampled} of {rate.population} questions"
    if rate.good is None:
        return f"The {sample} is unfinished ({rate.decided} are decided), so it gives no rate yet."
    found = f"In a {sample}, {rate.good} were accepted as generated, before any fix: {rate.good / rate.sampled:.1%}"
    if not rate.interval:
        found += ". They are all of one user, so there is no interval."
    else:
        found += f" (95% interval {rate.interval[0]:.1%} to {rate.interval[1]:.1%}, over {rate.users} users)."
        found += f" Intervals are reliable from {RELIABLE_USERS} users on." if rate.users < RELIABLE_USERS else ""
    return found + (f" Samples drawn before the split changed: {rate.earlier_samples}." if rate.earlier_samples else "")


def review_section(totals: ReviewTotals | None) -> Iterator[str]:
    yield "## Review"
    if not totals:
        yield "Nobody has reviewed these questions."
        return
    who = f"Reviewed by: {'; '.join(map(text, totals.reviewers))}." if totals.reviewers else "No reviewer is named."
    yield f"{totals.decided} of {totals.questions} questions were reviewed, counting twins once. {who}"
    yield table(("Decision", "Count"), _counted(totals).items())
    rate = totals.sample
    grown = " The split has gained questions since." if rate and rate.population < totals.questions else ""
    yield rate_in_words(rate) + grown
