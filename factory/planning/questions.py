"""A user's questions: their stems and the options that they offer, both independent of the answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from cueforge.factory.planning.plan import Choice, Person, QuestionPlan, Topic, fill_names
from cueforge.schemas.records.catalog import Thing
from cueforge.schemas.records.gold import ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION, REFUSAL

_Draft = tuple[str, str, list[str], list[Thing | None]]


def _drafts(topic: Topic, rng: Random) -> Iterator[_Draft]:
    """Yield each task for a topic, with its stem, its options as text and its options as things."""
    trait, options = topic.trait, topic.options
    task = LONG_PATTERN if trait.kind == "habit" else ENTITY_RECALL
    if topic.group:
        task = REFUSAL
    stem = rng.choice((trait.question, *trait.wordings))
    yield task, stem, [value.label for value in options], [value.thing or value.picture for value in options]
    if task == LONG_PATTERN:
        assert trait.recommendation_question
        gifts = [rng.choice(value.recommendations) for value in options]
        yield RECOMMENDATION, trait.recommendation_question, gifts, [value.gift for value in options]


def plan_questions(
    topics: Sequence[Topic],
    threads: Sequence[QuestionPlan],
    person: Person,
    not_said: str,
    image_options: float,
    rng: Random,
) -> tuple[QuestionPlan, ...]:
    """Return all of a user's questions, shuffled.

    The questions about `topics` are created here. The questions in `threads` only get their ids and seats.
    """
    worded, pictured = list(threads), []
    for topic in topics:
        values = [value.id for value in topic.options]
        for task, stem, texts, things in _drafts(topic, rng):
            choices = (*map(Choice, values, texts), *([Choice(None, not_said)] if topic.group else ()))
            stem = fill_names(stem, person.called, topic.other)
            seat = f"{task}/{topic.group.id if topic.group else topic.explicit}"
            question = QuestionPlan("", topic, task, stem, choices, seat)
            worded.append(question)
            if not topic.group and all(things):
                choices = tuple(map(Choice, values, filter(None, things)))
                pictured.append(replace(question, choices=choices, seat=f"{seat}/image"))
    seats: Counter[str] = Counter()
    questions = []
    for question in worded + rng.sample(pictured, round(image_options * len(pictured))):
        seats[question.seat] += 1
        questions.append(replace(question, seat=f"{question.seat}/{seats[question.seat]}"))
    rng.shuffle(questions)  # so that an id does not reveal the task
    return tuple(replace(question, id=f"Q{number:03}") for number, question in enumerate(questions, 1))
