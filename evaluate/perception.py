"""Media to text, and a history as the entries that a memory is written with."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Evaluate
from cueforge.evaluate.memory import Entry
from cueforge.evaluate.prompt import wording
from cueforge.models.protocols import ChatRequest, HearRequest, Media, Models, TranscribeRequest, Turn
from cueforge.schemas.base import Record
from cueforge.schemas.history import Medium, Message, Modality, Option, Question, Session
from cueforge.schemas.split import UserFiles

# What a perceiving unit puts into words: its folder, and its stage.
HISTORY, OPTIONS = "percepts", "options"
STAGES = {HISTORY: "media perceived", OPTIONS: "options captioned"}
# The same for every photo: no captioner is told what to find.
_CAPTION = "Write a short caption for this image."


class Percept(Record):
    """A medium in words."""

    description: str = ""
    """What a photo shows, or what is heard behind the speech."""
    speech: str = ""
    cut: bool = False
    """A token limit ended it."""


PERCEPTS = TypeAdapter(dict[str, Percept])


def percepts_file(part: str, user: str) -> str:
    return f"{part}/{user}.json"


def sent_in(sessions: Iterable[Session], rounds: Container[str] | None = None) -> set[str]:
    """The ids of the media of these rounds, or of all."""
    chosen = (one for session in sessions for one in session.rounds if rounds is None or one.id in rounds)
    return {medium for round_ in chosen for message in round_.messages for medium in message.media}


def pictures_of(questions: Iterable[Question]) -> set[str]:
    return {option.image for question in questions for option in question.options if option.image}


def roles_for(kinds: Iterable[Modality], settings: Evaluate) -> tuple[str, ...]:
    by_kind = {
        "image": ("see",),
        "audio": ("transcribe", "hear") if settings.audio == "hint" else ("transcribe",),
    }
    return tuple(sorted({role for kind in kinds for role in by_kind[kind]}))


@dataclass(frozen=True)
class Perceiving:
    user: UserFiles
    part: str
    media: tuple[Medium, ...]
    settings: Evaluate
    language: str


async def perceive(job: Perceiving, models: Models, tick: Tick) -> Output:
    async def percept(medium: Medium) -> Percept:
        if not medium.path or not medium.sha256:
            return Percept(description=medium.caption or "")
        media = Media(sha256=medium.sha256, url=job.user.locate(medium))
        if medium.kind == "image":
            turn = Turn(role="user", text=_CAPTION, images=(media,))
            reply = await models.see(ChatRequest(turns=(turn,), max_tokens=job.settings.caption_tokens))
            return Percept(description=reply.text, cut=reply.cut)
        said = await models.transcribe(TranscribeRequest(audio=media, language=job.language))
        behind = (await models.hear(HearRequest(audio=media))).name if job.settings.audio == "hint" else None
        return Percept(description=behind or "", speech=said.text, cut=said.cut)

    async def counted(medium: Medium) -> tuple[str, Percept]:
        found = await percept(medium)
        tick(STAGES[job.part])
        return medium.id, found

    percepts = dict(await together(map(counted, job.media)))
    summary = {
        "cut": sum(one.cut for one in percepts.values()),
        "empty": sum(not one.description and not one.speech for one in percepts.values()),
        "absent": sum(not medium.path for medium in job.media),
    }
    return Output({percepts_file(job.part, job.user.id): PERCEPTS.dump_json(percepts, indent=2)}, {**summary})


def in_words(question: Question, percepts: Mapping[str, Percept], language: str) -> Question:
    """The question as a memory and the answerer get it: each picture among its options has become text."""

    def worded(option: Option) -> Option:
        if not option.image:
            return option
        caption = " ".join(percepts[option.image].description.split())
        text = ": ".join(filter(None, (option.text, caption))) or wording(language).blank_picture
        return option.model_copy(update={"text": text})

    return question.model_copy(update={"options": tuple(map(worded, question.options)), "extra": {}})


def as_entries(
    user: UserFiles, percepts: Mapping[str, Percept], language: str, rounds: Container[str] | None = None
) -> list[list[Entry]]:
    """Each session as one entry a round, with every medium put into words. `rounds` keeps only those."""
    media, words = {medium.id: medium for medium in user.media()}, wording(language)

    def line(message: Message) -> str:
        parts = [
            f"{message.speaker or (user.name if message.role == 'user' else words.assistant)}:",
            message.text,
        ]
        parts += [percepts[medium].speech for medium in message.media]
        for medium in message.media:
            if description := percepts[medium].description:
                parts.append(f"[{words.photo if media[medium].kind == 'image' else words.heard}: {description}]")
        return " ".join(filter(None, parts))

    return [
        [
            Entry(
                text="\n".join(map(line, round_.messages)),
                date=session.date,
                rounds=(round_.id,),
                media=tuple(
                    url for message in round_.messages for one in message.media if (url := user.locate(media[one]))
                ),
            )
            for round_ in session.rounds
            if rounds is None or round_.id in rounds
        ]
        for session in user.sessions()
    ]
