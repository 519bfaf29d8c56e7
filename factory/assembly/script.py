"""Converting a finished user to their script, which leaves out all that a re-roll draws again."""

from collections.abc import Sequence

from cueforge.factory.assembly.keys import FinishedQuestion, FinishedSession
from cueforge.factory.planning.plan import OVERCLAIM, Plan, Remark, Scene, Topic
from cueforge.schemas.records.gold import Profile
from cueforge.schemas.records.script import (
    Script,
    ScriptChoice,
    ScriptQuestion,
    ScriptRemark,
    ScriptRound,
    ScriptScene,
    ScriptSession,
    ScriptTopic,
)


def script_of(
    plan: Plan, profile: Profile, sessions: Sequence[FinishedSession], questions: Sequence[FinishedQuestion]
) -> Script:
    """Return the script of the sessions and questions that were kept."""
    padding = [session.plan for session in sessions if session.plan.padding]
    fillers = [topic for one in padding for topic in (one.topic, *(remark.topic for _, remark in one.remarked()))]
    return Script(
        profile=profile,
        called=plan.person.called,
        topics=tuple(map(_topic, plan.topics)),
        fillers=tuple(dict.fromkeys(map(_topic, fillers))),
        spares=tuple(trait.id for trait in plan.spares),
        sessions=tuple(map(_session, sessions)),
        questions=tuple(_question(asked) for asked in questions if asked.plan.topic.rule or not asked.pictured),
    )


def _is_fixed(topic: Topic) -> bool:
    """Return whether the words depend on a topic's options."""
    return topic.explicit or bool(topic.rule)


def _topic(topic: Topic) -> ScriptTopic:
    trait, subtype = topic.trait, topic.group and topic.group.subtype
    return ScriptTopic(
        trait=trait if topic.made_for_user else trait.id,
        explicit=topic.explicit,
        options=tuple(option.id for option in topic.options) if _is_fixed(topic) else (),
        stated=topic.stated and topic.stated.id,
        group=topic.group and topic.group.id,
        subtype=subtype,
        unanswerable=topic.unanswerable and (topic.explicit or subtype == OVERCLAIM),
        in_passing=topic.in_passing,
        other=topic.other,
        rule=topic.rule,
        reserved=topic.reserved,
        labels=topic.labels,
    )


def _scene(scene: Scene | None) -> ScriptScene | None:
    return ScriptScene(id=scene.id, place=scene.place.id, cue_at_edge=scene.cue_at_edge) if scene else None


def _remark(remark: Remark) -> ScriptRemark:
    return ScriptRemark(
        topic=remark.topic.trait.id,
        text=remark.text,
        claim=remark.claim,
        decides=remark.decides,
        days_ago=remark.days_ago,
        rank=remark.rank,
        scene=_scene(remark.scene),
        elsewhere=remark.elsewhere,
    )


def _session(written: FinishedSession) -> ScriptSession:
    plan, dialogue = written.plan, written.dialogue
    rounds = (
        ScriptRound(
            user=dialogue.messages[2 * index],
            assistant=dialogue.messages[2 * index + 1],
            spoken=index in plan.voices,
            evidence_for=tuple(sorted(trait for trait, found in dialogue.evidence.items() if index in found)),
            remarks=tuple(map(_remark, plan.remarks.get(index, ()))),
        )
        for index in range(plan.rounds)
    )
    return ScriptSession(
        id=plan.id,
        date=plan.date,
        place=plan.place.id,
        topic=plan.topic.trait.id,
        event=dialogue.event,
        photo=plan.photo is not None,
        padding=plan.padding,
        rounds=tuple(rounds),
    )


def _question(asked: FinishedQuestion) -> ScriptQuestion:
    plan, topic = asked.plan, asked.plan.topic
    choices = (
        ScriptChoice(value=choice.value, text=choice.shown if isinstance(choice.shown, str) else None)
        for choice in plan.choices
    )
    return ScriptQuestion(
        id=plan.id,
        topic=topic.trait.id,
        task=plan.task,
        text=asked.question().text,
        choices=tuple(choices) if _is_fixed(topic) else (),
        scene=_scene(plan.scene),
        shown=next((value.id for value in topic.options if plan.shown and value.thing == plan.shown), None),
    )
