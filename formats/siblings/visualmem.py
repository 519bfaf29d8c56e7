"""The VisualMem reader. Each persona has events, and each event has a dialogue and multiple-choice questions."""

from functools import partial
from string import ascii_uppercase
from typing import Any

from cueforge.formats import VISUALMEM
from cueforge.formats.common.fields import Filled, Part, Several, Spelled, letter, task_name, user_id
from cueforge.formats.common.reading import Place, User
from cueforge.formats.siblings.builder import Draft, in_time, shuffled
from cueforge.formats.siblings.pictures import Pictures
from cueforge.formats.siblings.reader import Sibling
from cueforge.formats.siblings.turns import Turn, rounds_of
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.records.history import Message, Option, Question

_FOLDER = "visualmem_data"
_IMAGES = (".jpg", ".jpeg", ".png", ".webp")


class _Turn(Turn):
    image_path: Several = ()


class _Asked(Part):
    question: Filled
    choices: dict[str, Filled]
    ground_truth: Filled
    image_path: Several = ()
    query_image_path: Several = ()


class _Event(Part):
    date: Filled
    conversation_mode: Spelled = ""
    conversation: list[_Turn]
    questions: tuple[_Asked, ...] = ()


class _Persona(Part):
    idx: Spelled = ""
    name: Filled
    events: list[_Event]


def _shown(draft: Draft, at: Place, name: str, paths: tuple[str, ...]) -> tuple[str, ...]:
    named = enumerate(filter(None, dict.fromkeys(paths)), 1)
    return tuple(draft.picture(at / "image_path", f"{name}:image{number}", path, "") for number, path in named)


def _messages(draft: Draft, at: Place, turn: _Turn, name: str) -> list[Message]:
    return [Message(role=turn.role, text=turn.content or None, media=_shown(draft, at, name, turn.image_path))]


def _options(draft: Draft, at: Place, name: str, choices: dict[str, str]) -> tuple[Option, ...]:
    lettered = {letter(key): key for key in choices}
    if len(choices) < 2 or sorted(lettered) != list(ascii_uppercase[: len(choices)]):
        raise InvalidData([at.fault(f"has the keys {list(choices)}; give two or more, as A, B and so on")])
    if len(set(choices.values())) < len(choices):
        at.warn("offers the same option twice, and only one letter counts as right")
    return tuple(
        Option(letter=one, image=draft.picture(at / key, f"{name}:{one}", choices[key], ""))
        if choices[key].lower().endswith(_IMAGES)
        else Option(letter=one, text=choices[key])
        for one, key in sorted(lettered.items())
    )


def _user(pictures: Pictures, at: Place, item: Any) -> User:
    persona, draft = at.parse(_Persona, item), Draft(pictures)
    questions, owners = [], {}
    for here, event, when in in_time(at / "events", persona.events):
        name = f"S{len(draft.sessions) + 1}"
        if event.questions and not event.conversation_mode:
            raise InvalidData([here.fault("is missing, and is its questions' task; add it", "conversation_mode")])
        rounds = rounds_of(draft, here / "conversation", name, event.conversation, partial(_messages, draft))
        if kept := draft.session(here, name, when, [round_ for round_, _ in rounds]):
            draft.keep("sessions", name, event.without("date", "conversation", "questions"))
        for number, asked in enumerate(event.questions):
            questions.append((here / "questions" / number, asked))
            owners[id(asked)] = event, [name] if kept else []
    for here, name, asked in shuffled(questions):
        event, sessions = owners[id(asked)]
        options, answer = _options(draft, here / "choices", name, asked.choices), letter(asked.ground_truth)
        if answer not in (letters := [option.letter for option in options]):
            message = f"{asked.ground_truth!r} is not among the choices; use one of {', '.join(letters)}"
            (here / "ground_truth").error(message)
        shown = _shown(draft, here, name, asked.image_path + asked.query_image_path)
        draft.ask(
            Question(id=name, text=asked.question, options=options, media=shown),
            task=task_name(event.conversation_mode),
            answer=answer or asked.ground_truth,
            sessions=sessions,
            extra=event.without("date", "conversation", "questions") | asked.without("question", "ground_truth"),
        )
    position = persona.idx or (at.steps[-1] if at.steps else 0)
    return draft.user(user_id(f"p{position}"), persona.name, persona.without("name", "events"))


READER = Sibling(
    VISUALMEM,
    "VisualMem",
    matches=lambda keys: "events" in keys and bool({"conversation", "conversation_mode"} & keys.keys()),
    maker=lambda folder: partial(
        _user, Pictures(folder, lambda path: (path.partition(f"{_FOLDER}/")[2] or path, path))
    ),
    folders=(_FOLDER,),
)
