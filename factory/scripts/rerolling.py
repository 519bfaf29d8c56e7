"""Planning a user from their script. The words stay, and all that no word depends on is drawn again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack, places_of
from cueforge.factory.catalog.loading import all_words
from cueforge.factory.common.seeds import seed_for, stream
from cueforge.factory.planning.people import draw_voice
from cueforge.factory.planning.places import NeutralPlaces
from cueforge.factory.planning.plan import (
    Choice,
    CueSlot,
    Person,
    Plan,
    QuestionPlan,
    Remark,
    Scene,
    SessionPlan,
    Topic,
)
from cueforge.factory.planning.questions import plan_questions
from cueforge.factory.planning.trait_selection import ReservedWords, TraitSelector
from cueforge.factory.scripts.placing import Placer
from cueforge.factory.scripts.spares import free_ids, with_implicit, without_unasked
from cueforge.factory.scripts.topics import TopicRoller
from cueforge.models.backend import Voice
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Catalog, Thing, Trait
from cueforge.schemas.records.script import Script, ScriptQuestion, ScriptScene, ScriptSession, ScriptTopic
from cueforge.schemas.words import Words

_MAX_ALTERNATIVES = 200


class NoRoom(UsageError):
    """A script's cues cannot be rendered, or do not fit into its media."""


def reroll(
    script: Script, user: str, seed: int, catalog: Catalog, selector: TraitSelector, settings: Generate
) -> "Reroll":
    """Return a user's re-roll, with as many of `extra_traits` as fit."""
    attempt = partial(Reroll, user=user, seed=seed, catalog=catalog, selector=selector, settings=settings)
    script, added = without_unasked(script), 0
    best = attempt(script)
    for name in stream(seed, user, "extra traits").sample(script.spares, len(script.spares)):
        spare = selector.usable.get(name)
        if added < settings.extra_traits and spare and (spare.seen or spare.heard) and spare.kind in ("habit", "item"):
            with suppress(NoRoom):
                best = attempt(larger := with_implicit(script, spare))
                script, added = larger, added + 1
    return best


class Reroll:
    """The re-roll of one user."""

    def __init__(
        self, script: Script, user: str, seed: int, catalog: Catalog, selector: TraitSelector, settings: Generate
    ) -> None:
        self._script = script
        self._user = user
        self._seed = seed
        self._catalog = catalog
        self._selector = selector
        self._settings = settings
        self._draw = partial(stream, seed, user)
        self._places = places_of(catalog)
        self._roller = TopicRoller(script, catalog, selector, self._draw("topics"))
        self._placer = Placer([one for one in script.sessions if not one.padding], settings, self._draw("cues"))

        remarks = (remark for session in script.sessions for round_ in session.rounds for remark in round_.remarks)
        in_photos = {remark.topic for remark in remarks if remark.scene}
        self._topics = {
            stored.id: self._roller.fixed(stored, needs_photos=stored.id in in_photos)
            for stored in (*script.topics, *script.fillers)
            if stored.options
        }
        """The topics by their ids in the script. An implicit one may get a spare trait, which has another id."""
        self._photos = self._place_photos()
        self._sounds = self._place_sounds()
        taken = Words(*(all_words(self._topics[stored.id].trait) for stored in script.topics))
        self._neutral = NeutralPlaces(catalog, taken)

    def plan(self, index: int, voices: Sequence[Voice]) -> Plan:
        topics, person = tuple(self._topics[stored.id] for stored in self._script.topics), self._person(voices)
        return Plan(
            self._user,
            index,
            self._seed,
            self._catalog.language,
            person,
            topics,
            sessions=tuple(map(self._session, self._script.sessions)),
            questions=tuple(sorted(self._questions(person), key=lambda question: question.id)),
            spares=self._roller.spares({topic.trait.id for topic in topics}),
        )

    def _person(self, voices: Sequence[Voice]) -> Person:
        profile = self._script.profile
        voice, gender = profile.voice, profile.gender or ""
        if voice is None or all(voice != known.id for known in voices):
            voice = draw_voice(gender, self._catalog.language, voices, self._draw("voice"))
        return Person(
            profile.name, self._script.called, profile.age, gender, profile.occupation, profile.temperament, voice
        )

    def _alternatives(
        self, stored: Sequence[ScriptTopic], taken: Sequence[Trait], role: str, limit: int
    ) -> list[list[Topic]]:
        if found := list(islice(self._roller.alternatives(stored, taken), limit)):
            return found
        raise NoRoom(
            f"{self._user}'s script needs cues for {', '.join(one.id for one in stored)} or for spare traits, and "
            f"models.{role} can render too few of them. Use another model, or write new words."
        )

    def _place_photos(self) -> dict[str, CueSlot]:
        seen = [stored for stored in self._roller.hidden if self._roller.is_seen(stored)]
        for topics in self._alternatives(seen, (), "draw", limit=_MAX_ALTERNATIVES):
            if (slots := self._placer.photos(topics)) is not None:
                self._topics.update(zip((stored.id for stored in seen), topics, strict=True))
                return slots
        photos = [session.place for session in self._placer.sessions if session.photo]
        raise NoRoom(
            f"{self._user}'s script has {len(photos)} photos ({', '.join(sorted(set(photos)))}), and the cues of "
            f"{', '.join(stored.id for stored in seen)} do not fit into them. Lower generate.recurrences or "
            "generate.decoy_objects, use a models.draw with more scenes, or write new words."
        )

    def _place_sounds(self) -> dict[tuple[str, int], CueSlot]:
        heard = [stored for stored in self._roller.hidden if not self._roller.is_seen(stored)]
        chosen = [self._topics[stored.id].trait for stored in self._roller.hidden if stored not in heard]
        [topics] = self._alternatives(heard, chosen, "sound", limit=1)
        self._topics.update(zip((stored.id for stored in heard), topics, strict=True))
        reserved = [ReservedWords.of(topic.trait) for topic in self._topics.values()]
        neutral = self._selector.neutral_sounds(topics, reserved, seed_for(self._seed, self._user))
        if (slots := self._placer.sounds(topics, neutral)) is None:
            spoken = sum(round_.spoken for session in self._placer.sessions for round_ in session.rounds)
            raise NoRoom(
                f"{self._user}'s script has {spoken} voice messages, and the sounds do not fit into them. Lower "
                "generate.recurrences, generate.sound_rounds or generate.decoy_sounds, or write new words."
            )
        return slots

    def _things(self, place: str, at: str) -> tuple[Thing, ...]:
        return self._neutral.clutter(self._places[place], self._draw("things", at))

    def _scene(self, stored: ScriptScene | None) -> Scene | None:
        if not stored:
            return None
        return Scene(
            stored.id, self._places[stored.place], self._things(stored.place, stored.id)[:2], stored.cue_at_edge
        )

    def _plain_photo(self, session: ScriptSession) -> CueSlot:
        """A photo with no cue has the scale of a photo with a cue, if one of the user's could be in its place."""
        hidden = (self._topics[stored.id].trait for stored in self._roller.hidden)
        alike = [trait for trait in hidden if trait.seen and session.place in trait.places]
        return CueSlot(like=self._draw("like", session.id).choice(alike)) if alike else CueSlot()

    def _session(self, stored: ScriptSession) -> SessionPlan:
        rounds = list(enumerate(stored.rounds))
        remarks = {
            index: tuple(
                Remark(**{**dict(remark), "topic": self._topics[remark.topic], "scene": self._scene(remark.scene)})
                for remark in round_.remarks
            )
            for index, round_ in rounds
            if round_.remarks
        }
        return SessionPlan(
            id=stored.id,
            date=stored.date,
            place=self._places[stored.place],
            occasion=stored.event,
            topic=self._topics[stored.topic],
            rounds=len(rounds),
            photo=self._photos.get(stored.id) or (self._plain_photo(stored) if stored.photo else None),
            things=self._things(stored.place, stored.id),
            voices={index: self._sounds.get((stored.id, index), CueSlot()) for index, one in rounds if one.spoken},
            asides={},
            remarks=remarks,
            padding=stored.padding,
        )

    def _questions(self, person: Person) -> Iterator[QuestionPlan]:
        """Yield the script's questions with their ids, and a new share of them with pictures as options."""
        questions = self._script.questions
        written = {(self._topics[one.topic].trait.id, one.task): one for one in questions}
        asked = {one.topic: self._topics[one.topic] for one in questions}
        threads = [self._thread_question(one) for one in questions if asked[one.topic].rule]
        topics = [topic for topic in asked.values() if not topic.rule]
        not_said = language_pack(self._catalog.language).not_said
        new_ids = free_ids(self._script)
        for new in plan_questions(
            topics, threads, person, not_said, self._settings.image_options, self._draw("questions")
        ):
            if not (old := written.get((new.topic.trait.id, new.task))):
                continue
            stem = old.text if old.topic == new.topic.trait.id else new.stem
            if new.things and not new.topic.rule:
                yield replace(new, id=next(new_ids), stem=stem)
            else:
                yield replace(new, id=old.id, stem=stem, choices=_choices(old, _things_of(new.topic)) or new.choices)

    def _thread_question(self, stored: ScriptQuestion) -> QuestionPlan:
        topic = self._topics[stored.topic]
        things = _things_of(topic)
        shown = things[stored.shown] if stored.shown else None
        choices, scene = _choices(stored, things), self._scene(stored.scene)
        return QuestionPlan("", topic, stored.task, stored.text, choices, seat=stored.task, scene=scene, shown=shown)


def _things_of(topic: Topic) -> dict[str | None, Thing]:
    return {value.id: value.thing for value in topic.options if value.thing}


def _choices(stored: ScriptQuestion, things: Mapping[str | None, Thing]) -> tuple[Choice, ...]:
    return tuple(Choice(choice.value, choice.text or things[choice.value]) for choice in stored.choices)
