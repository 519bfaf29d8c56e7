# ruff: noqa: RUF001
"""Conflict detection: the user revises four arrangements, and one option still claims the former value."""

from collections.abc import Iterator

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread
from cueforge.schemas.records.catalog import Arrangement

_GENERAL = {
    "en": Arrangement(fact="My favourite {noun} is {value}", claim="{name}'s favourite {noun} is {value}"),
    "zh": Arrangement(fact="我最喜欢的{noun}是{value}", claim="{name}最喜欢的{noun}是{value}"),
}
"""For an aside with no arrangement of its own."""
_REVISIONS = {
    "en": ("{fact} now, instead of {old}", "{fact}, and I had it down as {old} by mistake"),
    "zh": ("原来是{old}，现在变了，{fact}", "我之前错记成了{old}，其实{fact}"),
}
_STEMS = {"en": "Which statement conflicts with what {name} has said?", "zh": "哪种说法与{name}说过的话矛盾？"}
PHRASES = {
    language: Phrases((*_REVISIONS[language], _GENERAL[language].fact), (_STEMS[language],)) for language in _STEMS
}


class Conflicts:
    name = "conflicts"
    task = "conflict_detection"
    rules = ("conflict",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=4)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        """Each remark names a current value and a former value. The right option claims a former value."""
        rng, language, name = context.rng, context.settings.language, context.user_name
        for _ in range(count):
            asides, plans = zip(*(context.vocabulary.arrangement(_GENERAL[language]) for _ in range(4)), strict=True)
            pairs = [rng.sample(aside.values, 2) for aside in asides]
            options = [plan.claim.format(name=name, value=pair[0]) for plan, pair in zip(plans, pairs, strict=True)]
            reserved = [value for aside in asides for value in aside.values]
            topic = context.word_topic("conflict", context.phrases.stems[0], options, reserved)
            remarks = []
            for plan, pair, option in zip(plans, pairs, topic.options, strict=True):
                value, old = reversed(pair) if option is topic.stated else pair
                text = rng.choice(_REVISIONS[language]).format(fact=plan.fact.format(value=value), old=old)
                claim = plan.claim.format(name=name, value=value)
                remarks.append(Remark(topic, text, claim, decides=option is topic.stated))
            context.placer.put(rng.sample(remarks, 4))
            yield context.question(topic)

    def rederive(self, thread: StoredThread) -> Derivation:
        claims = [remark.claim for remark in thread.remarks]
        refuting = [remark for remark in thread.remarks if remark.claim not in thread.options]
        return Derivation([option for option in thread.options if option not in claims], refuting)
