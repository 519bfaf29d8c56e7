# ruff: noqa: RUF001
"""Temporal reasoning: which work the user finished first or last, or on which date they finished one."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import QuestionPlan, Remark
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread
from cueforge.schemas.words import contains

_DAYS_AGO = (0, 2, 3, 4, 5, 6)
# There is one remark for each of _DAYS_AGO.
PHRASES = {
    "en": Phrases(
        remarks=tuple(
            when + " I finished a {work} about {value}"
            for when in ("Today", "Two days ago", "Three days ago", "Four days ago", "Five days ago", "Six days ago")
        ),
        stems=(
            "Which {noun} was the subject of the first {work} that {name} finished?",
            "Which {noun} was the subject of the last {work} that {name} finished?",
            "On which date did {name} finish the {work} about {value}?",
        ),
    ),
    "zh": Phrases(
        remarks=tuple(
            when + "我看完了一篇关于{value}的{work}"
            for when in ("今天", "两天前", "三天前", "四天前", "五天前", "六天前")
        ),
        stems=(
            "{name}看完的第一篇{work}讲的{noun}是哪个？",
            "{name}看完的最后一篇{work}讲的{noun}是哪个？",
            "{name}是哪天看完关于{value}的那篇{work}的？",
        ),
    ),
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


def _finished(context: Context, work: str, value: str, days_ago: int = 0) -> str:
    return context.phrases.remarks[_DAYS_AGO.index(days_ago)].format(work=work, value=value)


def _plan_order(context: Context) -> QuestionPlan:
    """Plan a question about the subject of the first or the last work that the user finished."""
    rng, aside, work = context.rng, context.vocabulary.aside(), context.vocabulary.work()
    first, last, _ = context.phrases.stems
    rule, stem = rng.choice([("earliest", first), ("latest", last)])
    stem = stem.format(name="{name}", noun=aside.noun, work=work)
    topic = context.word_topic(rule, stem, rng.sample(aside.values, 4), [*aside.values, work])
    assert topic.stated
    order = [topic.stated, *rng.sample([value for value in topic.options if value is not topic.stated], 3)]
    remarks = [Remark(topic, _finished(context, work, value.label), value.label, decides=True) for value in order]
    context.placer.put(remarks if rule == "earliest" else remarks[::-1])
    return context.question(topic)


def _plan_date(context: Context) -> QuestionPlan:
    """Plan a question about the date of an event.

    The options are two session dates, each minus two offsets, so the answer needs both the date and the words.
    """
    rng, placer, aside, work = context.rng, context.placer, context.vocabulary.aside(), context.vocabulary.work()
    sessions = placer.choose(2)
    gap = (placer.date(sessions[1]) - placer.date(sessions[0])).days
    offsets = rng.choice([(a, b) for a in _DAYS_AGO for b in _DAYS_AGO if 0 < a < b and b - a != gap])
    combinations = [(session, offset) for session in sessions for offset in offsets]
    options = [str(placer.date(session) - timedelta(days=offset)) for session, offset in combinations]
    asked, other = rng.sample(aside.values, 2)
    stem = context.phrases.stems[2].format(name="{name}", work=work, value=asked)
    topic = context.word_topic("date", stem, options, [*aside.values, work])
    right_session, offset = combinations[topic.options.index(topic.stated)]
    lure_offset = rng.choice(offsets)
    evidence = Remark(topic, _finished(context, work, asked, offset), asked, decides=True, days_ago=offset)
    lure = Remark(topic, _finished(context, work, other, lure_offset), other, days_ago=lure_offset)
    placer.put([evidence if session == right_session else lure for session in sessions], sessions)
    return context.question(topic)
