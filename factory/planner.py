"""The planner: seeded, pure code that decides a user's traits, sessions and questions."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import TypeVar, get_args

from faker import Faker

from cueforge.configs.model import Generate
from cueforge.factory.catalogs import all_words
from cueforge.factory.plan import Person, Plan, QuestionPlan, SessionPlan, Topic
from cueforge.factory.seeds import seed_for, stream
from cueforge.factory.words import Words
from cueforge.models.backend import Voice
from cueforge.schemas.catalog import Catalog, Place, Trait, Value
from cueforge.schemas.errors import UsageError
from cueforge.schemas.gold import ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION, REFUSAL

T = TypeVar("T")
NOT_SAID = "the history does not say"


def user_id(index: int) -> str:
    return f"u{index + 1:04}"


def plan_user(catalog: Catalog, settings: Generate, voices: Sequence[Voice], seed: int, index: int) -> Plan:
    user = user_id(index)
    slots = _choose_traits(catalog, settings, stream(seed, user, "traits"))
    taken = Words(word for trait, _, _ in slots for word in all_words(trait))
    names = _Names(seed_for(seed, user, "names"), taken)
    person = _person(catalog, voices, names, taken, stream(seed, user, "person"), index)
    groups = {group: [trait.id for trait, _, other in slots if other == group] for _, _, group in slots if group}
    absent = {stream(seed, user, "absent", group).choice(traits) for group, traits in groups.items()}
    topics = []
    for trait, explicit, group in slots:
        # In a refusal group the fourth option is the refusal, so the value is drawn from three.
        options = tuple(stream(seed, user, "options", trait.id).sample(trait.values, 3 if group else 4))
        said = explicit and trait.id not in absent
        stated = stream(seed, user, "explicit", trait.id).choice(options) if said else None
        other = names.draw("first_name") if trait.kind == "person" else ""
        topics.append(Topic(trait, explicit, options, stated, group, trait.id in absent, other))
    sessions = _schedule(catalog, settings, topics, taken, stream(seed, user, "sessions"))
    questions = _questions(topics, person, stream(seed, user, "questions"))
    return Plan(user, seed, person, tuple(topics), sessions, questions)


def draw_implicit(plan: Plan, seed: int) -> dict[str, Value]:
    """The implicit values, by trait: uniform over the options, and drawn after all else is fixed."""
    return {
        topic.trait.id: stream(seed, plan.user, "implicit", topic.trait.id).choice(topic.options)
        for topic in plan.topics
        if not topic.explicit and not topic.absent
    }


def _kind(trait: Trait) -> str:
    return ("heard habit" if trait.heard else "seen habit") if trait.kind == "habit" else trait.kind


@cache
def _territory(trait: Trait) -> tuple[Words, str, frozenset[tuple[str, str]]]:
    """A trait's words, all the text in which another's words could turn up, and its cues."""
    cues = [cue for value in trait.values for cue in (value.thing, value.sound) if cue]
    text = [*all_words(trait), *(value.fact for value in trait.values), *(cue.name for cue in cues)]
    ids = {("thing", value.thing.cutout) for value in trait.values if value.thing}
    ids |= {("sound", value.sound.id) for value in trait.values if value.sound}
    return Words(all_words(trait)), " ; ".join(text), frozenset(ids)


@cache
def clash(first: Trait, second: Trait) -> bool:
    """Whether evidence of one could be taken for evidence of the other, whatever their values."""
    (words, text, cues), (other_words, other_text, other_cues) = _territory(first), _territory(second)
    return bool(cues & other_cues or words.find(other_text) or other_words.find(text))


def _choose_traits(catalog: Catalog, settings: Generate, rng: Random) -> list[tuple[Trait, bool, str | None]]:
    said, shown = settings.explicit, settings.implicit
    wanted: list[tuple[str, bool, str | None]] = []
    for kind, explicit, count in (
        ("heard habit", False, shown.heard),
        ("seen habit", False, shown.seen),
        ("item", False, shown.items),
        ("seen habit", True, said.habits),
        ("item", True, said.items),
        ("person", True, said.people),
    ):
        wanted += [(kind, explicit, None)] * count
    for number in range(1, shown.refusals + 1):
        wanted += [(kind, False, f"implicit-{number}") for kind in ("seen habit", "heard habit") * 2]
    for number in range(1, said.refusals + 1):
        wanted += [("seen habit", True, f"explicit-{number}")] * 4
    for _ in range(100):
        pool = rng.sample(catalog.traits, len(catalog.traits))
        slots: list[tuple[Trait, bool, str | None]] = []
        for kind, explicit, group in wanted:
            fits = (one for one in pool if _kind(one) == kind and not any(clash(one, slot[0]) for slot in slots))
            if (trait := next(fits, None)) is None:
                break
            slots.append((trait, explicit, group))
        else:
            return slots
    raise UsageError(
        f"Each user needs {sum(slot[0] == kind for slot in wanted)} traits of the kind '{kind}', and the catalog "
        "has too few that can be rendered and do not overlap. Add some, or lower the counts under "
        "generate.explicit and generate.implicit."
    )


class _Names:
    """Names that give nothing away, and that differ from each other."""

    def __init__(self, seed: int, taken: Words) -> None:
        self._faker = Faker("en_US", use_weighting=False)
        self._faker.seed_instance(seed)
        self._taken = taken
        self._used: set[str] = set()

    def draw(self, kind: str) -> str:
        candidates = [name for _ in range(20) if (name := str(self._faker.format(kind))) not in self._used]
        name = _free(candidates, self._taken, "names")[0]
        self._used.add(name)
        return name


def _free(candidates: Sequence[T], taken: Words, what: str, text: Callable[[T], str] = str) -> list[T]:
    if free := [candidate for candidate in candidates if not taken.find(text(candidate))]:
        return free
    raise UsageError(f"All of the catalog's {what} hold a give-away word of some trait. Add neutral ones.")


def _person(catalog: Catalog, voices: Sequence[Voice], names: _Names, taken: Words, rng: Random, index: int) -> Person:
    gender = rng.choice(("female", "male"))
    suited = [voice.id for voice in voices if voice.gender == gender] or [voice.id for voice in voices]
    return Person(
        name=f"{names.draw(f'first_name_{gender}')} {names.draw('last_name')}",
        age=rng.randint(23, 64),
        gender=gender,
        occupation=rng.choice(_free(catalog.occupations, taken, "occupations")),
        temperament=rng.choice(_free(catalog.temperaments, taken, "temperaments")),
        voice=suited[index % len(suited)],
    )


def _schedule(
    catalog: Catalog, settings: Generate, topics: Sequence[Topic], taken: Words, rng: Random
) -> tuple[SessionPlan, ...]:
    count = settings.sessions
    about = list(islice(cycle(topic for topic in topics if topic.stated), count))
    rng.shuffle(about)
    cues = [topic for topic in topics if not topic.explicit and not topic.absent for _ in range(settings.recurrences)]
    edges = dict(zip(rng.sample(range(count), count), [cue for cue in cues if not cue.trait.heard], strict=False))
    # Dealt round the sessions like cards, so that one cue's recurrences fall in different sessions.
    order = rng.sample(range(count), count)
    free_rounds = [rng.sample(range(settings.rounds), settings.rounds) for _ in range(count)]
    sounds: list[dict[int, Topic]] = [{} for _ in range(count)]
    for number, cue in zip(cycle(order), (cue for cue in cues if cue.trait.heard), strict=False):
        sounds[number][free_rounds[number].pop()] = cue
    anywhere: list[Place] = _free(get_args(Place), taken, "places")
    occasions = _free(catalog.occasions, taken, "occasions")
    rng.shuffle(occasions)
    sessions = []
    for number, day in enumerate(sorted(rng.sample(range(settings.days), count))):
        place = rng.choice([place for place in about[number].trait.places if place in anywhere] or anywhere)
        clutter = [thing for thing in catalog.clutter.get(place, ()) if not taken.find(thing.name)]
        sessions.append(
            SessionPlan(
                id=f"S{number + 1:02}",
                date=settings.start + timedelta(days=day),
                place=place,
                occasion=occasions[number % len(occasions)],
                topic=about[number],
                rounds=settings.rounds,
                edge=edges.get(number),
                clutter=tuple(rng.sample(clutter, min(len(clutter), rng.randint(1, 2)))),
                sounds=sounds[number],
            )
        )
    return tuple(sessions)


def _questions(topics: Sequence[Topic], person: Person, rng: Random) -> tuple[QuestionPlan, ...]:
    drafts: list[tuple[Topic, str, str, list[tuple[str | None, str]]]] = []
    for topic in topics:
        trait = topic.trait
        labels: list[tuple[str | None, str]] = [(value.id, value.label) for value in topic.options]
        if topic.group:
            drafts.append((topic, REFUSAL, trait.question, [*labels, (None, NOT_SAID)]))
        elif trait.kind != "habit":
            drafts.append((topic, ENTITY_RECALL, trait.question, labels))
        else:
            assert trait.recommendation_question
            drafts.append((topic, LONG_PATTERN, trait.question, labels))
            gifts = [(value.id, rng.choice(value.recommendations)) for value in topic.options]
            drafts.append((topic, RECOMMENDATION, trait.recommendation_question, [*gifts]))
    rng.shuffle(drafts)  # so that an id says nothing of the task
    return tuple(
        QuestionPlan(
            id=f"Q{number:03}",
            topic=topic,
            task=task,
            stem=stem.replace("{name}", person.first_name).replace("{other}", topic.other),
            options=tuple(rng.sample(options, len(options))),
        )
        for number, (topic, task, stem, options) in enumerate(drafts, 1)
    )
