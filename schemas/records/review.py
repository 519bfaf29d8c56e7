"""The records of a review: its decisions, its sample, what it changed, and the totals that are published."""

import operator
from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Count, Positive, Record, Sha256, Share, Slug, Text
from cueforge.schemas.records.gold import Credit, MediumTruth
from cueforge.schemas.records.history import Letter, Medium

DROPPED = "review"
"""The reason that is recorded for a question that a reviewer dropped."""
DROPPED_WITH_GROUP = "review_companion"
"""The reason that is recorded for the other questions of its refusal group."""
REASONS = (DROPPED, DROPPED_WITH_GROUP)
Kind = Literal["accept", "drop", "reword", "remake", "undo"]
Fingerprint = Annotated[str, Field(pattern=r"^w[0-9a-f]{12}-m[0-9a-f]{12}(-remade)?$")]


class Decision(Record):
    """One entry of gold/review.yaml. It holds for a user and their twin, and a later entry wins."""

    user: Text
    question: Text
    decision: Kind
    """`undo` takes back all earlier entries about the question."""
    text: Text | None = None
    """For `reword`: the new stem."""
    options: dict[Letter, Text] | None = None
    """For `reword`: new texts of options, by letter."""
    medium: Text | None = None
    """For `remake`: the id of one of the question's media. Null for all the media that are its evidence."""
    note: str | None = None
    """A private remark, which is never exported."""
    reviewer: Text | None = None
    """Who decided, or which model did. The card shows it."""
    fingerprint: Fingerprint | None = None
    """The hashes of the words and the media that were reviewed. Leave it out by hand."""


class Sampled(Record):
    user: Slug
    question: Text
    fingerprint: Fingerprint


class Sample(Record):
    """A uniform random sample of a split's questions as they were generated. Twins' questions count once."""

    seed: int
    population: Positive
    questions: tuple[Sampled, ...] = Field(min_length=1)
    earlier: Count = 0
    """The number of samples that were drawn before the split grew or was generated again."""


class Version(Record):
    """One user's version of a medium that was made again."""

    user: Slug
    medium: Medium
    truth: MediumTruth


class Take(Record):
    """The result of making a medium again."""

    versions: tuple[Version, ...] = ()
    credits: tuple[Credit, ...] = ()
    """The credits of a new scene, which may be published."""
    failure: Text | None = None
    """The check that every attempt failed. There are then no versions."""


class Changed(Record):
    """The ids whose records differ from the originals, for a user and their twin."""

    questions: tuple[Text, ...] = ()
    media: tuple[Text, ...] = ()
    remade: tuple[Text, ...] = ()
    written: tuple[Text, ...] = ()
    """The hashes of what the review put in their place, by which an edit by hand is noticed."""


class Applied(Record):
    """What `cueforge review` has done to a split."""

    decisions: Sha256 | None = None
    """The hash of the decisions that were applied. Null while they are being applied."""
    changed: dict[Slug, Changed] = Field(default_factory=dict)
    pins: dict[str, tuple[Fingerprint, ...]] = Field(default_factory=dict)
    """The fingerprints of the entries that have none, by the hash of each entry."""
    takes: dict[str, Take] = Field(default_factory=dict)
    credits: tuple[Credit, ...] = ()
    """The credits that were added to the manifest."""
    ever_changed: bool = False
    """Whether a review has changed the split since it was generated, even if that was undone."""
    audit_due: tuple[Text, ...] | None = None
    """The checks that the audit ran before the split was changed. Null once it has run again."""


class Rate(Record):
    """The share of a sample's questions that were accepted as they were generated."""

    sampled: Positive
    population: Positive
    decided: Count
    good: Count | None = None
    """Null until every question of the sample is decided."""
    users: Positive
    """The number of independent users in the sample."""
    interval: tuple[Share, Share] | None = None
    """The 95% interval. It needs two users."""
    earlier_samples: Count = Field(default=0, exclude_if=operator.not_)


class ReviewTotals(Record):
    """The totals of a review. A question or a medium of a user and their twin counts once."""

    questions: Count
    """The number of questions before the review."""
    accepted: Count = 0
    dropped: Count = 0
    dropped_with_group: Count = 0
    reworded: Count = 0
    remade: Count = 0
    """The number of media that were made again."""
    decided: Count = 0
    """The number of questions that have a decision."""
    stale: Count = 0
    """The number of decisions about questions that have changed since. They are not applied."""
    reviewers: tuple[Text, ...] = Field(default=(), exclude_if=operator.not_)
    sample: Rate | None = Field(default=None, exclude_if=operator.not_)
