# ruff: noqa: RUF001
"""Conflict detection: the user changes four favourites, and one option still claims the former value."""

from collections.abc import Iterator

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread
from cueforge.schemas.records.catalog import Aside

PHRASES = {
    "en": Phrases(
        remarks=(
            "My favourite {noun} has changed from {old} to {value}",
            "I was wrong to call {old} my favourite {noun}, as it is really {value}",
        ),
        stems=("Which statement conflicts with what {name} has said?",),
    ),
    "zh": Phrases(
        remarks=("我最喜欢的{noun}已经从{old}变成了{value}", "我把{old}当成最喜欢的{noun}是弄错了，其实是{value}"),
        stems=("哪种说法与{name}说过的话矛盾？",),
    ),
}
_CLAIM = {"en": "{name}'s favourite {noun} is {value}", "zh": "{name}最喜欢的{noun}是{value}"}


def _claim(context: Context, aside: Aside, value: str) -> str:
    return _CLAIM[context.settings.language].format(name=context.user_name, noun=aside.noun, value=value)


class Conflicts:
    name = "conflicts"
    task = "conflict_detection"
    rules = ("conflict",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=4)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        """Each remark names a current value and a former value. The right option claims a former value."""
        rng = context.rng
        for _ in range(count):
            asides = [context.vocabulary.aside() for _ in range(4)]
            pairs = [rng.sample(aside.values, 2) for aside in asides]
            options = [_claim(context, aside, pair[0]) for aside, pair in zip(asides, pairs, strict=True)]
            reserved = [value for aside in asides for value in aside.values]
            topic = context.word_topic("conflict", context.phrases.stems[0], options, reserved)
            remarks = []
            for aside, pair, option in zip(asides, pairs, topic.options, strict=True):
                value, old = reversed(pair) if option is topic.stated else pair
                text = rng.choice(context.phrases.remarks).format(noun=aside.noun, value=value, old=old)
                remarks.append(Remark(topic, text, _claim(context, aside, value), decides=option is topic.stated))
            context.placer.put(rng.sample(remarks, 4))
            yield context.question(topic)

    def rederive(self, thread: StoredThread) -> Derivation:
        claims = [remark.claim for remark in thread.remarks]
        refuting = [remark for remark in thread.remarks if remark.claim not in thread.options]
        return Derivation([option for option in thread.options if option not in claims], refuting)
