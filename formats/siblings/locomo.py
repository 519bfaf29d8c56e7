"""The LoCoMo reader. Each sample is a conversation between two people, with its questions."""

import re
from functools import partial
from typing import Any

from cueforge.formats import LOCOMO
from cueforge.formats.common.fields import Filled, Part, Several, Spelled, When, user_id
from cueforge.formats.common.reading import Place, User
from cueforge.formats.siblings.builder import NOT_MENTIONED, Draft, by_date, shuffled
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
    speaker: Filled
    dia_id: Filled
    text: Spelled = ""
    blip_caption: str = ""
    img_url: Several = ()


class _Speakers(Part):
    speaker_a: Filled
    speaker_b: Filled


class _Asked(Part):
    question: Filled
    answer: Spelled = ""
    evidence: Several = ()
    category: int


class _Sample(Part):
    sample_id: Filled
    conversation: _Speakers
    qa: list[_Asked]


def _round(draft: Draft, at: Place, turn: _Turn) -> Round | None:
    draft.ids.claim(at / "dia_id", "round", name := turn.dia_id)
    draft.keep("rounds", name, turn.without("speaker", "dia_id", "text", "blip_caption"))
    url = next(iter(turn.img_url), "")
    shown = [draft.picture(at, f"{name}:image", url, turn.blip_caption)] if url or turn.blip_caption.strip() else []
    said = Message(role="user", speaker=turn.speaker, text=turn.text or None, media=tuple(shown))
    return draft.round(at, name, [said])


def _number(key: str) -> int:
    return int(key.removeprefix("session_"))


def _history(draft: Draft, at: Place, talk: dict[str, Any], speakers: tuple[str, str]) -> set[str]:
    """Add the conversation's sessions to the draft, and return the keys of `talk` that were read."""
    keys = sorted(filter(_SESSION.fullmatch, talk), key=_number)
    if undated := [key + _DATE for key in keys if key + _DATE not in talk]:
        raise InvalidData(at.fault("is missing; add it", key) for key in undated)
    dates = {key: (at / (key + _DATE)).parse(When, talk[key + _DATE]) for key in keys}
    for key in by_date(at, keys, dates.__getitem__):
        turns = (at / key).parse(list[_Turn], talk[key])
        for index, turn in enumerate(turns):
            if turn.speaker not in speakers:
                (at / key / index / "speaker").tally("is neither of the speakers, and is kept as it is", turn.speaker)
        rounds = [_round(draft, at / key / index, turn) for index, turn in enumerate(turns)]
        draft.ids.claim(at / key, "session", name := f"D{_number(key)}")
        draft.session(at / key, name, dates[key], rounds)
    read = {"speaker_a", "speaker_b", *keys, *(key + _DATE for key in keys)}
    for key in (key for key in talk if key not in read):
        what = "the date of a session that is not in the file" if key.endswith(_DATE) else "not known"
        (at / key).tally(f"is {what}, so it is kept only in gold")
    return read


def _user(pictures: Pictures, at: Place, item: Any) -> User:
    sample, draft = at.parse(_Sample, item), Draft(pictures)
    talk = sample.conversation
    read = _history(draft, at / "conversation", talk.without(), (talk.speaker_a, talk.speaker_b))
    evidence = Evidence(draft.session_of)
    for here, name, asked in shuffled([(at / "qa" / index, one) for index, one in enumerate(sample.qa)]):
        if not (task := TASKS.get(asked.category)):
            raise InvalidData([here.fault(f"{asked.category} is no category; use 1 to {len(TASKS)}", "category")])
        unanswerable = asked.category == _ADVERSARIAL
        if not asked.answer and not unanswerable:
            raise InvalidData(
                [here.fault(f"is missing or empty, as only category {_ADVERSARIAL}'s may be; add it", "answer")]
            )
        rounds = evidence.resolve(here / "evidence", asked.evidence, needed=not unanswerable)
        draft.ask(
            Question(id=name, text=asked.question),
            task=task,
            answer=asked.answer or NOT_MENTIONED,
            unanswerable=unanswerable,
            evidence=rounds,
            sessions=[draft.session_of[one] for one in rounds],
            extra={"index": here.steps[-1]} | asked.without("question", "answer"),
        )
    rest = sample.without("qa") | {"conversation": talk.without(*read)}
    return draft.user(user_id(sample.sample_id), f"{talk.speaker_a} and {talk.speaker_b}", rest)


READER = Sibling(
    LOCOMO,
    "LoCoMo",
    matches=lambda keys: "speaker_a" in keys or {"qa", "conversation"} <= keys.keys(),
    maker=lambda folder: partial(_user, Pictures(folder)),
)
