"""Joining an answer with the ground truth that scoring needs."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean
from typing import Any

from cueforge.evaluate.common.prompt import wording
from cueforge.evaluate.planning.sampling import sides
from cueforge.evaluate.scoring.rules import RULES
from cueforge.schemas.records.answer import Answer, Scoring
from cueforge.schemas.records.gold import Cue, Key
from cueforge.schemas.records.history import Question
from cueforge.schemas.records.result import Setting
from cueforge.schemas.split import UserFiles


def refusal_of(scoring: Scoring, language: str) -> str:
    """Return the free-text reply that is expected when the history does not contain the answer."""
    return RULES[scoring].refusal or wording(language).refusal


class Keyed:
    """One user's ground truth, indexed for building `Answer` records."""

    def __init__(self, user: UserFiles, scoring: Scoring, language: str) -> None:
        gold = user.gold()
        self._user, self._scoring, self._refusal = user, scoring, refusal_of(scoring, language)
        self._keys = keys = {key.question: key for key in gold.keys}
        self._sides = sides(gold.keys)
        self._refusing = {
            option.text
            for question in user.questions()
            for option in question.options
            if option.text and keys[question.id].unanswerable and option.letter == keys[question.id].answer
        }
        self._cues: defaultdict[tuple[str | None, str], list[Cue]] = defaultdict(list)
        for truth in gold.media:
            for cue in truth.cues:
                if cue.role != "subject" and not cue.decoy:
                    self._cues[cue.trait, truth.medium].append(cue)

    def _strength(self, key: Key) -> dict[str, float | None]:
        if key.unanswerable or self._sides[key.question] != "implicit":
            return {}
        held = [cues for medium in key.evidence_media if (cues := self._cues[key.trait, medium])]
        boxes = [cue.box for cues in held for cue in cues if cue.box]
        levels = [cue.decibels for cues in held for cue in cues if cue.decibels is not None]
        return {
            "cue_area": fmean((box.right - box.left) * (box.bottom - box.top) for box in boxes) if boxes else None,
            "cue_decibels": fmean(levels) if levels else None,
            "cue_count": len(held) or None,
        }

    def answer(
        self, question: Question, setting: Setting, repeat: int, letters: Mapping[str, str], outcome: Mapping[str, Any]
    ) -> Answer:
        """Return the outcome joined with its ground truth. `letters` maps each option's letter to the letter shown."""
        key = self._keys[question.id]
        refusal = next((option.letter for option in question.options if option.text in self._refusing), "")
        return Answer(
            setting=setting.setting,
            memory=setting.memory,
            user=self._user.id,
            twin_of=self._user.twin_of,
            question=question.id,
            repeat=repeat,
            task=key.task,
            subtype=str(key.extra.get("question_subtype") or "").strip() or None,
            explicitness=self._sides[question.id],
            unanswerable=key.unanswerable,
            options=len(question.options),
            scoring=None if letters else self._scoring,
            expected=letters.get(key.answer, key.answer),
            refusal=letters.get(key.answer if key.unanswerable else refusal) if letters else self._refusal,
            evidence=key.evidence,
            history_tokens=self._user.tokens,
            history_rounds=self._user.rounds,
            **{**self._strength(key), **outcome},
        )
