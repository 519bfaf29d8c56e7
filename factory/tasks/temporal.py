"""Temporal reasoning: which errand the user did first or last, or on which date they did one."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.errands import GENERAL_ERRAND
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread
from cueforge.schemas.records.catalog import Errand
from cueforge.schemas.words import contains

_DAYS_AGO = (0, 2, 3, 4, 5, 6)
# There is one for each of _DAYS_AGO.
_WHEN = {
    "en": ("Today ", "Two days ago ", "Three days ago ", "Four days ago ", "Five days ago ", "Six days ago "),
    "zh": ("今天", "两天前", "三天前", "四天前", "五天前", "六天前"),
}
_ORDER = {"en": {"earliest": "first", "latest": "last"}, "zh": {"earliest": "最先", "latest": "最后"}}
PHRASES = {
    language: Phrases(tuple(when + errand.done for when in _WHEN[language]), (errand.which, errand.when))
    for language, errand in GENERAL_ERRAND.items()
}


class Temporal:
    name = "temporal"
    task = "temporal_reasoning"
    rules = ("earliest", "latest", "date")
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        return Needs(sessions=4)

    def plan(self, context: Context, count: int) -> Iterator[QuestionPlan]:
        """The two forms alternate, from one user to the next too."""
        for number in range(count):
            yield _plan_date(context) if (context.user_index * count + number) % 2 else _plan_order(context)

    def rederive(self, thread: StoredThread) -> Derivation:
        if thread.rule == "date":
            asked = [remark for remark in thread.remarks if remark.claim and contains(thread.stem, remark.claim)]
            return Derivation([str(remark.date - timedelta(days=remark.days_ago)) for remark in asked], asked)
        if Counter(remark.claim for remark in thread.remarks) != Counter(thread.options):
            return Derivation([])  # every option must be mentioned, or a mention reveals the answer
        remark = thread.remarks[-1 if thread.rule == "latest" else 0]
        return Derivation([remark.claim or ""], [remark])


def _done(context: Context, errand: Errand, value: str, days_ago: int = 0) -> str:
    return _WHEN[context.settings.language][_DAYS_AGO.index(days_ago)] + errand.done.format(value=value)


def _plan_order(context: Context) -> QuestionPlan:
    """Plan a question about the first or the last errand that the user did."""
    rng, language = context.rng, context.settings.language
    aside, errand = context.vocabulary.errand(GENERAL_ERRAND[language])
    rule = rng.choice(["earliest", "latest"])
    stem = errand.which.format(name="{name}", order=_ORDER[language][rule])
    topic = context.word_topic(rule, stem, rng.sample(aside.values, 4), [*aside.values, *errand.words])
    assert topic.stated
    order = [topic.stated, *rng.sample([value for value in topic.options if value is not topic.stated], 3)]
    remarks = [Remark(topic, _done(context, errand, value.label), value.label, decides=True) for value in order]
    context.placer.put(remarks if rule == "earliest" else remarks[::-1])
    return context.question(topic)


def _plan_date(context: Context) -> QuestionPlan:
    """Plan a question about the date of an event.

    The options are two session dates, each minus two offsets, so the answer needs both the date and the words.
    """
    rng, placer = context.rng, context.placer
    aside, errand = context.vocabulary.errand(GENERAL_ERRAND[context.settings.language])
    sessions = placer.choose(2)
    gap = (placer.date(sessions[1]) - placer.date(sessions[0])).days
    offsets = rng.choice([(a, b) for a in _DAYS_AGO for b in _DAYS_AGO if 0 < a < b and b - a != gap])
    combinations = [(session, offset) for session in sessions for offset in offsets]
    options = [str(placer.date(session) - timedelta(days=offset)) for session, offset in combinations]
    asked, other = rng.sample(aside.values, 2)
    stem = errand.when.format(name="{name}", value=asked)
    topic = context.word_topic("date", stem, options, [*aside.values, *errand.words])
    right_session, offset = combinations[topic.options.index(topic.stated)]
    lure_offset = rng.choice(offsets)
    evidence = Remark(topic, _done(context, errand, asked, offset), asked, decides=True, days_ago=offset)
    lure = Remark(topic, _done(context, errand, other, lure_offset), other, days_ago=lure_offset)
    placer.put([evidence if session == right_session else lure for session in sessions], sessions)
    return context.question(topic)
