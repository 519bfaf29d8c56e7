"""The `QuestionType` protocol, and the records that its methods take and return."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Topic
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.schemas.records.gold import Cue


@dataclass(frozen=True)
class Needs:
    """What one thread of a question type needs, at most."""

    sessions: int
    """The number of remarks. Each is in a different session."""
    photos: int = 0
    """How many of the remarks have a photo. A thread with photos is implicit, and any other thread is explicit."""
    habit: bool = False
    """Whether the thread needs a habit of its own from the catalog. With photos, it gets one that can be seen."""
    cue_at_edge: bool = False
    """Whether the photos show the habit's objects only at their edge, and never as their subject."""
    places: tuple[str, ...] = ()
    """The ids of the places where its photos may be taken. Empty means any."""


@dataclass(frozen=True)
class StoredRemark:
    """A remark, as the audit finds it in a split."""

    round: str
    date: date
    """The date of the remark's session."""
    text: str
    claim: str | None
    days_ago: int
    cue: Cue | None
    """The verified cue in the remark's photo, if there is one."""


@dataclass(frozen=True)
class StoredThread:
    """A thread and one of its questions, as the audit finds them in a split. The key's answer is left out."""

    trait: str
    rule: str
    remarks: Sequence[StoredRemark]
    """The remarks, in date order."""
    stem: str
    options: Sequence[str]
    """The options' texts. A picture is replaced by its true description."""
    stem_objects: Sequence[str | None]
    """The verified object in each of the stem's pictures."""
    option_objects: Sequence[str | None]
    """The verified object in each option's picture, or None if the option has none."""
    evidence: Sequence[str]
    """The rounds that the key names as evidence."""


@dataclass(frozen=True)
class Derivation:
    """What follows from a stored thread."""

    answers: Sequence[str] | None
    """The options that the remarks support. They must be the key's answer alone. None skips this comparison."""
    deciding: Sequence[StoredRemark] = ()
    """The remarks that decide the answer. They must be among the key's evidence."""
    errors: Sequence[str] = ()
    """Anything else that is wrong with the thread."""


class QuestionType(Protocol):
    """A type of question whose evidence is a thread: remarks that the user makes in different sessions."""

    @property
    def name(self) -> str:
        """The config key under `generate.tasks`."""

    @property
    def task(self) -> str | None:
        """The task's name in keys and reports. None if `plan` yields topics, which get a habit's usual questions."""

    @property
    def rules(self) -> Sequence[str]:
        """The names, as stored in gold, of the rules by which an answer follows from the remarks."""

    @property
    def phrases(self) -> Mapping[str, Phrases]:
        """The templates of the remarks and stems, by language."""

    def needs(self, settings: Generate) -> Needs:
        """Return what one thread needs."""

    def plan(self, context: Context, count: int) -> Iterable[QuestionPlan | Topic]:
        """Plan `count` threads for one user: place their remarks, and yield their questions."""

    def rederive(self, thread: StoredThread) -> Derivation:
        """Work out the answer from a stored thread. The audit compares the result with the key."""
