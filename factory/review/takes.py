"""Making the media that a review asks for, and recording each result as a take."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Unit
from cueforge.configs.model import Config
from cueforge.factory.catalog.assets import with_extras
from cueforge.factory.catalog.language import places_of
from cueforge.factory.catalog.loading import all_words
from cueforge.factory.common.seeds import stream
from cueforge.factory.planning.places import NeutralPlaces
from cueforge.factory.review.applying import save
from cueforge.factory.review.remaking import STAGE, Job, remake, roles_for
from cueforge.models.registry import Ready
from cueforge.schemas.documents import Fault, parse
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.catalog import Catalog, Thing, Trait
from cueforge.schemas.records.review import Take, Version
from cueforge.schemas.records.script import Script, ScriptScene
from cueforge.schemas.review.originals import Family
from cueforge.schemas.review.resolving import Remake, Review, fault
from cueforge.schemas.split import CATALOG, CONFIG, SCRIPT, read_document
from cueforge.schemas.words import Words


def why_not(store: Store, family: Family) -> str | None:
    """Return the reason why no medium of a family can be made again, or None if they can."""
    for name in (CONFIG, CATALOG, SCRIPT.format(family.id)):
        if not store.exists(name):
            return (
                f"the split has no {name}. Only media that Cueforge 0.2.0 or later generated can be made again, "
                "so drop the question instead"
            )
    return None


def _untried(review: Review) -> list[Remake]:
    originals = review.originals
    untried = (one for one in review.unmade() if one.key not in originals.applied.takes)
    return [one for one in untried if not why_not(originals.store, originals[one.item.user])]


def roles_needed(review: Review) -> list[str]:
    """Return the roles of the models that `make_takes` would call."""
    kinds = {review.originals[one.item.user].own.medium[one.medium].kind for one in _untried(review)}
    return [role for kind in sorted(kinds) for role in roles_for(kind)]


def make_takes(review: Review, runtime: Runtime, models: Mapping[str, Ready]) -> dict[str, str]:
    """Make and record the takes that were not tried yet. Return the errors of those that came to no end, by key."""
    if not (untried := _untried(review)):
        return {}
    originals, store = review.originals, review.originals.store
    config: Config = parse("config", read_document(store, CONFIG), CONFIG, Config)
    catalog = parse("catalog", read_document(store, CATALOG), CATALOG)
    drawable: Callable[[Thing], bool] = models["draw"].prepared.has if "draw" in models else lambda thing: True
    catalog, ruled_out, units = with_extras(catalog, drawable), originals.split.manifest.ruled_out, {}
    for one in untried:
        job = _Brief(store, originals[one.item.user], one, catalog).job(config, ruled_out)
        name, user = f"remake/{one.item.user}/{one.key}", one.item.user
        units[one.key] = Unit(name, remake, job, job.roles, user, one.key, {STAGE: 1}, always=True)
    outcomes = runtime.run(list(units.values()), models, store)
    ended = {key: outcomes[unit.name] for key, unit in units.items()}
    takes = {key: Take.model_validate(outcome.summary) for key, outcome in ended.items() if not outcome.error}
    applied = originals.applied
    originals.applied = save(store, applied, takes=applied.takes | takes, pins=dict(review.pins), decisions=None)
    return {key: outcome.error for key, outcome in ended.items() if outcome.error}


def unmade_faults(review: Review, errors: Mapping[str, str]) -> list[Fault]:
    """Return, for each medium that is still the old one, the reason. `errors` are those of `make_takes`."""
    originals, faults = review.originals, []
    for one in review.unmade():
        reason = why_not(originals.store, originals[one.item.user]) or errors.get(one.key)
        if take := originals.applied.takes.get(one.key):
            reason = f"every attempt failed ({take.failure}). Ask for it once more, or drop or accept the question"
        faults.append(fault(one.at, "medium", f"{one.medium} of {one.item.user} stays as it was: {reason}"))
    return review.file.with_lines(faults)


class _Brief:
    """What a medium must show, from its family's gold and script."""

    def __init__(self, store: Store, family: Family, request: Remake, catalog: Catalog) -> None:
        self._store, self._family, self._request, self._catalog = store, family, request, catalog
        name = SCRIPT.format(family.id)
        self._script: Script = parse("script", read_document(store, name), name)
        self._truth = family.own.truth[request.medium]

    @cached_property
    def _scenes(self) -> dict[str, ScriptScene]:
        """The scene of each photo of a thread, by medium."""
        scenes = {
            f"{session.id}:{number}:image": remark.scene
            for session in self._script.sessions
            for number, round_ in enumerate(session.rounds, 1)
            for remark in round_.remarks
            if remark.scene
        }
        for question in self._script.questions:
            asked = (id for id in self._family.own.truth if id.startswith(f"{question.id}:"))
            scenes |= dict.fromkeys(asked, question.scene) if question.scene else {}
        return scenes

    def _old(self) -> list[Version]:
        """Return the medium and the other edits of its scene, which a question may compare it with."""
        scene = self._scenes.get(self._request.medium)
        ids = [id for id, other in self._scenes.items() if other == scene] or [self._request.medium]
        documents = self._family.documents.items()
        return [Version(user=user, medium=one.medium[id], truth=one.truth[id]) for user, one in documents for id in ids]

    def _place(self) -> str | None:
        if scene := self._scenes.get(self._request.medium):
            return scene.place
        places = {f"{session.id}:1:image": session.place for session in self._script.sessions}
        return places.get(self._request.medium)

    def _traits(self, ruled_out: Collection[str]) -> dict[str, Trait]:
        topics = (*self._script.topics, *self._script.fillers)
        own = [topic.trait for topic in topics if isinstance(topic.trait, Trait)]
        return {
            trait.id: trait.model_copy(
                update={"values": tuple(one for one in trait.values if f"{trait.id}/{one.id}" not in ruled_out)}
            )
            for trait in (*self._catalog.traits, *own)
        }

    def _rivals(self, old: Sequence[Version]) -> list[str]:
        own, ids = self._family.own, {one.medium.id for one in old}
        for question in own.questions:
            if ids & set(images := [option.image for option in question.options if option.image]):
                return [own.truth[image].description for image in images]
        return []

    def _portraits(self) -> dict[tuple[str, str], bytes]:
        """A thread's photo has no reference image, since only the true value has one."""
        if self._request.medium in self._scenes or not self._truth.round:
            return {}
        traits = {cue.trait for cue in self._truth.cues}
        portraits = (portrait for one in self._family.documents.values() for portrait in one.gold.portraits)
        wanted = (portrait for portrait in portraits if portrait.verified and portrait.trait in traits)
        return {(one.trait, one.description): self._store.read(f"gold/{one.path}") for one in wanted}

    def job(self, config: Config, ruled_out: Collection[str]) -> Job:
        old, place, script = self._old(), self._place(), self._script
        traits, rng = self._traits(ruled_out), stream(config.seed or 0, "review", self._request.key)
        kept_out = [traits[id] for id in (*(topic.id for topic in script.topics), *script.spares)]
        asides = [value for aside in self._catalog.asides for value in aside.values]
        neutral = NeutralPlaces(self._catalog, Words(*map(all_words, kept_out), asides))
        return Job(
            old,
            seed=rng.getrandbits(128),
            settings=config.generate,
            catalog=self._catalog,
            traits=traits,
            hidden=[traits[topic.id] for topic in script.topics if not topic.explicit and traits[topic.id].seen],
            place=place,
            clutter=neutral.clutter(places_of(self._catalog)[place], rng) if place else (),
            portraits=self._portraits(),
            rivals=self._rivals(old),
            voice=script.profile.voice or "",
        )
