"""A split's questions as they were generated, whatever a review has done to them since."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar

from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import parse
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import Gold, Key, MediumTruth
from cueforge.schemas.records.history import Medium, Question, Round, Session
from cueforge.schemas.records.review import Applied, Changed
from cueforge.schemas.split import PUBLIC, USER_FILES, UserFiles, load_split, read_document

T = TypeVar("T")
APPLIED = "gold/review/applied.json"
KEPT = "gold/review/kept"
"""The folder of the original files and of the remade media, each under the path that it has in a split."""


@dataclass(frozen=True)
class Documents:
    """The files of one user that a review may change."""

    questions: tuple[Question, ...]
    media: tuple[Medium, ...]
    gold: Gold

    @classmethod
    def read(cls, store: Store, user: str, folder: str = "") -> "Documents":
        names = {schema: folder + USER_FILES[schema].format(user) for schema in ("question", "medium", "gold")}
        return cls(*(parse(schema, read_document(store, name), name) for schema, name in names.items()))

    @property
    def by_schema(self) -> dict[str, Any]:
        return {"question": self.questions, "medium": self.media, "gold": self.gold}

    @cached_property
    def question(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions}

    @cached_property
    def key(self) -> dict[str, Key]:
        return {key.question: key for key in self.gold.keys}

    @cached_property
    def medium(self) -> dict[str, Medium]:
        return {medium.id: medium for medium in self.media}

    @cached_property
    def truth(self) -> dict[str, MediumTruth]:
        return {truth.medium: truth for truth in self.gold.media}

    def files(self) -> set[str]:
        return files_of(self.media, self.gold.media)


def files_of(media: Sequence[Medium], truths: Sequence[MediumTruth]) -> set[str]:
    """Return the paths of these media's files, and of their scenes and tracks."""
    hidden = {f"gold/{file.path}" for truth in truths for file in (truth.track, truth.scene) if file}
    return hidden | {f"{PUBLIC}/{medium.path}" for medium in media if medium.path}


def pictures_of(question: Question) -> list[str]:
    """Return the ids of the media in a question's stem and options."""
    return [*question.media, *(option.image for option in question.options if option.image)]


def _restored(now: Sequence[T], kept: Sequence[T], changed: Collection[str], id: Callable[[T], str]) -> tuple[T, ...]:
    """Return the records with the kept ones in place of the changed ones. Edits to the others stay."""
    order = {id(record): at for at, record in enumerate(kept)}
    records = [*(one for one in now if id(one) not in changed), *(one for one in kept if id(one) in changed)]
    return tuple(sorted(records, key=lambda record: order.get(id(record), len(order))))


def _unreviewed(now: Documents, kept: Documents, changed: Changed) -> Documents:
    gold = {
        "keys": _restored(now.gold.keys, kept.gold.keys, changed.questions, lambda key: key.question),
        "media": _restored(now.gold.media, kept.gold.media, changed.media, lambda truth: truth.medium),
        "drops": kept.gold.drops,
    }
    return Documents(
        _restored(now.questions, kept.questions, changed.questions, lambda question: question.id),
        _restored(now.media, kept.media, changed.media, lambda medium: medium.id),
        now.gold.model_copy(update=gold),
    )


@dataclass(frozen=True)
class Family:
    """A user and their twin, before any review."""

    users: tuple[UserFiles, ...]
    documents: Mapping[str, Documents]
    """By user."""

    @property
    def id(self) -> str:
        return self.users[0].id

    @property
    def own(self) -> Documents:
        return self.documents[self.id]

    @cached_property
    def sessions(self) -> dict[str, tuple[Session, ...]]:
        return {user.id: user.sessions() for user in self.users}

    def evidence(self, user: str, question: str) -> list[tuple[Session, Round]]:
        """Return the rounds of a question's evidence. If it names only sessions, these are all of their rounds."""
        key = self.documents[user].key[question]
        return [
            (session, round_)
            for session in self.sessions[user]
            for round_ in session.rounds
            if round_.id in key.evidence or (not key.evidence and session.id in key.evidence_sessions)
        ]

    def asking(self, question: str) -> list[str]:
        """Return the ids of the users who have this question."""
        return [user for user, documents in self.documents.items() if question in documents.key]

    def media_of(self, question: str) -> list[str]:
        """Return the ids of the media in a question's evidence, stem and options."""
        found = []
        for user in self.asking(question):
            found += [id for _, one in self.evidence(user, question) for said in one.messages for id in said.media]
            found += pictures_of(self.documents[user].question[question])
        return list(dict.fromkeys(found))

    def group_of(self, question: str) -> list[str]:
        """Return the questions that are dropped together with this one, and itself."""
        group = self.own.key[question].group
        return [key.question for key in self.own.gold.keys if key.group == group] if group else [question]

    def hashes(self, media: Sequence[str]) -> list[str | None]:
        return [one.medium[id].sha256 for one in self.documents.values() for id in media if id in one.medium]

    @cached_property
    def fingerprint(self) -> Callable[[str], str]:
        """Return the hash of what a question says and rests on, and the hash of the files of its media."""
        return cache(self._fingerprint)

    def _fingerprint(self, question: str) -> str:
        own, asked, key = self.own, self.own.question[question], self.own.key[question]

        def told(medium: str) -> object:
            if truth := own.truth.get(medium):
                return truth.speech if truth.round else truth.description
            return own.medium[medium].caption, own.medium[medium].transcript, own.medium[medium].sha256

        said = [
            [(message.text, *map(told, message.media)) for message in round_.messages]
            for _, round_ in self.evidence(self.id, question)
        ]
        options, pictures = [option.text for option in asked.options], list(map(told, pictures_of(asked)))
        words = fingerprint(asked.text, options, pictures, key.answer, key.trait, said)
        return f"w{words[:12]}-m{fingerprint(self.hashes(self.media_of(question)))[:12]}"


def read_applied(store: Store) -> Applied:
    return parse("review-applied", read_document(store, APPLIED), APPLIED) if store.exists(APPLIED) else Applied()


class Originals:
    """The families of a split, each read on demand."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.split = load_split(store.url).with_gold("a review")
        self.applied = read_applied(store)
        self.family_of = {user.id: user.twin_of or user.id for user in self.split.users}
        """The id of each user's family, which is that of the user who is no twin."""
        self._families: dict[str, Family] = {}

    def __iter__(self) -> Iterator[Family]:
        return (self[user.id] for user in self.split.users if not user.twin_of)

    def __getitem__(self, id: str) -> Family:
        if id not in self._families:
            members = (user for user in self.split.users if self.family_of[user.id] == id)
            users = tuple(sorted(members, key=lambda user: user.id != id))
            self._families[id] = Family(users, {user.id: self._read(user.id) for user in users})
        return self._families[id]

    def _read(self, user: str) -> Documents:
        now = Documents.read(self.store, user)
        if changed := self.applied.changed.get(self.family_of[user]):
            return _unreviewed(now, Documents.read(self.store, user, f"{KEPT}/"), changed)
        return now

    def as_shown(self, family: str, question: str) -> str:
        """Return a question's fingerprint, marked if the split now has a remade medium of it."""
        remade = set(self.applied.changed.get(family, Changed()).remade)
        marked = remade and remade.intersection(self[family].media_of(question))
        return self[family].fingerprint(question) + ("-remade" if marked else "")
