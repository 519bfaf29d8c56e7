"""The readers for LongMemEval and for MEMLENS, which adds images to the same layout.

Each question has its own history, so each question becomes one user.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import AliasChoices, BeforeValidator, Field

from cueforge.formats import LONGMEMEVAL, MEMLENS
from cueforge.formats.common.fields import Part, RequiredText, TextOrNumber, When, as_list, task_name
from cueforge.formats.common.reading import Position, User
from cueforge.formats.siblings.builder import Ids, UserBuilder, by_date, opaque_id
from cueforge.formats.siblings.pictures import Pictures
from cueforge.formats.siblings.reader import Sibling
from cueforge.formats.siblings.turns import Turn, rounds_of
from cueforge.schemas.dates import Moment
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import REFUSAL
from cueforge.schemas.records.history import Message, Question

_SESSIONS, _DATES, _IDS = "haystack_sessions", "haystack_dates", "haystack_session_ids"
_MARKER = "<image>"
_NAME = "User"
_SHARED_TYPES = ("temporal_reasoning", "knowledge_update")
_MEMLENS_TYPES = ("information_extraction", "multi_session_reasoning", REFUSAL, *_SHARED_TYPES)
_SINGLE_TYPES = ("single_session_user", "single_session_assistant", "single_session_preference")
_LONGMEMEVAL_TYPES = (*_SINGLE_TYPES, "multi_session", *_SHARED_TYPES)


class _Image(Part):
    file: str = Field(default="", validation_alias=AliasChoices("file", "path", "file_path", "img_file"))
    blip_caption: str = ""


_ImageOrPath = Annotated[_Image, BeforeValidator(lambda image: {"file": image} if isinstance(image, str) else image)]


class _Turn(Turn):
    images: Annotated[tuple[_ImageOrPath, ...], BeforeValidator(as_list)] = ()
    has_answer: bool = False


class _Wrapped(Part):
    date: When | None = None
    session: list[_Turn]


class _Item(Part):
    question_id: RequiredText
    question_type: RequiredText
    question: RequiredText
    answer: RequiredText
    question_date: When | None = None
    haystack_dates: Annotated[list[When], Field(fail_fast=True)] | None = None
    haystack_session_ids: Annotated[list[TextOrNumber], Field(fail_fast=True)] | None = None
    haystack_sessions: list[Any]
    answer_session_ids: Annotated[tuple[TextOrNumber, ...], Field(fail_fast=True), BeforeValidator(as_list)] = ()


class _Session(NamedTuple):
    at: Position
    id: str | None
    when: Moment
    turns: list[_Turn]
    rest: dict[str, Any]


def _sessions(at: Position, item: _Item) -> Iterator[_Session]:
    for key, parallel in ((_DATES, item.haystack_dates), (_IDS, item.haystack_session_ids)):
        if parallel is not None and len(parallel) != len(item.haystack_sessions):
            message = f"has {len(parallel)} entries for {len(item.haystack_sessions)} sessions; give one for each"
            raise InvalidData([at.fault(message, key)])
    for index, session in enumerate(item.haystack_sessions):
        here, when = at / _SESSIONS / index, item.haystack_dates[index] if item.haystack_dates else None
        name, rest = item.haystack_session_ids[index] if item.haystack_session_ids else None, {}
        if isinstance(session, dict):
            part = here.parse(_Wrapped, session)
            if when and part.date not in (None, when):
                (here / "date").warn_grouped(f"differs from its entry in `{_DATES}`, and is used in its place")
            here, when, turns, rest = here / "session", part.date or when, part.session, part.without("date", "session")
        else:
            turns = here.parse(list[_Turn], session)
        if not when:
            raise InvalidData([at.fault("is missing; add it", _DATES)])
        yield _Session(here, name, when, turns, rest | ({"session_id": name} if name else {}))


def _messages(builder: UserBuilder, marked: bool, at: Position, turn: _Turn, name: str) -> list[Message]:
    """Convert a turn to messages. A message's media follow its text, so the turn is split at each image.

    `marked` is whether `<image>` markers in the text give the positions of the images.
    """
    images = [
        builder.picture(
            at / "images" / n, f"{name}:image{n + 1}", image.file, image.blip_caption, image.without("blip_caption")
        )
        for n, image in enumerate(turn.images)
    ]
    texts = turn.content.split(_MARKER) if marked else [turn.content]
    if len(texts) > len(images) + 1:
        (at / "content").warn_grouped(f"has more `{_MARKER}` markers than images, so those left over are dropped")
        texts[len(images) :] = [" ".join(filter(None, map(str.strip, texts[len(images) :])))]
    # With no marker, the images come first. Images without a marker of their own follow the last text.
    texts, following = ["", *texts], [images, []]
    if marks := len(texts) - 2:
        following = [[], *([image] for image in images[:marks]), images[marks:]]
    pieces: list[tuple[str, list[str]]] = []
    for text, shown in zip(texts, following, strict=True):
        if pieces and not re.search(r"\w", text):  # punctuation alone joins the previous message
            pieces[-1] = pieces[-1][0] + text.strip(), pieces[-1][1] + shown
        elif text.strip() or shown:
            pieces.append((text.strip(), shown))
    return [Message(role=turn.role, text=text or None, media=tuple(shown)) for text, shown in pieces]


class _Users:
    def __init__(self, memlens: bool, folder: Store) -> None:
        self._memlens = memlens
        self._pictures = Pictures(folder, lambda path: (path, f"release_images/{path}"))
        self._texts: Counter[str] = Counter()
        self._ids = Ids()

    def __call__(self, at: Position, value: Any) -> User:
        item, builder = at.parse(_Item, value), UserBuilder(self._pictures)
        self._ids.claim(at / "question_id", "question", item.question_id)
        self._texts[item.question] += 1
        name, task = opaque_id(item.question, self._texts[item.question]), task_name(item.question_type)
        if task not in (_MEMLENS_TYPES if self._memlens else _LONGMEMEVAL_TYPES):
            (at / "question_type").warn_grouped("is not this benchmark's, so it is scored as a task of its own", task)
        ids, flagged = self._history(builder, at, item)
        for unknown in (source_id for source_id in item.answer_session_ids if source_id not in ids):
            (at / "answer_session_ids").warn(f"{unknown!r} is not a session of this history, so it is not evidence")
        sessions = [session for source_id in item.answer_session_ids for session in ids.get(source_id, ())]
        if any(builder.session_of[round_] not in sessions for round_ in flagged):
            at.warn_grouped("has `has_answer` outside its answer sessions; that round is evidence too")
        unanswerable = task == REFUSAL or (not self._memlens and item.question_id.lower().endswith("_abs"))
        if not flagged and not unanswerable:
            at.warn_grouped("has no turn with `has_answer`, so the question is left out of recall")
        builder.ask(
            Question(id=f"Q{name}", text=item.question, date=item.question_date.day if item.question_date else None),
            task=task,
            answer=item.answer,
            unanswerable=unanswerable,
            evidence=tuple(flagged),
            sessions=sessions,
            extra=item.without("question", "answer", _SESSIONS, _DATES, _IDS) | {"has_answer": flagged},
        )
        return builder.user(f"u{name}", _NAME, {})

    def _history(
        self, builder: UserBuilder, at: Position, item: _Item
    ) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        """Add the item's sessions to the builder, and return two mappings.

        The first maps each of the source's session ids to the new ids. The second maps a round's id to the roles of its
        turns that have `has_answer`.
        """
        ids: dict[str, list[str]] = {}
        flagged: dict[str, list[str]] = {}
        for session in by_date(at / _SESSIONS, list(_sessions(at, item)), lambda session: session.when):
            name = f"S{len(builder.sessions) + 1}"
            rounds = list(
                rounds_of(builder, session.at, name, session.turns, partial(_messages, builder, self._memlens))
            )
            if not builder.session(session.at, name, session.when, [round_ for round_, _ in rounds]):
                continue
            builder.keep("sessions", name, session.rest)
            if session.id in ids:
                (at / _IDS).warn_grouped(
                    "repeats an id; both sessions are kept, and the id names both", session.id or ""
                )
            if session.id:
                ids.setdefault(session.id, []).append(name)
            for round_, turns in rounds:
                if roles := [str(turn.role) for turn in turns if turn.has_answer]:
                    flagged[round_.id] = roles
        return ids, flagged


def _matches(memlens: bool, keys: Mapping[str, Any]) -> bool:
    """Return whether the keys are those of MEMLENS (if `memlens`) or of LongMemEval.

    Two question types occur in both benchmarks, but LongMemEval spells them with a hyphen.
    """
    return _SESSIONS in keys and memlens == ("images" in keys or keys.get("question_type") in _MEMLENS_TYPES)


MEMLENS_READER = Sibling(MEMLENS, "MEMLENS", partial(_matches, True), partial(_Users, True))
LONGMEMEVAL_READER = Sibling(LONGMEMEVAL, "LongMemEval", partial(_matches, False), partial(_Users, False))
