"""Answer keys and their evidence, computed from the plan. A question whose evidence failed is dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.media.medium import Made
from cueforge.factory.planning.plan import Choice, Plan, QuestionPlan, SessionPlan, Topic
from cueforge.factory.planning.truth import Truth
from cueforge.factory.text.writing import Dialogue, Unwritable
from cueforge.models.protocols import Rejected
from cueforge.schemas.records.gold import Drop, Key
from cueforge.schemas.records.history import Option, Question
from cueforge.schemas.words import Words


@dataclass(frozen=True)
class Written:
    """A finished session that is part of the history."""

    plan: SessionPlan
    dialogue: Dialogue
    media: tuple[Made, ...]


@dataclass(frozen=True)
class Asked:
    """A finished question, which is the same for a user and their twin."""

    plan: QuestionPlan
    wording: str | Unwritable
    choices: Sequence[Choice]
    """The options, in their final order."""
    pictures: Sequence[Made]
    """The pictures of the options, or the single picture in the stem."""
    rejection: Rejected | None = None
    """The error, if a model declined to draw or verify one of the pictures."""

    @property
    def pictured(self) -> bool:
        return not all(isinstance(choice.shown, str) for choice in self.choices)

    def question(self) -> Question:
        assert isinstance(self.wording, str)
        options = [
            Option(letter=letter, text=choice.shown)
            if isinstance(choice.shown, str)
            else Option(letter=letter, image=self.pictures[index].truth.medium)
            for index, (letter, choice) in enumerate(zip(ascii_uppercase, self.choices, strict=False))
        ]
        media = (self.pictures[0].truth.medium,) if self.plan.shown else ()
        return Question(id=self.plan.id, text=self.wording, options=tuple(options), media=media)


@dataclass(frozen=True)
class Evidence:
    """The rounds and media that support a trait. `fault` is the reason to drop the trait's questions, if any."""

    rounds: tuple[str, ...]
    media: tuple[str, ...]
    fault: str | None


def _evidence(topic: Topic, plan: Plan, sessions: Sequence[Written]) -> Evidence:
    made = [one for session in sessions for one in session.media]
    cues = [(one, cue) for one in made for cue in one.truth.cues if cue.trait == topic.trait.id]
    true = [one.truth for one, cue in cues if not cue.decoy]
    rounds = [truth.round for truth in true if truth.round]
    if topic.rule:
        made_in = [pair for session in sessions for pair in session.plan.remarked() if pair[1].topic is topic]
        rounds += [round_ for round_, remark in made_in if remark.decides]
        whole = len(made_in) == sum(one.topic is topic for session in plan.sessions for _, one in session.remarked())
    elif topic.stated:
        words = Words(topic.stated.words)
        said = [
            session.plan.round_id(index // 2)
            for session in sessions
            for index, message in enumerate(session.dialogue.messages)
            if any(topic is one for one in (session.plan.topic, *session.plan.asides.values())) and words.find(message)
        ]
        rounds, whole = said, bool(said)
    else:
        slots = [slot for session in plan.sessions for slot in (session.photo, *session.voices.values()) if slot]
        whole = len(cues) == sum(slot.topic is topic for slot in slots)
    fault = None
    if not whole:
        fault = "session_dropped"
    elif not all(cue.verified for _, cue in cues):
        fault = "cue_not_verified"
    elif topic.stated and {one.truth.round for one in made if not one.intelligible} & set(rounds):
        fault = "speech_unclear"
    return Evidence(tuple(dict.fromkeys(rounds)), tuple(truth.medium for truth in true), fault)


def gather(plan: Plan, sessions: Sequence[Written]) -> dict[str, Evidence]:
    """Return the evidence for each trait, by trait id.

    An absent trait gets the evidence of a companion as its lure. A companion is a similar question that the history
    does answer.
    """
    found = {topic.trait.id: _evidence(topic, plan, sessions) for topic in plan.topics if not topic.absent}
    for topic in plan.topics:
        if topic.absent:
            lure = found[next(one.trait.id for one in plan.topics if one.group == topic.group and not one.absent)]
            found[topic.trait.id] = Evidence(lure.rounds, lure.media, None)
    for trait in {trait for session in sessions for one in session.media for trait in one.strays}:
        found[trait] = replace(found[trait], fault="stray_cue")
    return found


def sift(asked: Sequence[Asked], evidence: Sequence[dict[str, Evidence]]) -> tuple[list[Asked], list[Drop]]:
    """Return the kept and the dropped questions.

    `evidence` has an entry for the user and one for their twin. A failure in either drops the question for both.
    """
    faults: dict[str, tuple[str, str]] = {}
    for one in asked:
        if isinstance(one.wording, Unwritable):
            faults[one.plan.id] = "wording_failed", str(one.wording)
        elif one.rejection:
            faults[one.plan.id] = REJECTED, str(one.rejection)
        elif fault := next(filter(None, (side[one.plan.topic.trait.id].fault for side in evidence)), None):
            faults[one.plan.id] = fault, ""
        elif not all(cue.verified for picture in one.pictures for cue in picture.truth.cues):
            faults[one.plan.id] = "option_not_verified", ""
    # A refusal group is kept or dropped as a whole, so that its share of refusals stays at chance level.
    broken = {one.plan.topic.group for one in asked if one.plan.id in faults} - {None}
    kept, drops = [], []
    for one in asked:
        if one.plan.id in faults or one.plan.topic.group in broken:
            reason, detail = faults.get(one.plan.id, ("companion_dropped", ""))
            trait, task = one.plan.topic.trait.id, one.plan.task
            drops.append(
                Drop(what="question", trait=trait, reason=reason, detail=detail, task=task, pictured=one.pictured)
            )
        else:
            kept.append(one)
    return kept, drops


def key(asked: Asked, truth: Truth, evidence: dict[str, Evidence]) -> Key:
    topic = asked.plan.topic
    return Key(
        question=asked.plan.id,
        task=asked.plan.task,
        explicitness="explicit" if topic.explicit else "implicit",
        answer=ascii_uppercase[[choice.value for choice in asked.choices].index(truth.answer(topic))],
        unanswerable=topic.unanswerable,
        group=topic.group and topic.group.id,
        subtype=topic.group and topic.group.subtype,
        trait=topic.trait.id,
        evidence=evidence[topic.trait.id].rounds,
        evidence_media=evidence[topic.trait.id].media,
    )
