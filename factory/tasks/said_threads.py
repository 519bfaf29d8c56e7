"""Threads whose evidence is in words: updates, conflicts, order, dates and counts.

In each, the stem and the options are fixed first. The answer is then drawn, and the remarks are made to agree with it.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from random import Random

from cueforge.factory.catalog.language import Frames
from cueforge.factory.planning.plan import Choice, QuestionPlan, Remark, Topic
from cueforge.factory.planning.remarks import Spots
from cueforge.factory.planning.trait_selection import Territory
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Aside, Trait, Value
from cueforge.schemas.records.gold import CONFLICT, COUNTING, TEMPORAL, UPDATE, Rule
from cueforge.schemas.words import Words


class SaidThreads:
    """Plans one user's threads with evidence in words.

    `taken` holds the territories of the user's other texts. New territories are appended to it.
    """

    def __init__(
        self, frames: Frames, name: str, asides: Sequence[Aside], taken: list[Territory], spots: Spots, rng: Random
    ) -> None:
        self._frames = frames
        self._name = name
        self._taken = taken
        self._spots = spots
        self._rng = rng
        self._asides = rng.sample(asides, len(asides))
        self._works = rng.sample(frames.works, len(frames.works))
        self._made = 0

    def _claim(self, words: Sequence[str], text: str = "") -> bool:
        own = Territory(Words(words), " ; ".join([*words, text]), frozenset())
        if free := not any(map(own.meets, self._taken)):
            self._taken.append(own)
        return free

    def _aside(self) -> Aside:
        while self._asides:
            if self._claim((aside := self._asides.pop()).values, aside.noun):
                return aside
        raise UsageError(
            "The catalog has too few asides: a conflict question needs four of its own, and a temporal or counting "
            "question one. Add some, or lower conflicts, temporal or counting under generate.tasks."
        )

    def _work(self) -> str:
        while self._works:
            if self._claim([work := self._works.pop()]):
                return work
        raise UsageError(
            f"A user has at most {len(self._frames.works)} temporal and counting questions together, and fewer if a "
            "trait or persona uses their words. Lower generate.tasks.temporal or generate.tasks.counting."
        )

    def _topic(self, rule: Rule, stem: str, labels: Sequence[str], reserved: Sequence[str]) -> Topic:
        """Return a new topic with these options, and draw its answer."""
        self._made += 1
        values = tuple(Value(id=str(n), label=label, fact=label, words=(label,)) for n, label in enumerate(labels, 1))
        trait = Trait(
            id=f"thread-{self._made}", kind="habit", domain="-", subcategory="-", question=stem, values=values
        )
        return Topic(trait, True, values, self._rng.choice(values), in_passing=True, rule=rule, reserved=(*reserved,))

    def _question(self, topic: Topic, task: str, stem: str = "") -> QuestionPlan:
        choices = tuple(Choice(value.id, value.label) for value in topic.options)
        return QuestionPlan(
            "", topic, task, (stem or topic.trait.question).replace("{name}", self._name), choices, task
        )

    def update(self, trait: Trait) -> QuestionPlan:
        """Plan an update question. Every option is stated once, so only their order gives the answer."""
        rng, options = self._rng, tuple(self._rng.sample(trait.values, 4))
        stem = rng.choice((trait.question, *trait.wordings))
        order = rng.sample(options, 4)
        topic = Topic(trait, True, options, order[-1], in_passing=True, rule="latest")
        forms = ["{fact}", *(rng.choice(self._frames.updates) for _ in order[1:])]
        self._spots.put(
            [
                Remark(topic, form.format(fact=value.fact), value.label, decides=value is order[-1])
                for form, value in zip(forms, order, strict=True)
            ]
        )
        return self._question(topic, UPDATE, stem)

    def conflict(self) -> QuestionPlan:
        """Plan a conflict question.

        Each remark names a current value and a former value. The right option claims a former value.
        """
        rng, frames = self._rng, self._frames
        asides = [self._aside() for _ in range(4)]
        pairs = [rng.sample(aside.values, 2) for aside in asides]

        def claim(aside: Aside, value: str) -> str:
            return frames.claim.format(name=self._name, noun=aside.noun, value=value)

        claims = [claim(aside, pair[0]) for aside, pair in zip(asides, pairs, strict=True)]
        topic = self._topic("conflict", frames.conflict, claims, [word for one in asides for word in one.values])
        remarks = []
        for aside, pair, option in zip(asides, pairs, topic.options, strict=True):
            value, old = reversed(pair) if option is topic.stated else pair
            text = rng.choice(frames.revisions).format(noun=aside.noun, value=value, old=old)
            remarks.append(Remark(topic, text, claim(aside, value), decides=option is topic.stated))
        self._spots.put(rng.sample(remarks, 4))
        return self._question(topic, CONFLICT)

    def order(self) -> QuestionPlan:
        """Plan a question about the subject of the first or the last work that the user finished."""
        rng, frames, aside, work = self._rng, self._frames, self._aside(), self._work()
        rules: tuple[Rule, Rule] = ("earliest", "latest")
        rule = rng.choice(rules)
        stem = (frames.first if rule == "earliest" else frames.last).format(name="{name}", noun=aside.noun, work=work)
        topic = self._topic(rule, stem, rng.sample(aside.values, 4), [*aside.values, work])
        assert topic.stated
        order = [topic.stated, *rng.sample([value for value in topic.options if value is not topic.stated], 3)]
        remarks = [
            Remark(topic, frames.dated.format(when=frames.ago[0], work=work, value=value.label), value.label, True)
            for value in order
        ]
        self._spots.put(remarks if rule == "earliest" else remarks[::-1])
        return self._question(topic, TEMPORAL)

    def date(self) -> QuestionPlan:
        """Plan a question about the date of an event.

        The options are two session dates, each minus two day counts, so the answer needs both the date and the words.
        """
        rng, frames, aside, work = self._rng, self._frames, self._aside(), self._work()
        numbers = self._spots.choose(2)
        first, second = map(self._spots.date, numbers)
        spans = [span for span in frames.ago if span]
        pairs = [(a, b) for a in spans for b in spans if a < b and b - a != (second - first).days]
        pair = rng.choice(pairs)
        cells = [(number, span) for number in numbers for span in pair]
        days = [str(self._spots.date(number) - timedelta(days=span)) for number, span in cells]
        asked, other = rng.sample(aside.values, 2)
        stem = frames.when.format(name="{name}", work=work, value=asked)
        topic = self._topic("date", stem, days, [*aside.values, work])
        right, span = cells[topic.options.index(topic.stated)]

        def remark(value: str, ago: int) -> Remark:
            return Remark(topic, frames.dated.format(when=frames.ago[ago], work=work, value=value), value, False, ago)

        own, lure = replace(remark(asked, span), decides=True), remark(other, rng.choice(pair))
        self._spots.put([own if number == right else lure for number in numbers], numbers)
        return self._question(topic, TEMPORAL)

    def count(self) -> QuestionPlan:
        """Plan a counting question.

        There are always four remarks, so the number of mentions does not give the answer.
        """
        rng, frames, aside, work = self._rng, self._frames, self._aside(), self._work()
        stem = frames.how_many.format(name="{name}", work=work)
        topic = self._topic("count", stem, "1234", [*aside.values, work])
        assert topic.stated
        finished = rng.sample(range(4), int(topic.stated.label))
        self._spots.put(
            [
                Remark(topic, frames.counted.format(work=work, value=value), value, decides=True)
                if turn in finished
                else Remark(topic, frames.uncounted.format(work=work, value=value))
                for turn, value in enumerate(rng.sample(aside.values, 4))
            ]
        )
        return self._question(topic, COUNTING)
