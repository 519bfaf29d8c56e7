# ruff: noqa: RUF001
"""Pictured entity: the user speaks of "the thing in this photo", and only a photo shows what it is."""

from collections.abc import Iterator
from dataclasses import replace

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import named
from cueforge.factory.planning.plan import Choice, QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread
from cueforge.schemas.words import contains

# Each remark goes with the stem in the same position.
PHRASES = {
    "en": Phrases(
        remarks=(
            "My colleague {other} keeps talking about the thing in this photo",
            "My neighbour {other} was asking me about the thing in this photo",
            "My classmate {other} told me a funny story about the thing in this photo",
        ),
        stems=(
            "What does {name}'s colleague {other} keep talking about?",
            "What did {name}'s neighbour {other} ask about?",
            "What did {name}'s classmate {other} tell a funny story about?",
        ),
    ),
    "zh": Phrases(
        remarks=(
            "我的同事{other}总是说起这张照片里的东西",
            "我的邻居{other}跟我打听过这张照片里的东西",
            "我的同学{other}讲过一件和这张照片里的东西有关的趣事",
        ),
        stems=(
            "{name}的同事{other}总是说起什么？",
            "{name}的邻居{other}打听过什么？",
            "{name}的同学{other}讲的趣事和什么有关？",
        ),
    ),
}


class PicturedEntities:
    name = "pictured_entities"
    task = "pictured_entity"
    rules = ("entity",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=2, photos=2, habit=True)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        """The user says the same about two people, with a photo each, so the photos alone leave two options."""
        pairs = list(zip(context.phrases.remarks, context.phrases.stems, strict=True))
        for habit in context.habits:
            people = context.names.person(), context.names.person()
            template, stem = context.rng.choice(pairs)
            topic = replace(context.photo_topic("entity", habit), other=people[0])
            remarks = [
                Remark(topic, template.format(other=other), other, rank=rank, scene=context.scenes.suiting(habit))
                for rank, other in enumerate(people)
            ]
            context.placer.put(context.rng.sample(remarks, 2))
            choices = [Choice(value.id, named(value.thing)) for value in topic.options if value.thing]
            yield context.question(topic, stem, choices)

    def rederive(self, thread: StoredThread) -> Derivation:
        asked = {
            remark: remark.cue.description
            for remark in thread.remarks
            if remark.cue and remark.claim and contains(thread.stem, remark.claim)
        }
        return Derivation(list(asked.values()), list(asked))
