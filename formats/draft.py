"""One user of a sibling benchmark, put together so that no public id or order depends on a label."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import time
from typing import Any, TypeVar

from cueforge.formats.parts import Part, When
from cueforge.formats.pictures import Pictures
from cueforge.formats.reading import Place, User
from cueforge.schemas.base import fingerprint
from cueforge.schemas.dates import Moment
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.gold import Gold, Key, Profile
from cueforge.schemas.history import Medium, Message, Question, Round, Session

AnyPart = TypeVar("AnyPart", bound=Part)
Dated = TypeVar("Dated")
NOT_MENTIONED = "Not mentioned."


def by_date(at: Place, sessions: Sequence[Dated], when: Callable[[Dated], Moment]) -> list[Dated]:
    """Sessions of one moment keep their order."""
    ordered = sorted(sessions, key=lambda one: (when(one).day, when(one).clock or time.min))
    if any(one is not other for one, other in zip(sessions, ordered, strict=True)):
        at.tally("has sessions out of order, so they are sorted by date")
    return ordered


def in_time(at: Place, parts: Sequence[AnyPart]) -> list[tuple[Place, AnyPart, Moment]]:
    """A list of sessions by their `date`."""
    dated = [(at / n, part, (at / n / "date").parse(When, part.whole["date"])) for n, part in enumerate(parts)]
    return by_date(at, dated, lambda one: one[2])


def opaque(text: str, repeat: int) -> str:
    """An id that says no more than the question's own words."""
    return fingerprint(text, repeat)[:12]


def shuffled(questions: Sequence[tuple[Place, AnyPart]]) -> Iterator[tuple[Place, str, AnyPart]]:
    """Each question with its id, in the order of the ids, since files are ordered by task or by evidence."""
    seen: Counter[str] = Counter()
    named = {}
    for at, part in sorted(questions, key=lambda pair: fingerprint(pair[1].whole)):
        seen[text := str(part.whole["question"]).strip()] += 1
        named[f"Q{opaque(text, seen[text])}"] = at, part
    return ((at, name, part) for name, (at, part) in sorted(named.items()))


class Ids:
    """Those that a source gives, which must be unique in their kind."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], Place] = {}

    def claim(self, at: Place, kind: str, name: str) -> None:
        if (first := self._first.setdefault((kind, name), at)) is not at:
            raise InvalidData([at.fault(f"{name!r} is also at {first.fault('').pointer}; make it unique")])


@dataclass
class Draft:
    pictures: Pictures
    sessions: list[Session] = field(default_factory=list)
    media: dict[str, Medium] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    session_of: dict[str, str] = field(default_factory=dict)
    """By round."""
    ids: Ids = field(default_factory=Ids)
    _kept: dict[str, dict[str, Any]] = field(default_factory=dict)

    def keep(self, kind: str, name: str, rest: Any) -> None:
        """In gold, what the source says of a session, a round or a medium, and no record holds."""
        if rest:
            self._kept.setdefault(kind, {})[name] = rest

    def picture(self, at: Place, name: str, written: str, caption: str, rest: dict[str, Any] | None = None) -> str:
        self.media[name] = self.pictures.medium(at, name, written, caption)
        self.keep("media", name, rest)
        return name

    def round(self, at: Place, name: str, messages: Sequence[Message]) -> Round | None:
        if said := tuple(message for message in messages if message.text or message.media):
            return Round(id=name, messages=said)
        at.tally("has no text and no image, so it is left out of the history")
        return None

    def session(self, at: Place, name: str, when: Moment, rounds: Sequence[Round | None]) -> bool:
        """Whether it is kept. Sessions are added in order of date."""
        if not (kept := tuple(filter(None, rounds))):
            at.tally("is an empty session, so it is left out of the history")
            at.reading.dropped_sessions["empty"] += 1
            return False
        clock = f"{when.clock:%H:%M}" if when.clock else None
        self.sessions.append(Session(id=name, date=when.day, time=clock, rounds=kept))
        self.session_of |= {one.id: name for one in kept}
        return True

    def ask(self, question: Question, *, sessions: Sequence[str] = (), **key: Any) -> None:
        """`key` has the fields of its key, and `sessions` the evidence sessions in any order."""
        whole = tuple(session.id for session in self.sessions if session.id in sessions)
        self.questions.append(question)
        self.keys.append(Key(question=question.id, explicitness=None, evidence_sessions=whole, **key))

    def user(self, id_: str, name: str, rest: dict[str, Any]) -> User:
        gold = Gold(keys=tuple(self.keys), extra=self._kept | ({"source": rest} if rest else {}))
        public = tuple(self.sessions), tuple(self.media.values()), tuple(self.questions)
        return User(id_, name, None, *public, Profile(name=name), (), gold)
