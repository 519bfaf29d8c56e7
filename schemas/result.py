"""What an evaluation writes."""

from typing import Literal

from pydantic import Field, JsonValue

from cueforge.schemas.base import Count, Record, Sha256, Share, Slug, Text
from cueforge.schemas.gold import Explicitness
from cueforge.schemas.manifest import ModelCard


class Answer(Record):
    """One line of answers.jsonl: one question under one setting, with all that scoring needs."""

    memory: Text
    user: Slug
    twin_of: Slug | None
    question: Text
    task: Slug
    explicitness: Explicitness | None
    unanswerable: bool
    group: Text | None = None
    expected: Text
    evidence: tuple[Text, ...]
    status: Literal["ok", "unparsed", "error"]
    reply: str | None = None
    choice: Text | None = None
    error: str | None = None
    recalled: tuple[Text, ...] = ()
    """Ids of the rounds in the prompt, best first."""
    prompt_tokens: Count | None = None
    cut: bool = False
    """The reply reached its token limit."""


class Score(Record):
    questions: Count
    correct: Count
    value: Share | None
    """Null with no questions, or with errors among them."""
    bounds: tuple[Share, Share] | None
    """With errors: the value if all of them were wrong, and if all were right."""
    interval: tuple[Share, Share] | None
    """95%, with users as the independent units."""


class TaskScores(Record):
    all: Score
    explicit: Score
    implicit: Score


class Row(Record):
    """One setting's scores."""

    memory: Text
    questions: Count
    correct: Count
    unparsed: Count
    errors: Count
    incomplete: bool
    accuracy: Share | None
    bounds: tuple[Share, Share] | None
    interval: tuple[Share, Share] | None
    explicit: Share | None
    """Memory Avg. over explicit questions."""
    implicit: Share | None
    gap: float | None
    skipped_cells: tuple[Text, ...]
    """Cells with no questions, which Memory Avg. leaves out."""
    paired_accuracy: Share | None
    k: Count | None
    recall_at_k: Share | None
    prompt_tokens: float | None
    """The mean over questions."""
    letters: dict[str, Count]
    """How often each letter was chosen."""
    tasks: dict[str, TaskScores]


class Result(Record):
    """A run's result.json. It is written last, so a run that has one has ended."""

    kind: Literal["run"]
    format_version: Literal[1]
    source: Text
    split_hash: Sha256
    users: Count
    settings: dict[str, JsonValue]
    models: dict[str, ModelCard]
    expected_letters: dict[str, Count]
    notes: tuple[Text, ...] = ()
    rows: tuple[Row, ...] = Field(min_length=1)
