"""The unit that makes one medium again, for a user and their twin. All that it must show is read from gold."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import named, places_of
from cueforge.factory.common.attempts import REJECTED, until_passed
from cueforge.factory.common.seeds import stream
from cueforge.factory.media.editing import Addition, Edit, Photographer, Photos, Shoot, space_for
from cueforge.factory.media.medium import GeneratedMedium
from cueforge.factory.media.thread_photos import as_option
from cueforge.factory.media.verification import find_subject
from cueforge.factory.media.voices import VoiceMaker
from cueforge.factory.planning.plan import CueSlot, Person, Plan, Topic
from cueforge.models.protocols import DrawRequest, Media, Models, Rejected, Space
from cueforge.schemas.base import sha256
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.records.catalog import Catalog, Sound, Thing, Trait, Value
from cueforge.schemas.records.gold import Cue, MediumTruth
from cueforge.schemas.records.review import Take, Version
from cueforge.schemas.review.originals import KEPT
from cueforge.schemas.split import PUBLIC

C = TypeVar("C", Thing, Sound)
STAGE = "media made again"
_UNCHANGED = "same_as_before"
_Made = tuple[list[GeneratedMedium], str | None]


@dataclass(frozen=True)
class Job:
    old: Sequence[Version]
    """The media to replace: each twin's, and all others that are edits of the same scene."""
    seed: int
    settings: Generate
    catalog: Catalog
    traits: Mapping[str, Trait]
    """The traits by id, without the values that are ruled out."""
    hidden: Sequence[Trait]
    place: str | None
    """The place of a photo. None for a clip, or for an option's picture on white."""
    clutter: Sequence[Thing]
    portraits: Mapping[tuple[str, str], bytes]
    """The reference images, by trait and description."""
    rivals: Sequence[str]
    """For an option's picture: what all the options of its question show."""
    voice: str

    @property
    def roles(self) -> tuple[str, ...]:
        return roles_for(self.old[0].medium.kind)


def roles_for(kind: str) -> tuple[str, ...]:
    return ("draw", "spot") if kind == "image" else ("speak", "transcribe", "sound", "hear")


async def remake(job: Job, models: Models, tick: Tick) -> Output:
    """Return a `Take`, and its files under the folder of kept files."""
    maker = _clips if job.old[0].medium.kind == "audio" else _photos if job.place else _option
    try:
        made, failure = await maker(job, models)
    except Rejected:
        made, failure = [], REJECTED
    if not failure and all(sha256(new.data) == old.medium.sha256 for old, new in zip(job.old, made, strict=True)):
        failure = _UNCHANGED
    tick(STAGE)
    if failure:
        return Output(summary=Take(failure=failure).model_dump(mode="json"))
    files = {f"{PUBLIC}/{new.medium.path}": new.data for new in made}
    files |= {f"gold/{new.truth.track.path}": new.track for new in made if new.truth.track}
    files |= {f"gold/{new.truth.scene.path}": new.scene.jpeg for new in made if new.truth.scene and new.scene}
    versions = (
        Version(user=old.user, medium=new.medium, truth=new.truth) for old, new in zip(job.old, made, strict=True)
    )
    take = Take(versions=tuple(versions), credits=made[0].scene.credits if made[0].scene else ())
    return Output({f"{KEPT}/{name}": data for name, data in files.items()}, take.model_dump(mode="json"))


def _called(description: str, cues: Iterable[C | None]) -> C:
    if found := next((cue for cue in cues if cue and named(cue) == description), None):
        return found
    raise CueforgeError(f"the split's catalog has nothing that is called {description!r}")


def _seed(job: Job, attempt: int) -> int:
    return stream(job.seed, attempt).getrandbits(31)


async def _option(job: Job, models: Models) -> _Made:
    truth = job.old[0].truth
    (cue,) = truth.cues
    values = job.traits[cue.trait].values
    things = [thing for value in values for thing in (value.thing, value.picture, value.gift)]
    thing, among = _called(cue.description, things), [_called(name, things) for name in job.rivals]

    async def draw(attempt: int) -> tuple[_Made, str | None]:
        picture = await models.draw(DrawRequest(place=None, subject=thing, seed=_seed(job, attempt)))
        box = await find_subject(models, picture, thing, among)
        failure = _UNCHANGED if sha256(picture.jpeg) == job.old[0].medium.sha256 else None if box else "option_not_seen"
        changes = {"cues": (cue.model_copy(update={"box": box}),), "attempts": attempt, "credits": picture.credits}
        return (
            [GeneratedMedium("image", truth.model_copy(update=changes), picture.jpeg)] * len(job.old),
            failure,
        ), failure

    return await until_passed(draw, job.settings.attempts, Counter())


def _added(truth: MediumTruth) -> Cue | None:
    """Return the cue that a photo's edit added, or None if it added a neutral thing."""
    return next((cue for cue in truth.cues if cue.size is not None), None)


def _portrait(job: Job, cue: Cue) -> Media | None:
    jpeg = None if cue.decoy else job.portraits.get((cue.trait, cue.description))
    return Media.of(jpeg) if jpeg else None


def _addition(job: Job, truth: MediumTruth) -> Addition:
    if cue := _added(truth):
        things = job.traits[cue.trait].things
        return Addition(_called(cue.description, things), things, _portrait(job, cue))
    neutral = [thing for things in (job.clutter, *job.catalog.clutter.values()) for thing in things]
    told = truth.description
    for subject in truth.cues:
        told = told.replace(subject.description, "", 1)
    names = [named(thing) for thing in neutral if named(thing) in told]
    return Addition(_called(max(names, key=len, default=told), neutral))


async def _photos(job: Job, models: Models) -> _Made:
    assert job.place
    first, cue_size = job.old[0].truth, job.settings.cue_size
    additions = [_addition(job, old.truth) for old in job.old]
    different = list({addition.thing: addition for addition in additions}.values())
    if cue := _added(first):
        space = space_for(job.traits[cue.trait], cue_size, central=cue.role == "subject")
    else:
        space = Space(share=cue_size, size=additions[0].thing.size, rests_on=additions[0].thing.rests_on)
    subject = next((cue for cue in first.cues if cue.size is None), None)
    among = job.traits[subject.trait].things if subject else []
    request = DrawRequest(
        place=places_of(job.catalog)[job.place],
        subject=subject and _called(subject.description, among),
        subject_portrait=subject and _portrait(job, subject),
        clutter=tuple(thing for thing in job.clutter if thing != additions[0].thing)[:2],
        space=space,
        part=job.settings.part,
        seed=0,
    )
    photographer = Photographer(models, job.hidden, job.settings.attempts, Counter())
    photos = await photographer.make(
        lambda attempt: Shoot(request.model_copy(update={"seed": _seed(job, attempt)}), different, among)
    )
    if failure := photos.failure or ("subject_not_seen" if subject and not photos.has_subject else None):
        return [], failure
    edits = {edit.thing: edit for edit in photos.edits}
    made = await together(
        _photo(job, models, old.truth, photos, edits[addition.thing])
        for old, addition in zip(job.old, additions, strict=True)
    )
    return made, None if all(cue.verified for new in made for cue in new.truth.cues) else "cue_not_seen"


async def _photo(job: Job, models: Models, old: MediumTruth, photos: Photos, edit: Edit) -> GeneratedMedium:
    added = {"box": photos.scene.spot, "size": edit.size, "verified": True}
    subject = {"box": photos.subject, "verified": True}
    cues = [cue.model_copy(update=subject if cue.size is None else added) for cue in old.cues]
    new = photos.medium(edit, old.medium, old.round, old.description, cues)
    if old.round or not job.rivals:
        return new
    return await as_option(models, new, edit.thing, job.traits[cues[0].trait].things)


async def _clips(job: Job, models: Models) -> _Made:
    first, settings, slot = job.old[0].truth, job.settings, CueSlot()
    assert first.round and first.speech
    values: list[Value | None] = [None] * len(job.old)
    if first.cues:
        cue, trait = first.cues[0], job.traits[first.cues[0].trait]
        by_sound = {value.sound: value for value in trait.values}
        values = [by_sound[_called(old.truth.cues[0].description, by_sound)] for old in job.old]
        slot = CueSlot(Topic(trait, explicit=False, options=trait.values, stated=None), 0 if cue.decoy else None)
        settings = settings.model_copy(update={"cue_db": cue.decibels, "cue_db_spread": 0})
    elif first.description:
        sounds = (value.sound for trait in job.catalog.traits for value in trait.values)
        slot = replace(slot, neutral=_called(first.description, sounds))
    person = Person("", "", age=None, gender="", occupation=None, temperament=None, voice=job.voice)
    plan = Plan(job.old[0].user, 0, job.seed, settings.language, person, topics=(), sessions=(), questions=())
    made = await VoiceMaker(models, plan, settings, Counter()).messages(first.round, first.speech, slot, values)
    if not made[0].intelligible:
        return made, "speech_unclear"
    return made, None if all(cue.verified for new in made for cue in new.truth.cues) else "cue_not_heard"
