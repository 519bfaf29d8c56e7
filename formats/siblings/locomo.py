"""The LoCoMo reader. Each sample is a conversation between two people, with its questions."""

import re
from functools import partial
from typing import Any

from cueforge.formats import LOCOMO
from cueforge.formats.common.fields import Part, RequiredText, TextList, TextOrNumber, When, user_id
from cueforge.formats.common.reading import Position, User
from cueforge.formats.siblings.builder import NOT_MENTIONED, UserBuilder, by_date, with_opaque_ids
from cueforge.formats.siblings.evidence import Evidence
from cueforge.formats.siblings.pictures import Pictures
from cueforge.formats.siblings.reader import Sibling
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.records.history import Message, Question, Round

_ADVERSARIAL = 5
TASKS = {1: "multi_hop", 2: "temporal", 3: "open_domain", 4: "single_hop", _ADVERSARIAL: "adversarial"}
_SESSION = re.compile(r"session_[0-9]{1,9}")
_DATE = "_date_time"


class _Turn(Part):
    speaker: RequiredText
    dia_id: RequiredText
    text: TextOrNumber = ""
    blip_caption: str = ""
    img_url: TextList = ()


class _Speakers(Part):
    speaker_a: RequiredText
    speaker_b: RequiredText


class _Question(Part):
    question: RequiredText
    answer: TextOrNumber = ""
    evidence: TextList = ()
    category: int


class _Sample(Part):
    sample_id: RequiredText
    conversation: _Speakers
    qa: list[_Question]


def _round(builder: UserBuilder, at: Position, turn: _Turn) -> Round | None:
    builder.ids.claim(at / "dia_id", "round", name := turn.dia_id)
    builder.keep("rounds", name, turn.without("speaker", "dia_id", "text", "blip_caption"))
    url = next(iter(turn.img_url), "")
    shown = [builder.picture(at, f"{name}:image", url, turn.blip_caption)] if url or turn.blip_caption.strip() else []
    message = Message(role="user", speaker=turn.speaker, text=turn.text or None, media=tuple(shown))
    return builder.round(at, name, [message])


def _number(key: str) -> int:
    return int(key.removeprefix("session_"))


def _history(builder: UserBuilder, at: Position, conversation: dict[str, Any], speakers: tuple[str, str]) -> set[str]:
    """Add the conversation's sessions to the builder, and return the keys of `conversation` that were read."""
    keys = sorted(filter(_SESSION.fullmatch, conversation), key=_number)
    if undated := [key + _DATE for key in keys if key + _DATE not in conversation]:
        raise InvalidData(at.fault("is missing; add it", key) for key in undated)
    dates = {key: (at / (key + _DATE)).parse(When, conversation[key + _DATE]) for key in keys}
    for key in by_date(at, keys, dates.__getitem__):
        turns = (at / key).parse(list[_Turn], conversation[key])
        for index, turn in enumerate(turns):
            if turn.speaker not in speakers:
                (at / key / index / "speaker").warn_grouped(
                    "is neither of the speakers, and is kept as it is", turn.speaker
                )
        rounds = [_round(builder, at / key / index, turn) for index, turn in enumerate(turns)]
        builder.ids.claim(at / key, "session", name := f"D{_number(key)}")
        builder.session(at / key, name, dates[key], rounds)
    read = {"speaker_a", "speaker_b", *keys, *(key + _DATE for key in keys)}
    for key in (key for key in conversation if key not in read):
        what = "the date of a session that is not in the file" if key.endswith(_DATE) else "not known"
        (at / key).warn_grouped(f"is {what}, so it is kept only in gold")
    return read


def _user(pictures: Pictures, at: Position, item: Any) -> User:
    sample, builder = at.parse(_Sample, item), UserBuilder(pictures)
    conversation = sample.conversation
    read = _history(
        builder, at / "conversation", conversation.without(), (conversation.speaker_a, conversation.speaker_b)
    )
    evidence = Evidence(builder.session_of)
    for here, name, qa in with_opaque_ids([(at / "qa" / index, qa) for index, qa in enumerate(sample.qa)]):
        if not (task := TASKS.get(qa.category)):
            raise InvalidData([here.fault(f"{qa.category} is not a category; use 1 to {len(TASKS)}", "category")])
        unanswerable = qa.category == _ADVERSARIAL
        if not qa.answer and not unanswerable:
            raise InvalidData(
                [here.fault(f"is missing or empty, as only category {_ADVERSARIAL}'s may be; add it", "answer")]
            )
        rounds = evidence.resolve(here / "evidence", qa.evidence, needed=not unanswerable)
        builder.ask(
            Question(id=name, text=qa.question),
            task=task,
            answer=qa.answer or NOT_MENTIONED,
            unanswerable=unanswerable,
            evidence=rounds,
            sessions=[builder.session_of[round_] for round_ in rounds],
            extra={"index": here.steps[-1]} | qa.without("question", "answer"),
        )
    rest = sample.without("qa") | {"conversation": conversation.without(*read)}
    return builder.user(user_id(sample.sample_id), f"{conversation.speaker_a} and {conversation.speaker_b}", rest)


READER = Sibling(
    LOCOMO,
    "LoCoMo",
    matches=lambda keys: "speaker_a" in keys or {"qa", "conversation"} <= keys.keys(),
    converter=lambda folder: partial(_user, Pictures(folder)),
)
