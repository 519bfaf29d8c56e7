"""Media to text, and a history as the entries that a memory is written with."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Evaluate
from cueforge.evaluate.memory import Entry
from cueforge.models.protocols import ChatRequest, HearRequest, Media, Models, TranscribeRequest, Turn
from cueforge.schemas.base import Record
from cueforge.schemas.history import Medium, Message, Modality
from cueforge.schemas.split import UserFiles

STAGE = "media perceived"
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


def percepts_file(user: str) -> str:
    return f"percepts/{user}.json"


def roles_for(kinds: Iterable[Modality], settings: Evaluate) -> tuple[str, ...]:
    by_kind = {
        "image": ("see",),
        "audio": ("transcribe", "hear") if settings.audio == "hint" else ("transcribe",),
    }
    return tuple(sorted({role for kind in kinds for role in by_kind[kind]}))


@dataclass(frozen=True)
class Perceiving:
    user: UserFiles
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
        tick(STAGE)
        return medium.id, found

    media = job.user.media()
    percepts = dict(await together(map(counted, media)))
    summary = {
        "cut": sum(one.cut for one in percepts.values()),
        "empty": sum(not one.description and not one.speech for one in percepts.values()),
        "absent": sum(not medium.path for medium in media),
    }
    return Output({percepts_file(job.user.id): PERCEPTS.dump_json(percepts, indent=2)}, {**summary})


def as_entries(user: UserFiles, percepts: Mapping[str, Percept]) -> list[list[Entry]]:
    """Each session as one entry a round, with every medium put into words."""
    media = {medium.id: medium for medium in user.media()}

    def line(message: Message) -> str:
        parts = [
            f"{message.speaker or (user.name if message.role == 'user' else 'Assistant')}:",
            message.text,
        ]
        parts += [percepts[medium].speech for medium in message.media]
        for medium in message.media:
            if description := percepts[medium].description:
                parts.append(f"[{'photo' if media[medium].kind == 'image' else 'heard behind'}: {description}]")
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
        ]
        for session in user.sessions()
    ]
