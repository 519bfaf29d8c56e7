"""The VisualMem reader. Each persona has events, and each event has a dialogue and multiple-choice questions."""

from functools import partial
from string import ascii_uppercase
from typing import Any

from cueforge.formats import VISUALMEM
from cueforge.formats.common.fields import Part, RequiredText, TextList, TextOrNumber, letter, task_name, user_id
from cueforge.formats.common.reading import Position, User
from cueforge.formats.siblings.builder import UserBuilder, dated_sessions, with_opaque_ids
from cueforge.formats.siblings.pictures import Pictures
from cueforge.formats.siblings.reader import Sibling
from cueforge.formats.siblings.turns import Turn, rounds_of
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.records.history import Message, Option, Question

_FOLDER = "visualmem_data"
_IMAGES = (".jpg", ".jpeg", ".png", ".webp")


class _Turn(Turn):
    image_path: TextList = ()


class _Question(Part):
    question: RequiredText
    choices: dict[str, RequiredText]
    ground_truth: RequiredText
    image_path: TextList = ()
    query_image_path: TextList = ()


class _Event(Part):
    date: RequiredText
    conversation_mode: TextOrNumber = ""
    conversation: list[_Turn]
    questions: tuple[_Question, ...] = ()


class _Persona(Part):
    idx: TextOrNumber = ""
    name: RequiredText
    events: list[_Event]


def _shown(builder: UserBuilder, at: Position, name: str, paths: tuple[str, ...]) -> tuple[str, ...]:
    named = enumerate(filter(None, dict.fromkeys(paths)), 1)
    return tuple(builder.picture(at / "image_path", f"{name}:image{number}", path, "") for number, path in named)


def _messages(builder: UserBuilder, at: Position, turn: _Turn, name: str) -> list[Message]:
    return [Message(role=turn.role, text=turn.content or None, media=_shown(builder, at, name, turn.image_path))]


def _options(builder: UserBuilder, at: Position, name: str, choices: dict[str, str]) -> tuple[Option, ...]:
    lettered = {letter(key): key for key in choices}
    if len(choices) < 2 or sorted(lettered) != list(ascii_uppercase[: len(choices)]):
        raise InvalidData([at.fault(f"has the keys {list(choices)}; give two or more, as A, B and so on")])
    if len(set(choices.values())) < len(choices):
        at.warn("offers the same option twice, and only one letter counts as right")
    return tuple(
        Option(letter=capital, image=builder.picture(at / key, f"{name}:{capital}", choices[key], ""))
        if choices[key].lower().endswith(_IMAGES)
        else Option(letter=capital, text=choices[key])
        for capital, key in sorted(lettered.items())
    )


def _user(pictures: Pictures, at: Position, item: Any) -> User:
    persona, builder = at.parse(_Persona, item), UserBuilder(pictures)
    questions, owners = [], {}
    for here, event, when in dated_sessions(at / "events", persona.events):
        name = f"S{len(builder.sessions) + 1}"
        if event.questions and not event.conversation_mode:
            raise InvalidData([here.fault("is missing, and is its questions' task; add it", "conversation_mode")])
        rounds = rounds_of(builder, here / "conversation", name, event.conversation, partial(_messages, builder))
        if kept := builder.session(here, name, when, [round_ for round_, _ in rounds]):
            builder.keep("sessions", name, event.without("date", "conversation", "questions"))
        for number, qa in enumerate(event.questions):
            questions.append((here / "questions" / number, qa))
            owners[id(qa)] = event, [name] if kept else []
    for here, name, qa in with_opaque_ids(questions):
        event, sessions = owners[id(qa)]
        options, answer = _options(builder, here / "choices", name, qa.choices), letter(qa.ground_truth)
        if answer not in (letters := [option.letter for option in options]):
            message = f"{qa.ground_truth!r} is not among the choices; use one of {', '.join(letters)}"
            (here / "ground_truth").error(message)
        shown = _shown(builder, here, name, qa.image_path + qa.query_image_path)
        builder.ask(
            Question(id=name, text=qa.question, options=options, media=shown),
            task=task_name(event.conversation_mode),
            answer=answer or qa.ground_truth,
            sessions=sessions,
            extra=event.without("date", "conversation", "questions") | qa.without("question", "ground_truth"),
        )
    position = persona.idx or (at.steps[-1] if at.steps else 0)
    return builder.user(user_id(f"p{position}"), persona.name, persona.without("name", "events"))


READER = Sibling(
    VISUALMEM,
    "VisualMem",
    matches=lambda keys: "events" in keys and bool({"conversation", "conversation_mode"} & keys.keys()),
    converter=lambda folder: partial(
        _user, Pictures(folder, lambda path: (path.partition(f"{_FOLDER}/")[2] or path, path))
    ),
    folders=(_FOLDER,),
)
