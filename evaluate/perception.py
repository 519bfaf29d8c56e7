"""Media to words."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.evaluation import CaptionTokens
from cueforge.evaluate import edges
from cueforge.evaluate.meter import metered, metering
from cueforge.evaluate.prompt import wording
from cueforge.models.protocols import ChatReply, ChatRequest, HearRequest, Media, Models, Shown, TranscribeRequest, Turn
from cueforge.schemas.base import Record
from cueforge.schemas.history import Medium, Modality
from cueforge.schemas.result import Audio, Captions, Cost
from cueforge.schemas.split import UserFiles

# The same for every photo: no captioner is told what to find.
_PROMPTS = {
    "brief": "Write a short caption for this image.",
    "medium": "Describe this image in two or three sentences.",
    "detailed": "Describe this image in detail. Name every object in it, with its colour and where it is.",
}
_HEARERS = {"asr": ("transcribe",), "hint": ("transcribe", "hear"), "split": ("transcribe", "hear")}


class Percept(Record):
    """A medium in words."""

    description: str = ""
    """What a photo shows, or what is heard behind the speech."""
    things: tuple[str, ...] = ()
    """The names of what was made out at a photo's edges, or behind the speech. The description has them too."""
    speech: str = ""
    cut: bool = False
    """A token limit ended it."""
    unnamed: bool = False
    """No name could be read from the reply about one of its close-ups."""
    cost: Cost = Cost()


PERCEPTS = TypeAdapter(dict[str, Percept])


@dataclass(frozen=True)
class Perception:
    """One way to put media into words. With no `audio`, it is that of the pictures among options."""

    captions: Captions
    audio: Audio | None = None

    @property
    def folder(self) -> str:
        return f"percepts/{self.captions}-{self.audio or 'options'}"

    @property
    def stage(self) -> str:
        return "media perceived" if self.audio else "options captioned"

    def file(self, user: UserFiles) -> str:
        return f"{self.folder}/{user.id}.json"

    def roles(self, kinds: Iterable[Modality]) -> tuple[str, ...]:
        by_kind = {"image": ("see",) * (self.captions != "source"), "audio": _HEARERS.get(self.audio or "", ())}
        return tuple(sorted({role for kind in kinds for role in by_kind[kind]}))


@dataclass(frozen=True)
class Perceiving:
    user: UserFiles
    how: Perception
    media: tuple[Medium, ...]
    limits: CaptionTokens
    close_ups: int
    language: str


def as_given(medium: Medium, audio: Audio | None = "source") -> Percept:
    """In the words that came with it."""
    deaf = medium.kind == "audio" and audio == "asr"
    return Percept(description="" if deaf else medium.caption or "", speech=medium.transcript or "")


def tracks_of(user: UserFiles) -> dict[str, Media]:
    """By clip. They are stored with the gold, but hold only sound."""
    tracks = {truth.medium: truth.track for truth in user.gold().media if truth.track}
    return {clip: Media(sha256=track.sha256, url=user.locate_track(track)) for clip, track in tracks.items()}


async def _photo(job: Perceiving, photo: Media, models: Models) -> Percept:
    words, level = wording(job.language), job.how.captions

    async def see(picture: Media, prompt: str, limit: int) -> ChatReply:
        turn = Turn(role="user", text=prompt + words.caption_language, shown=(Shown(kind="image", media=picture),))
        return await models.see(ChatRequest(turns=(turn,), max_tokens=limit))

    # A question's picture is of its subject alone.
    looks = level == "edges" and job.how.audio
    close_ups = await asyncio.to_thread(lambda: edges.close_ups(photo.read(), job.close_ups)) if looks else []
    level = "brief" if level == "edges" else level
    whole, *parts = await together(
        [
            see(photo, _PROMPTS[level], getattr(job.limits, level)),
            *(see(Media.of(one), edges.PROMPT, job.limits.edges) for one in close_ups),
        ]
    )
    names = [edges.thing_in(part.text) for part in parts]
    things = tuple(dict.fromkeys(filter(None, names)))
    description = f"{whole.text} {words.edges.format(', '.join(things))}" if things else whole.text
    cut = any(reply.cut for reply in (whole, *parts))
    return Percept(description=description, things=things, cut=cut, unnamed=not all(names))


async def _percept(job: Perceiving, medium: Medium, tracks: Mapping[str, Media], models: Models) -> Percept:
    if not medium.path or not medium.sha256 or not job.how.roles([medium.kind]):
        return as_given(medium, job.how.audio)
    media = Media(sha256=medium.sha256, url=job.user.locate(medium))
    if medium.kind == "image":
        return await _photo(job, media, models)
    said = await models.transcribe(TranscribeRequest(audio=media, language=job.language))
    behind = None
    if job.how.audio == "hint":
        behind = (await models.hear(HearRequest(audio=media))).name
    elif medium.id in tracks:
        behind = (await models.hear(HearRequest(audio=tracks[medium.id], alone=True))).name
    return Percept(description=behind or "", things=(behind,) if behind else (), speech=said.text, cut=said.cut)


async def perceive(job: Perceiving, models: Models, tick: Tick) -> Output:
    tracks = tracks_of(job.user) if job.how.audio == "split" else {}

    async def counted(medium: Medium) -> tuple[str, Percept]:
        with metering() as meter:
            found = await _percept(job, medium, tracks, metered(models))
        tick(job.how.stage)
        # Only the models work here. With no clock in it, the file is the same in every run.
        return medium.id, found.model_copy(update={"cost": meter.cost.model_copy(update={"own_seconds": 0})})

    percepts = dict(await together(map(counted, job.media)))
    summary = {
        "media": len(percepts),
        "cut": sum(one.cut for one in percepts.values()),
        "unnamed": sum(one.unnamed for one in percepts.values()),
        "empty": sum(not one.description and not one.speech for one in percepts.values()),
        "absent": sum(not medium.path for medium in job.media),
    }
    return Output({job.how.file(job.user): PERCEPTS.dump_json(percepts, indent=2)}, {**summary})
