"""The planner: seeded, pure code that decides a user's traits, sessions and questions."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from cueforge.configs.model import Generate
from cueforge.factory.catalog.assets import with_extras
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.catalog.loading import all_words
from cueforge.factory.common.seeds import seed_for, stream
from cueforge.factory.planning import refusals
from cueforge.factory.planning.briefs import with_briefs
from cueforge.factory.planning.fillers import plan_fillers
from cueforge.factory.planning.parts import catalog_of, voices_of
from cueforge.factory.planning.people import Names, draw_person, own_words
from cueforge.factory.planning.places import NeutralPlaces
from cueforge.factory.planning.plan import OVERCLAIM, Plan, QuestionPlan, Topic
from cueforge.factory.planning.questions import plan_questions
from cueforge.factory.planning.remarks import RemarkPlacer
from cueforge.factory.planning.schedule import Schedule
from cueforge.factory.planning.trait_selection import Assignment, ReservedWords, ThreadHabit, TraitSelector
from cueforge.factory.scripts.rerolling import reroll
from cueforge.factory.scripts.sources import Source
from cueforge.factory.tasks.context import Context, Scenes, Vocabulary
from cueforge.factory.tasks.registry import check_tasks, remark_rounds, remark_templates, requested
from cueforge.models.backend import Voice
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Catalog, Thing, Trait
from cueforge.schemas.records.persona import Persona
from cueforge.schemas.words import Words, neutral

ANY_VOICES = tuple(Voice(id=name, gender="", languages=("en", "zh")) for name in "ab")
"""Placeholder voices, for planning before any model is prepared."""


def _fixed_words(templates: Iterable[str]) -> list[str]:
    """Return the templates with ";" in place of each placeholder."""
    return [re.sub(r"\{\w+\}", ";", template) for template in templates]


class Planner:
    """Plans users from a seed.

    `ruled_out` holds the values that no user may get, as "trait/value", and the places where a trait may not be shown,
    as "trait@place". `drawable` says which option pictures, gifts and clutter can be drawn. With a `source`, the plans
    are re-rolls of its scripts.
    """

    def __init__(
        self,
        catalog: Catalog,
        settings: Generate,
        seed: int,
        voices: Sequence[Voice] = ANY_VOICES,
        personas: Sequence[Persona] = (),
        ruled_out: Collection[str] = (),
        drawable: Callable[[Thing], bool] = lambda thing: True,
        source: Source | None = None,
    ) -> None:
        check_tasks(settings)
        self.catalog = with_extras(catalog_of(catalog, settings.part), drawable)
        self.voices = voices_of([voice for voice in voices if catalog.language in voice.languages], settings.part)
        if not self.voices:
            raise UsageError(
                f"models.speak: it has no voice for the language {catalog.language!r} and the part "
                f"{settings.part!r}. Choose a backend or a model that has one."
            )
        self._settings = settings
        self._seed = seed
        self._personas = personas
        self._source = source
        self._selector = TraitSelector(self.catalog, settings, ruled_out)
        self._requests = requested(settings)

    def plans(self) -> list[Plan]:
        return [self.plan(index) for index in range(self._settings.users)]

    def plan(self, index: int) -> Plan:
        """Return the plan of the user with this index, which starts at 0."""
        catalog, settings = self.catalog, self._settings
        user = self._user_id(index)
        if source := self._source:
            seed = stream(self._seed, "re-roll", source.hash).getrandbits(128)
            return reroll(source.scripts[index], user, seed, catalog, self._selector, settings).plan(index, self.voices)
        draw = partial(stream, self._seed, user)

        # The traits, and a person who reveals none of them.
        persona = self._personas[index] if self._personas else Persona()
        groups = refusals.explicit_groups(catalog, settings, index, draw("frames"))
        frames = _fixed_words(f"{group.frame.fact} ; {group.frame.lure}" for group in groups if group.frame)
        fixed_text = " ; ".join([own_words(persona), *frames])
        traits, spares = self._select_traits(index, fixed_text)
        kept_out = [*(assigned.trait for assigned in traits), *spares]
        aside_values = [value for aside in catalog.asides for value in aside.values]
        taken = Words(*map(all_words, kept_out), aside_values)
        names = Names(catalog, taken, persona, draw("names"))
        person = draw_person(persona, catalog, self.voices, names, taken, draw("person"), settings.part)

        # The topics of CUE-Mem's tasks, and the sessions that hold them.
        topics = list(self._topics(user, [assigned for assigned in traits if not assigned.question_type], names))
        reserved = [ReservedWords(frozenset(), fixed_text, frozenset())]
        reserved += map(ReservedWords.of, kept_out)
        others = [names.person() for _ in groups]
        topics += refusals.aside_topics(groups, others, catalog.asides, reserved, draw("asides"))
        places = NeutralPlaces(catalog, taken)
        sounds = self._selector.neutral_sounds(topics, reserved, seed_for(self._seed, user))
        schedule = Schedule(settings, topics, places, sounds, remark_rounds(settings), draw("sessions"))
        sessions = tuple(schedule.sessions(neutral(catalog.occasions, taken, "occasions")))
        cueless = settings.history_tokens or any(session.photo and not session.photo.topic for session in sessions)
        if cueless and any(session.photo and not session.things for session in sessions):
            raise UsageError(
                "A photo with no cue gets a neutral thing, and the catalog has no clutter that can be drawn. Add some, "
                "or set generate.plain_photos and generate.implicit.refusals to 0 and use no padding."
            )
        placer = RemarkPlacer(sessions, schedule.spare(), draw("spots"))

        # The threads of the question types, and all questions.
        planned = list(self._threads(index, person.called, traits, names, taken, reserved, placer))
        topics += [item for item in planned if isinstance(item, Topic)]
        threads = [item for item in planned if isinstance(item, QuestionPlan)]
        not_said = language_pack(catalog.language).not_said
        questions = plan_questions(topics, threads, person, not_said, settings.image_options, draw("questions"))
        topics += [question.topic for question in threads]
        plan = Plan(user, index, self._seed, catalog.language, person, tuple(topics), placer.sessions(), questions)
        plan = replace(plan, spares=tuple(spares))
        if settings.writing == "sessions":
            plan = with_briefs(plan, draw("briefs"))
        if not settings.history_tokens:
            return plan

        # The habits for padding, which must not add lures for any option.
        reserved += map(ReservedWords.of_options, kept_out)
        habits = self._selector.fillers(reserved, draw("filler traits"))
        return replace(plan, fillers=plan_fillers(habits, catalog, taken, draw("fillers")))

    def _user_id(self, index: int) -> str:
        prefix = "u" if self._settings.part == "all" else self._settings.part
        return f"{prefix}{index + 1:04}"

    def _select_traits(self, index: int, fixed_text: str) -> tuple[list[Assignment], list[Trait]]:
        """Return the user's traits, and their spare ones."""
        for_threads = [
            ThreadHabit(request.type.name, request.needs.photos > 0, request.needs.places)
            for request in self._requests
            if request.needs.habit
            for _ in range(request.threads)
        ]
        text = " ; ".join([fixed_text, *_fixed_words(remark_templates(self._settings))])
        groups = refusals.implicit_groups(self._settings, index)
        traits = self._selector.select(groups, for_threads, text, stream(self._seed, self._user_id(index), "traits"))
        return traits, self._selector.spares(traits, text)

    def _threads(
        self,
        index: int,
        user_name: str,
        traits: Sequence[Assignment],
        names: Names,
        taken: Words,
        reserved: list[ReservedWords],
        placer: RemarkPlacer,
    ) -> Iterator[QuestionPlan | Topic]:
        """Let each requested question type plan its threads."""
        draw = partial(stream, self._seed, self._user_id(index))
        word_rng, photo_rng = draw("said threads"), draw("shown threads")
        vocabulary, scenes = Vocabulary(self.catalog, reserved, word_rng), Scenes(self.catalog, taken, photo_rng)
        thread_numbers = count(1)
        for question_type, threads, needs in self._requests:
            context = Context(
                settings=self._settings,
                user_index=index,
                user_name=user_name,
                task=question_type.task,
                phrases=question_type.phrases[self._settings.language],
                habits=[assigned.trait for assigned in traits if assigned.question_type == question_type.name],
                rng=photo_rng if needs.photos else word_rng,
                placer=placer,
                vocabulary=vocabulary,
                scenes=scenes,
                names=names,
                taken=taken,
                thread_numbers=thread_numbers,
            )
            yield from question_type.plan(context, threads)

    def _topics(self, user: str, traits: Sequence[Assignment], names: Names) -> Iterator[Topic]:
        draw = partial(stream, self._seed, user)
        others: dict[str, str] = {}
        for assigned in traits:
            trait, group = assigned.trait, assigned.group
            members = [other.trait.id for other in traits if other.group == group]
            unanswerable = group is not None and draw("odd", group.id).choice(members) == trait.id
            # In an overclaim group the companions are stated in words, and the unanswerable trait is only shown.
            companion = group is not None and group.subtype == OVERCLAIM and not unanswerable
            explicit = assigned.explicit or companion
            # In a refusal group the fourth option is the refusal, so the value is drawn from three.
            options = tuple(draw("options", trait.id).sample(trait.values, 3 if group else 4))
            if trait.kind in ("person", "pet") and not trait.entity:
                others[trait.id] = names.pet() if trait.kind == "pet" else names.person()
            yield Topic(
                trait,
                explicit=explicit,
                options=options,
                stated=draw("explicit", trait.id).choice(options) if explicit else None,
                group=group,
                unanswerable=unanswerable,
                in_passing=companion or trait.entity is not None,
                other=others.get(trait.entity or trait.id, ""),
            )
