# ruff: noqa: RUF001
"""Counting: the user finishes or abandons each of four works, and the question asks how many were finished."""

from collections.abc import Iterator

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread

PHRASES = {
    "en": Phrases(
        remarks=("I finished a {work} about {value}", "I abandoned a {work} about {value}"),
        stems=("How many {work}s did {name} finish?",),
    ),
    "zh": Phrases(
        remarks=("我看完了一篇关于{value}的{work}", "我看了个开头就丢下了一篇关于{value}的{work}"),
        stems=("{name}一共看完了几篇{work}？",),
    ),
}


class Counting:
    name = "counting"
    task = "multi_session_counting"
    rules = ("count",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=4)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        """There are always four remarks, so the number of mentions does not give the answer."""
        finished, abandoned = context.phrases.remarks
        for _ in range(count):
            aside, work = context.vocabulary.aside(), context.vocabulary.work()
            stem = context.phrases.stems[0].replace("{work}", work)
            topic = context.word_topic("count", stem, ["1", "2", "3", "4"], [*aside.values, work])
            assert topic.stated
            counted = context.rng.sample(range(4), int(topic.stated.label))
            remarks = []
            for position, value in enumerate(context.rng.sample(aside.values, 4)):
                if position in counted:
                    remarks.append(Remark(topic, finished.format(work=work, value=value), value, decides=True))
                else:
                    remarks.append(Remark(topic, abandoned.format(work=work, value=value)))
            context.placer.put(remarks)
            yield context.question(topic)

    def rederive(self, thread: StoredThread) -> Derivation:
        counted = [remark for remark in thread.remarks if remark.claim]
        return Derivation([str(len(counted))], counted)
