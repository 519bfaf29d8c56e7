# ruff: noqa: RUF001
"""Label learning: the user teaches four made-up family words with a photo each, and the stem shows a new photo."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import Choice, QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread

PHRASES = {
    "en": Phrases(
        remarks=("My family's word for the thing in this photo is {label}",),
        stems=("What does {name}'s family call the thing in this photo?",),
    ),
    "zh": Phrases(remarks=("我们家管这张照片里的东西叫{label}",), stems=("{name}家里管这张照片里的东西叫什么？",)),
}
# A label takes one syllable from each list.
_SYLLABLES = {
    "en": ("bli dro fen glo kru mib plo sna tev zor", "bek dax fip gub lom nix pud vat wug zel"),
    "zh": ("咕 啵 嘀 噗 咔 哒 咻 喏 叽 嗡", "噜 唧 嘎 哩 啾 嘣 咚 呗 嚓 嘞"),
}


class Labels:
    name = "labels"
    task = "label_learning"
    rules = ("label",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=4, photos=4, habit=True)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        """The stem shows the topic's first option. Which label names it is drawn with the implicit values."""
        first, second = _SYLLABLES[context.settings.language]
        words = [start + end for start, end in product(first.split(), second.split())]
        words = [word for word in words if not context.taken.find(word)]
        template, stem = context.phrases.remarks[0], context.phrases.stems[0]
        for habit in context.habits:
            topic = context.photo_topic("label", habit)
            labels = tuple(context.rng.sample(words, 4))
            words = [word for word in words if word not in labels]
            topic = replace(topic, labels=labels, reserved=labels)
            remarks = [
                Remark(topic, template.format(label=label), label, rank=rank, scene=context.scenes.suiting(habit))
                for rank, label in enumerate(labels)
            ]
            context.placer.put(remarks)
            question = context.question(topic, stem, [Choice(label, label) for label in labels])
            yield replace(question, scene=context.scenes.suiting(habit), shown=topic.options[0].thing)

    def rederive(self, thread: StoredThread) -> Derivation:
        asked = [remark for remark in thread.remarks if remark.cue and remark.cue.description in thread.stem_objects]
        return Derivation([remark.claim or "" for remark in asked], asked)
