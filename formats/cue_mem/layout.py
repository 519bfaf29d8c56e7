"""The fields of a history file that are read. Other keys are allowed everywhere, and gold keeps the whole file."""

import re
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field, JsonValue

from cueforge.formats.common.fields import OptionalText, Part, TextList, When, label, letter, task_name
from cueforge.schemas.base import Record, Slug, Text
from cueforge.schemas.records.gold import ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION, REFUSAL, Explicitness, Profile
from cueforge.schemas.records.history import Letter
from cueforge.schemas.records.manifest import ModelCard

NAME = "cue-mem"
PROFILE, SESSIONS = "character_profile", "multi_session_dialogues"
# Alternative key names, with the published name first.
ROUNDS, QUESTIONS = ("dialogues", "dialog_list"), ("human-annotated QAs", "human_annotated_QAs")
# The key of an object that Cueforge adds at any level, for data that the layout has no field for.
NOTE = "_cueforge"
DATE = "%m/%d/%Y"
ABSENT = "none"
POINTS = {LONG_PATTERN: "pref", RECOMMENDATION: "rec", ENTITY_RECALL: "entity"}
TASKS = {f"{stem}_{form}": task for task, stem in POINTS.items() for form in ("img", "text")}
TASKS |= {"adversarial_text": REFUSAL, "refusal_text": REFUSAL, "audio_context": "audio_context"}
# The names of the four tasks, which are accepted in English and in Chinese.
_TASK_NAMES = {
    ENTITY_RECALL: ("实体回忆", "实体召回"),
    LONG_PATTERN: ("长期模式", "长期规律"),
    RECOMMENDATION: ("个性化推荐",),
    REFUSAL: ("拒答", "拒绝回答", "回答拒绝", "答案拒绝"),
}
_KNOWN = TASKS | {name: task for task, names in _TASK_NAMES.items() for name in (task, *names)}
_SIDES: dict[str, Explicitness] = {"explicit": "explicit", "implicit": "implicit"}


def _capitals(mapping: object) -> object:
    if not isinstance(mapping, dict):
        return mapping
    if len(lettered := {letter(key): value for key, value in mapping.items()}) < len(mapping):
        raise ValueError("has a letter twice; remove one")
    return lettered


ByLetter = Annotated[dict[Letter, OptionalText], BeforeValidator(_capitals)]
# A ground-truth description. A value that is not a string is ignored.
Description = Annotated[str | None, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else None)]


class RoundPart(Part):
    round: Text
    user: str = ""
    assistant: str = ""
    input_image: TextList = ()
    image_caption: TextList = ()
    image_id: TextList = ()
    input_voice_message: TextList = ()
    voice_caption: TextList = ()
    voice_id: TextList = ()
    user_voice_message_caption: str = ""
    background_audio: Description = None
    note: dict[str, Any] = Field(default={}, validation_alias=NOTE)


class SessionPart(Part):
    session_id: Text
    date: When
    rounds: list[RoundPart] = Field(validation_alias=AliasChoices(*ROUNDS))
    scene_description: Description = None
    user_shared_image_description: Description = None
    background_audio_info: Description = None
    note: dict[str, Any] = Field(default={}, validation_alias=NOTE)


class QuestionNote(Record):
    id: Text
    question: dict[str, Any] = Field(default_factory=dict)
    key: dict[str, Any] = Field(default_factory=dict)
    stem: Text | None = None
    options: list[Text | None] = Field(default_factory=list)
    """The options' texts. Set, together with `stem`, only if the question's text alone would be parsed wrongly."""


class QuestionPart(Part):
    qa_id: Any = None
    question: Text
    answer: Text
    point: Text
    qa_type: str = ""
    entity_explicitness: str = ""
    adversarial_type: str = ""
    session_id: TextList = ()
    matched_session_ids: TextList = ()
    clue: TextList = ()
    option_images: ByLetter = Field(default_factory=dict)
    option_captions: ByLetter = Field(default_factory=dict)
    question_image_descriptions: ByLetter = Field(default_factory=dict)
    question_image: TextList = ()
    image_caption: TextList = ()
    question_audio: TextList = ()
    question_audio_caption: TextList = ()
    question_audio_description: TextList = ()
    note: QuestionNote | None = Field(default=None, validation_alias=NOTE)


class MediumNote(Record):
    id: Text
    truth: dict[str, Any] | None = None
    extra: dict[str, JsonValue] = Field(default_factory=dict)


class UserNote(Record):
    id: Slug
    twin_of: Slug | None = None
    language: Text
    models: dict[str, ModelCard] = Field(default_factory=dict)
    profile: Profile
    gold: dict[str, Any] = Field(default_factory=dict)
    media: dict[str, MediumNote] = Field(default_factory=dict)
    """The notes on the user's media, by path."""


class Character(Part):
    name: Text
    description: Description = None


class History(Part):
    character_profile: Character
    multi_session_dialogues: list[SessionPart]
    questions: list[QuestionPart] = Field(validation_alias=AliasChoices(*QUESTIONS))
    note: UserNote | None = Field(default=None, validation_alias=NOTE)


class OriginalFile(Record):
    """The data that an import keeps in gold, so that an export can restore the original file."""

    file: str
    document: dict[str, Any]
    final_newline: bool
    media: dict[str, str]
    """A mapping from each media file's path in the layout to its path in the split."""
    parts: dict[str, list[str | int]]
    """The location of each session, round and question in the document, by kind and id."""


def key_of(part: dict[str, Any], names: tuple[str, ...]) -> str:
    """Return the first of the alternative key names that has a non-null value in `part`."""
    return next(name for name in names if part.get(name) is not None)


def known_task(point: str) -> str | None:
    return _KNOWN.get(task_name(point))


def task_of(point: str) -> str:
    """Return the task for a question's `point`. An unknown `point` that is a plain id keeps its spelling."""
    return known_task(point) or (point if re.fullmatch("[A-Za-z0-9][A-Za-z0-9_-]{0,63}", point) else task_name(point))


def explicitness(qa_type: str, entity_explicitness: str) -> Explicitness | None:
    kind = label(qa_type)
    if kind in ("relationship", "pets"):
        return "explicit"
    return _SIDES.get(label(entity_explicitness) if kind == "items" else kind)
