"""Counting: the user does or drops each of four errands of one kind, and the question asks how many were done."""

from collections.abc import Iterator

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.errands import GENERAL_ERRAND
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread

PHRASES = {
    language: Phrases((errand.done, errand.dropped), (errand.how_many,)) for language, errand in GENERAL_ERRAND.items()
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
        for _ in range(count):
            aside, errand = context.vocabulary.errand(GENERAL_ERRAND[context.settings.language])
            topic = context.word_topic("count", errand.how_many, ["1", "2", "3", "4"], [*aside.values, *errand.words])
            assert topic.stated
            counted = context.rng.sample(range(4), int(topic.stated.label))
            remarks = []
            for position, value in enumerate(context.rng.sample(aside.values, 4)):
                if position in counted:
                    remarks.append(Remark(topic, errand.done.format(value=value), value, decides=True))
                else:
                    remarks.append(Remark(topic, errand.dropped.format(value=value)))
            context.placer.put(remarks)
            yield context.question(topic)

    def rederive(self, thread: StoredThread) -> Derivation:
        counted = [remark for remark in thread.remarks if remark.claim]
        return Derivation([str(len(counted))], counted)
