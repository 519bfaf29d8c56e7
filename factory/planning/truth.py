"""What is drawn after a plan is fixed: the implicit values, their decoys, and the order of the options."""

from collections.abc import Sequence
from dataclasses import dataclass

from cueforge.factory.common.seeds import stream
from cueforge.factory.planning.plan import Choice, CueSlot, Plan, QuestionPlan, Remark, Topic
from cueforge.schemas.records.catalog import Value

_LETTERS = 4


@dataclass(frozen=True)
class Truth:
    """One user's implicit values. Only the code for media and answer keys receives them."""

    user: str
    ranked: dict[str, tuple[Value, ...]]
    """The values by trait: the true value first, then the wrong options in the order in which they serve as decoys.

    For a label thread: the value that each label names.
    """

    def value(self, topic: Topic) -> Value | None:
        """Return the user's value for a topic, or None if the history has nothing about it."""
        if topic.labels:  # the value that the question asks about
            return topic.options[0]
        if topic.absent:
            return None
        return topic.stated or self.ranked[topic.trait.id][0]

    def cue(self, slot: CueSlot) -> Value | None:
        """Return the value whose cue fills a slot, or None if the slot is empty."""
        rank = 0 if slot.decoy is None else 1 + slot.decoy
        return self.ranked[slot.topic.trait.id][rank] if slot.topic else None

    def shown(self, remark: Remark) -> Value:
        """Return the value that a remark's photo shows."""
        return remark.topic.stated or self.ranked[remark.topic.trait.id][remark.rank]

    def answer(self, topic: Topic) -> str | None:
        """Return the right answer: a value's id, a label, or None for the refusal."""
        if topic.labels:
            return topic.labels[self.ranked[topic.trait.id].index(topic.options[0])]
        value = self.value(topic)
        return value.id if value and not topic.unanswerable else None


def draw_truths(plan: Plan) -> tuple[Truth, Truth]:
    """Draw the implicit values of a user and their twin.

    Each is uniform over the options, and the two always differ.
    """
    own, twin = Truth(plan.user, {}), Truth(f"{plan.user}-twin", {})
    for topic in plan.topics:
        if not topic.explicit and not topic.absent:
            rng = stream(plan.seed, plan.user, "implicit", topic.trait.id)
            for truth, value in zip((own, twin), rng.sample(topic.options, 2), strict=True):
                # In a label thread, the draw decides the rank of the thing that the question asks about.
                first, rank = (topic.options[0], topic.options.index(value)) if topic.labels else (value, 0)
                rivals = [option for option in topic.options if option != first]
                rivals = rng.sample(rivals, len(rivals))
                truth.ranked[topic.trait.id] = (*rivals[:rank], first, *rivals[rank:])
    return own, twin


def arrange(plan: Plan, question: QuestionPlan, truths: Sequence[Truth]) -> list[Choice]:
    """Return the options in their final order, which is the same for a user and their twin.

    In each block of four users, a seat's right answer takes each letter once. The same holds for their twins. Within a
    user the letters stay independent: balancing them there would let one answer reveal something about the next.
    """
    block = stream(plan.seed, "letters", question.seat, plan.index // _LETTERS)
    letters, shift = block.sample(range(_LETTERS), _LETTERS), block.randrange(1, _LETTERS)
    answers = dict.fromkeys(truth.answer(question.topic) for truth in truths)
    fixed = {answer: letters[(plan.index + turn * shift) % _LETTERS] for turn, answer in enumerate(answers)}
    rest = [letter for letter in range(_LETTERS) if letter not in fixed.values()]
    stream(plan.seed, plan.user, "letters", question.id).shuffle(rest)
    return sorted(question.choices, key=lambda choice: fixed[choice.value] if choice.value in fixed else rest.pop())
