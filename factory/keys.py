"""Answer keys and their evidence, computed from the plan. A question whose evidence failed is dropped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from cueforge.factory.media import Made
from cueforge.factory.plan import Plan, QuestionPlan, SessionPlan, Topic
from cueforge.factory.words import Words
from cueforge.factory.writing import Dialogue, Unwritable
from cueforge.schemas.catalog import Value
from cueforge.schemas.gold import Drop, Key
from cueforge.schemas.history import Option, Question


@dataclass(frozen=True)
class Written:
    """A session that made it into the history."""

    plan: SessionPlan
    dialogue: Dialogue
    media: tuple[Made, ...]


@dataclass(frozen=True)
class _Evidence:
    rounds: tuple[str, ...]
    media: tuple[str, ...]
    fault: str | None


def _evidence(topic: Topic, plan: Plan, sessions: Sequence[Written]) -> _Evidence:
    made = [one for session in sessions for one in session.media]
    cues = [(one, cue) for one in made for cue in one.truth.cues if cue.trait == topic.trait.id]
    rounds = [one.truth.round for one, _ in cues]
    if topic.stated:
        words = Words(topic.stated.words)
        rounds = [
            session.plan.round_id(index // 2)
            for session in sessions
            for index, message in enumerate(session.dialogue.messages)
            if session.plan.topic is topic and words.find(message)
        ]
        whole = bool(rounds)
    else:
        planned = [cue for session in plan.sessions for cue in (session.edge, *session.sounds.values())]
        whole = len(cues) == sum(cue is topic for cue in planned)
    fault = None
    if not whole:
        fault = "session_dropped"
    elif not all(cue.verified for _, cue in cues):
        fault = "cue_not_verified"
    elif topic.stated and any(not one.intelligible and one.truth.round in rounds for one in made):
        fault = "speech_unclear"
    return _Evidence(tuple(dict.fromkeys(rounds)), tuple(one.medium.id for one, _ in cues), fault)


def settle(
    plan: Plan, values: Mapping[str, Value], sessions: Sequence[Written], wordings: Sequence[str | Unwritable]
) -> tuple[list[Question], list[Key], list[Drop]]:
    """`wordings` has one entry for each planned question."""
    evidence = {topic.trait.id: _evidence(topic, plan, sessions) for topic in plan.topics if not topic.absent}
    faults: dict[str, tuple[str, str]] = {}
    for planned, wording in zip(plan.questions, wordings, strict=True):
        if isinstance(wording, Unwritable):
            faults[planned.id] = "wording_failed", str(wording)
        elif not planned.topic.absent and (fault := evidence[planned.topic.trait.id].fault):
            faults[planned.id] = fault, ""
    # A refusal group stands or falls whole, or the share of refusals in it would not be chance.
    broken = {planned.topic.group for planned in plan.questions if planned.id in faults} - {None}
    questions, keys, drops = [], [], []
    for planned, wording in zip(plan.questions, wordings, strict=True):
        topic = planned.topic
        if planned.id in faults or topic.group in broken:
            reason, detail = faults.get(planned.id, ("companion_dropped", ""))
            drops.append(Drop(what="question", trait=topic.trait.id, reason=reason, detail=detail))
            continue
        assert isinstance(wording, str)
        lettered = zip(ascii_uppercase, planned.options, strict=False)
        options = tuple(Option(letter=letter, text=text) for letter, (_, text) in lettered)
        questions.append(Question(id=planned.id, text=wording, options=options))
        # A refusal question's lure is one of its companions: a like question that the history does answer.
        source = next(
            other.topic for other in (planned, *plan.questions)
            if other.topic.group == topic.group and not other.topic.absent
        )  # fmt: skip
        keys.append(_key(planned, topic.stated or values.get(topic.trait.id), evidence[source.trait.id]))
    return questions, keys, drops


def _key(planned: QuestionPlan, value: Value | None, evidence: _Evidence) -> Key:
    position = [option for option, _ in planned.options].index(value.id if value else None)
    return Key(
        question=planned.id,
        task=planned.task,
        explicitness="explicit" if planned.topic.explicit else "implicit",
        answer=ascii_uppercase[position],
        unanswerable=planned.topic.absent,
        group=planned.topic.group,
        trait=planned.topic.trait.id,
        evidence=evidence.rounds,
        evidence_media=evidence.media,
    )
