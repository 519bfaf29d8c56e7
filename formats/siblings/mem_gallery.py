"""The Mem-Gallery reader. Each file holds one scenario, with its rounds, images and questions."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from cueforge.formats import MEM_GALLERY
from cueforge.formats.common.fields import Filled, Part, Several, Spelled, label, task_name, user_id
from cueforge.formats.common.reading import Place, User
from cueforge.formats.cue_mem import layout
from cueforge.formats.cue_mem.layout import PROFILE, QUESTIONS, ROUNDS, SESSIONS, key_of
from cueforge.formats.siblings.builder import Draft, in_time, shuffled
from cueforge.formats.siblings.evidence import Evidence
from cueforge.formats.siblings.pictures import Pictures
from cueforge.formats.siblings.reader import MakeUser, Sibling, parent
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import REFUSAL
from cueforge.schemas.records.history import Message, Question, Round

_SEARCH = "visual_search"
TASKS = {
    "fr": "factual_retrieval",
    "vs": _SEARCH,
    "ttl": "test_time_learning",
    "tr": "temporal_reasoning",
    "vr": "visual_reasoning",
    "mr": "multi_entity_reasoning",
    "kr": "knowledge_resolution",
    "cd": "conflict_detection",
    "ar": REFUSAL,
}
_IMAGE_ID = re.compile(r"D[0-9]+:IMG_[0-9]+")


def _flat(point: object) -> object:
    """Join a nested list into one string. Other benchmarks that use this layout have nested lists in `point`."""
    return " ".join(str(_flat(inner)) for inner in point) if isinstance(point, list) else point


class _Round(Part):
    round: Filled
    user: Spelled = ""
    assistant: Spelled = ""
    image_id: Several = ()
    input_image: Several = ()
    image_caption: Several = ()


class _Session(Part):
    session_id: Filled
    date: Filled
    rounds: list[_Round] = Field(validation_alias=AliasChoices(*ROUNDS))


class _Asked(Part):
    point: Annotated[Filled, BeforeValidator(_flat)]
    question: Filled
    answer: Filled
    session_id: Several = ()
    clue: Several = ()
    question_image: Several = ()
    image_caption: Several = ()


class _Character(Part):
    name: Filled


class _Scenario(Part):
    character_profile: _Character
    multi_session_dialogues: list[_Session]
    questions: list[_Asked] = Field(validation_alias=AliasChoices(*QUESTIONS))


def _sent(draft: Draft, at: Place, part: _Round) -> Iterator[str]:
    images = zip_longest(part.image_id, part.input_image, part.image_caption, fillvalue="")
    for index, (given, path, caption) in enumerate(images):
        name, own = given.strip(), f"{part.round}:image{index + 1}"
        if not (name or path or caption):
            continue
        if not name or name in draft.media:
            (at / "image_id").tally("is missing or is another image's too, so the image is named by its round", name)
            name = own
        yield draft.picture(at / "input_image" / index, name, path, caption)


def _round(draft: Draft, at: Place, part: _Round) -> Round | None:
    draft.ids.claim(at / "round", "round", part.round)
    draft.keep("rounds", part.round, part.without("round", "user", "assistant", "image_caption"))
    said = Message(role="user", text=part.user or None, media=tuple(_sent(draft, at, part)))
    return draft.round(at, part.round, [said, Message(role="assistant", text=part.assistant or None)])


def _ask(draft: Draft, evidence: Evidence, at: Place, name: str, asked: _Asked) -> None:
    if not (task := TASKS.get(label(asked.point))):
        task = task_name(asked.point)
        (at / "point").tally(f"{asked.point!r} is not known, so it is scored as a task of its own, {task!r}")
    for image in _IMAGE_ID.findall(asked.answer) if task == _SEARCH else ():
        if image not in draft.media:
            (at / "answer").warn(f"{image!r} is no image of this history; the answer is kept as it is")
    rounds = evidence.resolve(at / "clue", asked.clue, needed=task != REFUSAL)
    sessions = [
        one.upper() if one.upper() in draft.session_of.values() else one for one in map(str.strip, asked.session_id)
    ]
    for unknown in sorted(set(sessions) - set(draft.session_of.values())):
        (at / "session_id").warn(f"{unknown!r} is no session of this history, so it is not evidence")
    images = filter(any, zip_longest(asked.question_image, asked.image_caption, fillvalue=""))
    shown = [draft.picture(at / "question_image", f"{name}:image{n}", *one) for n, one in enumerate(images, 1)]
    draft.ask(
        Question(id=name, text=asked.question, media=tuple(shown)),
        task=task,
        answer=asked.answer,
        unanswerable=task == REFUSAL,
        evidence=rounds,
        sessions=sessions + [draft.session_of[one] for one in rounds],
        extra={"index": at.steps[-1]} | asked.without("question", "answer", "image_caption"),
    )


def _user(pictures: Pictures, at: Place, item: Any) -> User:
    scenario, draft = at.parse(_Scenario, item), Draft(pictures)
    for here, part, when in in_time(at / SESSIONS, scenario.multi_session_dialogues):
        draft.ids.claim(here / "session_id", "session", part.session_id)
        draft.keep("sessions", part.session_id, part.without("session_id", "date", *ROUNDS))
        listed = here / key_of(part.whole, ROUNDS)
        rounds = [_round(draft, listed / number, one) for number, one in enumerate(part.rounds)]
        draft.session(here, part.session_id, when, rounds)
    sent = {image: one.id for session in draft.sessions for one in session.rounds for image in one.messages[0].media}
    evidence, listed = Evidence(draft.session_of, sent), at / key_of(item, QUESTIONS)
    for question in shuffled([(listed / index, one) for index, one in enumerate(scenario.questions)]):
        _ask(draft, evidence, *question)
    name = "-".join([re.sub(r"(?i)\.json$", "", at.file.rpartition("/")[2]), *map(str, at.steps)])
    return draft.user(user_id(name), scenario.character_profile.name, scenario.without(SESSIONS, *QUESTIONS))


def _maker(folder: Store) -> MakeUser:
    """Return the function that converts a scenario in `folder` to a user.

    Image paths begin with `../image/`. If that folder does not exist, the root is the file's own folder.
    """
    root = parent(folder) if parent(folder).exists("image") else folder
    return partial(_user, Pictures(root, lambda path: (re.sub(r"^\.\./(?=image/)", "", path),)))


def _matches(keys: Mapping[str, Any]) -> bool:
    """Return whether the keys are Mem-Gallery's. CUE-Mem has the same keys, but different tasks."""
    return bool({PROFILE, SESSIONS} & keys.keys()) and label(str(keys.get("point"))) not in layout.TASKS


READER = Sibling(MEM_GALLERY, "Mem-Gallery", _matches, _maker, ("dialog", "data/dialog"), file_per_user=True)
