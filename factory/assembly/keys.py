"""Answer keys and their evidence, computed from the plan. A question whose evidence failed is dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.media.medium import GeneratedMedium
from cueforge.factory.planning.plan import Choice, Plan, QuestionPlan, SessionPlan, Topic
from cueforge.factory.planning.truth import Truth
from cueforge.factory.text.author import Dialogue, WritingError
from cueforge.models.protocols import Rejected
from cueforge.schemas.records.gold import ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION, REFUSAL, Drop, Key
from cueforge.schemas.records.history import Option, Question

# Other tasks ask which thing a photo shows, so nothing is inferred from it.
_ABOUT_THE_TRAIT = (LONG_PATTERN, RECOMMENDATION, ENTITY_RECALL, REFUSAL)


@dataclass(frozen=True)
class FinishedSession:
    """A finished session that is part of the history."""

    plan: SessionPlan
    dialogue: Dialogue
    media: tuple[GeneratedMedium, ...]

    @property
    def lacks_subject(self) -> bool:
        """Whether the session opens with a photo that shows its place, but not what the session is about."""
        return bool(self.plan.photo) and not any(cue.role == "subject" for cue in self.media[0].truth.cues)


@dataclass(frozen=True)
class FinishedQuestion:
    """A finished question, which is the same for a user and their twin."""

    plan: QuestionPlan
    wording: str | WritingError
    choices: Sequence[Choice]
    """The options, in their final order."""
    pictures: Sequence[GeneratedMedium]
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
    """The rounds and media that support a trait. `drop_reason` is the reason to drop the trait's questions, if any."""

    rounds: tuple[str, ...]
    media: tuple[str, ...]
    drop_reason: str | None


def _evidence(topic: Topic, plan: Plan, sessions: Sequence[FinishedSession]) -> Evidence:
    media = [medium for session in sessions for medium in session.media]
    cues = [(medium, cue) for medium in media for cue in medium.truth.cues if cue.trait == topic.trait.id]
    true_cues = [medium.truth for medium, cue in cues if not cue.decoy]
    rounds = [truth.round for truth in true_cues if truth.round]
    if topic.rule:
        placed = [pair for session in sessions for pair in session.plan.remarked() if pair[1].topic is topic]
        rounds += [round_ for round_, remark in placed if remark.decides]
        planned = [remark for session in plan.sessions for _, remark in session.remarked() if remark.topic is topic]
        complete = len(placed) == len(planned)
    elif topic.stated:
        rounds = [
            session.plan.round_id(index)
            for session in sessions
            for index in session.dialogue.evidence.get(topic.trait.id, ())
        ]
        true_cues, complete = [truth for truth in true_cues if truth.round in rounds], bool(rounds)
    else:
        slots = [slot for session in plan.sessions for slot in (session.photo, *session.voices.values()) if slot]
        complete = len(cues) == sum(slot.topic is topic for slot in slots)
    drop_reason = None
    if not complete:
        drop_reason = "session_dropped"
    elif not all(cue.verified for _, cue in cues):
        drop_reason = "cue_not_verified"
    elif topic.stated and {medium.truth.round for medium in media if not medium.intelligible} & set(rounds):
        drop_reason = "speech_unclear"
    return Evidence(tuple(dict.fromkeys(rounds)), tuple(truth.medium for truth in true_cues), drop_reason)


def collect_evidence(plan: Plan, sessions: Sequence[FinishedSession]) -> dict[str, Evidence]:
    """Return the evidence for each trait, by trait id.

    An absent trait gets the evidence of a companion as its lure. A companion is a similar question that the history
    does answer.
    """
    found = {topic.trait.id: _evidence(topic, plan, sessions) for topic in plan.topics if not topic.absent}
    for topic in plan.topics:
        if topic.absent:
            companion = next(other for other in plan.topics if other.group == topic.group and not other.absent)
            lure = found[companion.trait.id]
            found[topic.trait.id] = Evidence(lure.rounds, lure.media, None)
    for trait in {trait for session in sessions for medium in session.media for trait in medium.strays}:
        found[trait] = replace(found[trait], drop_reason="stray_cue")
    return found


def filter_questions(
    finished: Sequence[FinishedQuestion], evidence: Sequence[dict[str, Evidence]]
) -> tuple[list[FinishedQuestion], list[Drop]]:
    """Return the kept and the dropped questions.

    `evidence` has an entry for the user and one for their twin. A failure in either drops the question for both.
    """
    failed: dict[str, tuple[str, str]] = {}
    for question in finished:
        reasons = (side[question.plan.topic.trait.id].drop_reason for side in evidence)
        if isinstance(question.wording, WritingError):
            failed[question.plan.id] = "wording_failed", str(question.wording)
        elif question.rejection:
            failed[question.plan.id] = REJECTED, str(question.rejection)
        elif drop_reason := next(filter(None, reasons), None):
            failed[question.plan.id] = drop_reason, ""
        elif not all(cue.verified for picture in question.pictures for cue in picture.truth.cues):
            failed[question.plan.id] = "option_not_verified", ""
    # A refusal group is kept or dropped as a whole, so that its share of refusals stays at chance level.
    broken = {question.plan.topic.group for question in finished if question.plan.id in failed} - {None}
    kept, drops = [], []
    for question in finished:
        if question.plan.id in failed or question.plan.topic.group in broken:
            reason, detail = failed.get(question.plan.id, ("companion_dropped", ""))
            trait, task = question.plan.topic.trait.id, question.plan.task
            drops.append(
                Drop(what="question", trait=trait, reason=reason, detail=detail, task=task, pictured=question.pictured)
            )
        else:
            kept.append(question)
    return kept, drops


def key(finished: FinishedQuestion, truth: Truth, evidence: dict[str, Evidence]) -> Key:
    """Return a question's answer key for the user whose values are `truth`."""
    topic = finished.plan.topic
    rests_on_cues = not (topic.explicit or topic.unanswerable)
    return Key(
        question=finished.plan.id,
        task=finished.plan.task,
        explicitness="explicit" if topic.explicit else "implicit",
        answer=ascii_uppercase[[choice.value for choice in finished.choices].index(truth.answer(topic))],
        unanswerable=topic.unanswerable,
        group=topic.group and topic.group.id,
        subtype=topic.group and topic.group.subtype,
        trait=topic.trait.id,
        cue_type=topic.trait.cue_type if rests_on_cues and finished.plan.task in _ABOUT_THE_TRAIT else None,
        evidence=evidence[topic.trait.id].rounds,
        evidence_media=evidence[topic.trait.id].media,
    )
