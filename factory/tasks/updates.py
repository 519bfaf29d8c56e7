"""Knowledge update: the user states four values of one habit in turn, and the last one is right."""

from collections import Counter
from collections.abc import Iterator

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Remark, Topic
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread

PHRASES = {
    "en": Phrases(("Things have changed for me lately. {fact}", "I got this wrong when I mentioned it before. {fact}")),
    "zh": Phrases(("我最近的情况变了。{fact}", "这件事我上回说错了。{fact}")),
}


class Updates:
    name = "updates"
    task = "knowledge_update"
    rules = ("latest",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=4, habit=True)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        """Every option is stated once, so only their order gives the answer."""
        rng = context.rng
        for habit in context.habits:
            options = tuple(rng.sample(habit.values, 4))
            stem = rng.choice((habit.question, *habit.wordings))
            order = rng.sample(options, 4)
            topic = Topic(habit, True, options, order[-1], in_passing=True, rule="latest")
            templates = ["{fact}", *(rng.choice(context.phrases.remarks) for _ in order[1:])]
            remarks = [
                Remark(topic, template.format(fact=value.fact), value.label, decides=value is topic.stated)
                for template, value in zip(templates, order, strict=True)
            ]
            context.placer.put(remarks)
            yield context.question(topic, stem)

    def rederive(self, thread: StoredThread) -> Derivation:
        if Counter(remark.claim for remark in thread.remarks) != Counter(thread.options):
            return Derivation([])  # every option must be mentioned, or a mention reveals the answer
        last = thread.remarks[-1]
        return Derivation([last.claim or ""], [last])
