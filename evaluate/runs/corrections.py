"""Corrections to answers stored by an earlier version, which scored some failures and traced some cues wrongly."""

from typing import Any

from cueforge.evaluate.answering.tracing import withheld
from cueforge.models.common.thinking import without_thinking
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Setup


def _failure(answer: Answer) -> str | None:
    if answer.status not in ("ok", "unparsed"):
        return None
    if answer.cut:
        return "the reply is cut at its token limit"
    if answer.reply is not None and not without_thinking(answer.reply):
        return "the reply is empty, or holds only thinking"
    visible_reply = without_thinking(answer.reply or "")
    if answer.choice and answer.reply and visible_reply != answer.reply.strip():
        is_letter = len(visible_reply) == 1 and visible_reply.isupper()
        if answer.choice != visible_reply and (answer.scoring or is_letter):
            return "the model's thinking was read as its answer"
    if answer.verdict and answer.verdict.status == "unparsed":
        return "the judge's verdict cannot be read"
    return None


def _never_saw_cue(answer: Answer, setup: Setup) -> bool:
    """Return whether the setting gets no medium with the cue, as far as the answer shows the cue's modality."""
    kinds = withheld(setup)
    known = {kind for kind, size in (("image", answer.cue_area), ("audio", answer.cue_decibels)) if size is not None}
    return len(kinds) > 1 or (bool(kinds) and answer.cue == "not_perceived" and known <= kinds)


def corrected(answer: Answer, setup: Setup) -> Answer:
    """Return the answer as this version would store it. Return the same object if it needs no correction."""
    if setup.origin or answer.person:
        return answer
    changes: dict[str, Any] = {}
    if failure := _failure(answer):
        changes |= {"status": "error", "error": failure, "choice": None}
    if answer.cue and _never_saw_cue(answer, setup):
        changes["cue"] = None
    return answer.model_copy(update=changes) if changes else answer
