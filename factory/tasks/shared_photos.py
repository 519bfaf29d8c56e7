# ruff: noqa: RUF001
"""Photo search: the options show one scene with four subjects, and the user has sent one of them."""

from collections.abc import Iterator
from dataclasses import replace

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.planning.plan import Choice, QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread

# The remarks are the language pack's `photo_remarks`, because padding uses them too.
PHRASES = {
    "en": Phrases(stems=("Which of these photos did {name} send?",)),
    "zh": Phrases(stems=("这些照片里，哪一张是{name}发过的？",)),
}


class SharedPhotos:
    name = "shared_photos"
    task = "photo_search"
    rules = ("photo",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=1, photos=1, habit=True)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        for habit in context.habits:
            topic, scene = context.photo_topic("photo", habit), context.scenes.suiting(habit)
            text = context.rng.choice(language_pack(context.settings.language).photo_remarks)
            context.placer.put([Remark(topic, text, rank=0, scene=scene)])
            choices = [Choice(value.id, value.thing) for value in topic.options if value.thing]
            yield replace(context.question(topic, context.phrases.stems[0], choices), scene=scene)

    def rederive(self, thread: StoredThread) -> Derivation:
        sent = {remark: remark.cue.description for remark in thread.remarks if remark.cue}
        options = zip(thread.options, thread.option_objects, strict=True)
        return Derivation([text for text, shown in options if shown in sent.values()], list(sent))
