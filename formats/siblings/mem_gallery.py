"""The Mem-Gallery reader. Each file holds one scenario, with its rounds, images and questions."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from cueforge.formats import MEM_GALLERY
from cueforge.formats.common.fields import Part, RequiredText, TextList, TextOrNumber, label, task_name, user_id
from cueforge.formats.common.reading import Position, User
from cueforge.formats.cue_mem import layout
from cueforge.formats.cue_mem.layout import PROFILE, QUESTIONS, ROUNDS, SESSIONS, key_of
from cueforge.formats.siblings.builder import UserBuilder, dated_sessions, with_opaque_ids
from cueforge.formats.siblings.evidence import Evidence
from cueforge.formats.siblings.pictures import Pictures
from cueforge.formats.siblings.reader import Converter, Sibling, parent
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
    round: RequiredText
    user: TextOrNumber = ""
    assistant: TextOrNumber = ""
    image_id: TextList = ()
    input_image: TextList = ()
    image_caption: TextList = ()


class _Session(Part):
    session_id: RequiredText
    date: RequiredText
    rounds: list[_Round] = Field(validation_alias=AliasChoices(*ROUNDS))


class _Question(Part):
    point: Annotated[RequiredText, BeforeValidator(_flat)]
    question: RequiredText
    answer: RequiredText
    session_id: TextList = ()
    clue: TextList = ()
    question_image: TextList = ()
    image_caption: TextList = ()


class _Character(Part):
    name: RequiredText


class _Scenario(Part):
    character_profile: _Character
    multi_session_dialogues: list[_Session]
    questions: list[_Question] = Field(validation_alias=AliasChoices(*QUESTIONS))


def _sent(builder: UserBuilder, at: Position, part: _Round) -> Iterator[str]:
    images = zip_longest(part.image_id, part.input_image, part.image_caption, fillvalue="")
    for index, (given, path, caption) in enumerate(images):
        name, own = given.strip(), f"{part.round}:image{index + 1}"
        if not (name or path or caption):
            continue
        if not name or name in builder.media:
            (at / "image_id").warn_grouped(
                "is missing or is another image's too, so the image is named by its round", name
            )
            name = own
        yield builder.picture(at / "input_image" / index, name, path, caption)


def _round(builder: UserBuilder, at: Position, part: _Round) -> Round | None:
    builder.ids.claim(at / "round", "round", part.round)
    builder.keep("rounds", part.round, part.without("round", "user", "assistant", "image_caption"))
    message = Message(role="user", text=part.user or None, media=tuple(_sent(builder, at, part)))
    return builder.round(at, part.round, [message, Message(role="assistant", text=part.assistant or None)])


def _ask(builder: UserBuilder, evidence: Evidence, at: Position, name: str, qa: _Question) -> None:
    if not (task := TASKS.get(label(qa.point))):
        task = task_name(qa.point)
        (at / "point").warn_grouped(f"{qa.point!r} is not known, so it is scored as a task of its own, {task!r}")
    for image in _IMAGE_ID.findall(qa.answer) if task == _SEARCH else ():
        if image not in builder.media:
            (at / "answer").warn(f"{image!r} is not an image of this history; the answer is kept as it is")
    rounds = evidence.resolve(at / "clue", qa.clue, needed=task != REFUSAL)
    known = set(builder.session_of.values())
    sessions = [given.upper() if given.upper() in known else given for given in map(str.strip, qa.session_id)]
    for unknown in sorted(set(sessions) - known):
        (at / "session_id").warn(f"{unknown!r} is not a session of this history, so it is not evidence")
    images = filter(any, zip_longest(qa.question_image, qa.image_caption, fillvalue=""))
    shown = [builder.picture(at / "question_image", f"{name}:image{n}", *image) for n, image in enumerate(images, 1)]
    builder.ask(
        Question(id=name, text=qa.question, media=tuple(shown)),
        task=task,
        answer=qa.answer,
        unanswerable=task == REFUSAL,
        evidence=rounds,
        sessions=sessions + [builder.session_of[round_] for round_ in rounds],
        extra={"index": at.steps[-1]} | qa.without("question", "answer", "image_caption"),
    )


def _user(pictures: Pictures, at: Position, item: Any) -> User:
    scenario, builder = at.parse(_Scenario, item), UserBuilder(pictures)
    for here, part, when in dated_sessions(at / SESSIONS, scenario.multi_session_dialogues):
        builder.ids.claim(here / "session_id", "session", part.session_id)
        builder.keep("sessions", part.session_id, part.without("session_id", "date", *ROUNDS))
        list_at = here / key_of(part.whole, ROUNDS)
        rounds = [_round(builder, list_at / number, round_) for number, round_ in enumerate(part.rounds)]
        builder.session(here, part.session_id, when, rounds)
    all_rounds = (round_ for session in builder.sessions for round_ in session.rounds)
    sent = {image: round_.id for round_ in all_rounds for image in round_.messages[0].media}
    evidence, list_at = Evidence(builder.session_of, sent), at / key_of(item, QUESTIONS)
    for question in with_opaque_ids([(list_at / index, qa) for index, qa in enumerate(scenario.questions)]):
        _ask(builder, evidence, *question)
    name = "-".join([re.sub(r"(?i)\.json$", "", at.file.rpartition("/")[2]), *map(str, at.steps)])
    return builder.user(user_id(name), scenario.character_profile.name, scenario.without(SESSIONS, *QUESTIONS))


def _converter(folder: Store) -> Converter:
    """Return the function that converts a scenario in `folder` to a user.

    Image paths begin with `../image/`. If that folder does not exist, the root is the file's own folder.
    """
    root = parent(folder) if parent(folder).exists("image") else folder
    return partial(_user, Pictures(root, lambda path: (re.sub(r"^\.\./(?=image/)", "", path),)))


def _matches(keys: Mapping[str, Any]) -> bool:
    """Return whether the keys are Mem-Gallery's. CUE-Mem has the same keys, but different tasks."""
    return bool({PROFILE, SESSIONS} & keys.keys()) and label(str(keys.get("point"))) not in layout.TASKS


READER = Sibling(MEM_GALLERY, "Mem-Gallery", _matches, _converter, ("dialog", "data/dialog"), file_per_user=True)
