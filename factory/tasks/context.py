"""What a question type plans with: one user's name, habits, unused words and free rounds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.planning.people import Names
from cueforge.factory.planning.places import NeutralPlaces
from cueforge.factory.planning.plan import NO_DOMAIN, Choice, QuestionPlan, Scene, Topic, fill_names
from cueforge.factory.planning.remarks import RemarkPlacer
from cueforge.factory.planning.trait_selection import ReservedWords
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Arrangement, Aside, Catalog, Errand, Trait, Value
from cueforge.schemas.words import Words


@dataclass(frozen=True)
class Phrases:
    """A question type's templates in one language."""

    remarks: tuple[str, ...] = ()
    """What the user may say: in the first person, with no final punctuation. The user gets no trait whose give-away
    words occur here."""
    stems: tuple[str, ...] = ()


def _words_and_text(aside: Aside) -> tuple[list[str], str]:
    """Return the words that a thread about the aside reserves, and the rest of what its remarks may say."""
    words, texts = list(aside.values), [aside.noun]
    if aside.arrangement:
        texts.append(aside.arrangement.fact)
    if aside.errand:
        words += aside.errand.words
        texts += [aside.errand.done, aside.errand.dropped]
    return words, " ; ".join(texts)


class Vocabulary:
    """Hands out words that nothing else in a user's history uses. It adds them to the list `reserved`."""

    def __init__(self, catalog: Catalog, reserved: list[ReservedWords], rng: Random) -> None:
        self._reserved = reserved
        self._all_works = language_pack(catalog.language).works
        self._asides = rng.sample(catalog.asides, len(catalog.asides))
        self._works = rng.sample(self._all_works, len(self._all_works))

    def reserve(self, words: Sequence[str], text: str = "") -> bool:
        """Reserve these words and return True, unless they or `text` overlap something that is reserved already."""
        wanted = ReservedWords(frozenset(words), " ; ".join([*words, text]), frozenset())
        if any(map(wanted.overlaps, self._reserved)):
            return False
        self._reserved.append(wanted)
        return True

    def aside(self) -> Aside:
        """Return an unused aside: a noun, such as "city", with at least four values."""
        return self._take(lambda aside: True)

    def arrangement(self, general: Arrangement) -> tuple[Aside, Arrangement]:
        """Return an unused aside and its arrangement. An aside without one gets `general`, with its {noun}."""
        aside = self._take(lambda aside: aside.plain or bool(aside.arrangement))
        fact, claim = (text.replace("{noun}", aside.noun) for text in (general.fact, general.claim))
        return aside, aside.arrangement or Arrangement(fact=fact, claim=claim)

    def errand(self, general: Errand) -> tuple[Aside, Errand]:
        """Return an unused aside and its errand. An aside without one gets `general`, with its {noun} and a {work}."""
        aside = self._take(lambda aside: aside.plain or bool(aside.errand))
        if aside.errand:
            return aside, aside.errand
        work = self.work()
        texts = general.model_dump(exclude={"words"})
        filled = {key: text.replace("{noun}", aside.noun).replace("{work}", work) for key, text in texts.items()}
        return aside, Errand(**filled, words=(work,))

    def _take(self, preferred: Callable[[Aside], bool]) -> Aside:
        """Reserve and return an aside that overlaps nothing. It is a preferred one, while any of those is left."""
        for aside in sorted(self._asides, key=lambda aside: not preferred(aside)):
            self._asides.remove(aside)
            if self.reserve(*_words_and_text(aside)):
                return aside
        raise UsageError(
            "The catalog has too few asides, since no two questions may share one. Add some, or lower the counts "
            "under generate.tasks."
        )

    def work(self) -> str:
        """Return an unused kind of work that a user can finish, such as "podcast"."""
        while self._works:
            work = self._works.pop()
            if self.reserve([work]):
                return work
        raise UsageError(
            f"Beyond the catalog's errands, a user has at most {len(self._all_works)} questions about finished works, "
            "and fewer if a trait or persona uses their words. "
            "Lower generate.tasks.temporal or generate.tasks.counting."
        )


class Scenes:
    """Makes backgrounds for a user's photos that contain none of the `taken` words, and so reveal no trait."""

    def __init__(self, catalog: Catalog, taken: Words, rng: Random) -> None:
        self._places = NeutralPlaces(catalog, taken)
        self._rng = rng
        self._numbers = count(1)

    def suiting(self, trait: Trait, *, cue_at_edge: bool = False) -> Scene:
        """Return a new scene in one of the trait's places."""
        place = self._rng.choice(self._places.of(trait))
        return Scene(f"scene-{next(self._numbers)}", place, self._places.clutter(place, self._rng)[:2], cue_at_edge)


@dataclass(frozen=True)
class Context:
    """The means by which one question type plans for one user."""

    settings: Generate
    user_index: int
    user_name: str
    task: str | None
    phrases: Phrases
    """The type's phrases in the split's language."""
    habits: Sequence[Trait]
    """One habit for each thread, if the type's `needs` ask for one."""
    rng: Random
    """The source of every random choice."""
    placer: RemarkPlacer
    vocabulary: Vocabulary
    scenes: Scenes
    names: Names
    taken: Words
    """The give-away words of the user's traits and of all asides."""
    thread_numbers: Iterator[int]

    def word_topic(self, rule: str, stem: str, options: Sequence[str], reserved: Sequence[str]) -> Topic:
        """Return an explicit topic with these four options, and draw its answer, which is its `stated` value.

        Only the thread's own remarks may use the `reserved` words. In `stem`, "{name}" stands for the user's name.
        """
        values = tuple(Value(id=str(n), label=text, fact=text, words=(text,)) for n, text in enumerate(options, 1))
        trait_id = f"thread-{next(self.thread_numbers)}"
        trait = Trait(id=trait_id, kind="habit", domain=NO_DOMAIN, subcategory=NO_DOMAIN, question=stem, values=values)
        return Topic(trait, True, values, self.rng.choice(values), in_passing=True, rule=rule, reserved=tuple(reserved))

    def photo_topic(self, rule: str, habit: Trait) -> Topic:
        """Return an implicit topic with four of the habit's values as options.

        The answer is drawn after planning, so a remark holds only the rank of the value that its photo shows.
        """
        return Topic(habit, False, tuple(self.rng.sample(habit.values, 4)), None, in_passing=True, rule=rule)

    def question(self, topic: Topic, stem: str = "", choices: Iterable[Choice] = ()) -> QuestionPlan:
        """Return a question about a topic. By default it has the topic's own stem and options."""
        assert self.task, "a question type without a task yields topics"
        stem = fill_names(stem or topic.trait.question, self.user_name, topic.other)
        choices = tuple(choices) or tuple(Choice(value.id, value.label) for value in topic.options)
        return QuestionPlan("", topic, self.task, stem, choices, seat=self.task)
