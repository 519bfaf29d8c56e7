"""The planner: seeded, pure code that decides a user's traits, sessions and questions."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import tongue
from cueforge.factory.catalog.loading import all_words
from cueforge.factory.common.seeds import stream
from cueforge.factory.planning.fillers import plan_fillers
from cueforge.factory.planning.parts import catalog_of, voices_of
from cueforge.factory.planning.people import Names, draw_person, own_words
from cueforge.factory.planning.plan import OVERCLAIM, Plan, QuestionPlan, Topic
from cueforge.factory.planning.questions import plan_questions
from cueforge.factory.planning.remarks import Spots
from cueforge.factory.planning.schedule import Schedule
from cueforge.factory.planning.trait_selection import Casting, Role, Territory
from cueforge.factory.tasks import refusals
from cueforge.factory.tasks.said_threads import SaidThreads
from cueforge.factory.tasks.shown_threads import ShownThreads
from cueforge.models.backend import Voice
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.persona import Persona
from cueforge.schemas.words import Words

ANY_VOICES = tuple(Voice(id=name, gender="", languages=("en", "zh")) for name in "ab")
"""Placeholder voices, for planning before any model is prepared."""


class Planner:
    """Plans users from a seed. `ruled_out` holds the values, as "trait/value", that no user may get."""

    def __init__(
        self,
        catalog: Catalog,
        settings: Generate,
        seed: int,
        voices: Sequence[Voice] = ANY_VOICES,
        personas: Sequence[Persona] = (),
        ruled_out: Collection[str] = (),
    ) -> None:
        self.catalog = catalog_of(catalog, settings.part)
        self.voices = voices_of([voice for voice in voices if catalog.language in voice.languages], settings.part)
        if not self.voices:
            raise UsageError(
                f"models.speak: it has no voice for the language {catalog.language!r} and the part "
                f"{settings.part!r}. Choose a backend or a model that has one."
            )
        self._settings = settings
        self._seed = seed
        self._personas = personas
        self._casting = Casting(self.catalog.traits, settings, ruled_out)

    def plans(self) -> list[Plan]:
        return [self.plan(index) for index in range(self._settings.users)]

    def plan(self, index: int) -> Plan:
        catalog, settings = self.catalog, self._settings
        user = f"{'u' if settings.part == 'all' else settings.part}{index + 1:04}"
        draw = partial(stream, self._seed, user)
        persona = self._personas[index] if self._personas else Persona()
        framed = refusals.explicit_groups(catalog, settings, index, draw("frames"))
        frames = [re.sub(r"\{\w+\}", ";", f"{one.frame.fact} ; {one.frame.lure}") for one in framed]
        reserved = " ; ".join([own_words(persona), *frames])
        barring = " ; ".join([reserved, *tongue(catalog.language).frames.texts() * bool(settings.remark_rounds())])
        roles = self._casting.cast(refusals.implicit_groups(settings, index), barring, draw("traits"))
        taken = Words(*(all_words(role.trait) for role in roles), [v for one in catalog.asides for v in one.values])
        names = Names(catalog, taken, persona, draw("names"))
        person = draw_person(persona, catalog, self.voices, names, taken, draw("person"), settings.part)
        topics = list(self._topics(user, [role for role in roles if not role.rule], names))
        territories = [Territory(Words(), reserved, frozenset()), *(Territory.of(role.trait) for role in roles)]
        others = [names.person() for _ in framed]
        topics += refusals.aside_topics(framed, others, catalog.asides, territories, draw("asides"))
        schedule, words = Schedule(settings, topics, draw("sessions")), tongue(catalog.language)
        spots = Spots(tuple(schedule.sessions(catalog, taken)), schedule.spare(), draw("spots"))
        shown = ShownThreads(catalog, person.called, names, taken, spots, draw("shown threads"))
        said = SaidThreads(words.frames, person.called, catalog.asides, territories, spots, draw("said threads"))
        topics += [shown.home(role.trait, settings.recurrences) for role in roles if role.rule == "home"]
        threads = list(self._threads(index, roles, shown, said))
        questions = plan_questions(topics, threads, person, words.not_said, settings.image_options, draw("questions"))
        topics += [question.topic for question in threads]
        plan = Plan(user, index, self._seed, catalog.language, person, tuple(topics), spots.sessions(), questions)
        if not settings.history_tokens:
            return plan
        territories += [Territory.of_options(role.trait) for role in roles]  # or padding would add lures for options
        spare = self._casting.fillers(territories, draw("filler traits"))
        return replace(plan, fillers=plan_fillers(spare, catalog, taken, draw("fillers")))

    def _threads(
        self, index: int, roles: Sequence[Role], shown: ShownThreads, said: SaidThreads
    ) -> Iterator[QuestionPlan]:
        tasks = self._settings.tasks
        makers = {"label": shown.label, "entity": shown.entity, "photo": shown.photo, "latest": said.update}
        yield from (make(role.trait) for rule, make in makers.items() for role in roles if role.rule == rule)
        yield from (said.conflict() for _ in range(tasks.conflicts))
        yield from (said.count() for _ in range(tasks.counting))
        yield from (said.date() if (index * tasks.temporal + n) % 2 else said.order() for n in range(tasks.temporal))

    def _topics(self, user: str, roles: Sequence[Role], names: Names) -> Iterator[Topic]:
        draw = partial(stream, self._seed, user)
        others: dict[str, str] = {}
        for role in roles:
            trait, group = role.trait, role.group
            members = [one.trait.id for one in roles if one.group == group]
            odd = group is not None and draw("odd", group.id).choice(members) == trait.id
            # In an overclaim group the companions are stated in words, and the unanswerable trait is only shown.
            companion = group is not None and group.subtype == OVERCLAIM and not odd
            # In a refusal group the fourth option is the refusal, so the value is drawn from three.
            options = tuple(draw("options", trait.id).sample(trait.values, 3 if group else 4))
            if trait.kind in ("person", "pet") and not trait.entity:
                others[trait.id] = names.pet() if trait.kind == "pet" else names.person()
            yield Topic(
                trait,
                explicit=role.explicit or companion,
                options=options,
                stated=draw("explicit", trait.id).choice(options) if role.explicit or companion else None,
                group=group,
                unanswerable=odd,
                in_passing=companion or trait.entity is not None,
                other=others.get(trait.entity or trait.id, ""),
            )
