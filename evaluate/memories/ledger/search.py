"""Scoring every round for a question, by its words, embedding, neighbours, date, speaker and photos."""

import datetime
import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.common.prompt import wording
from cueforge.evaluate.memories.bm25 import Bm25Index, Bm25Options, query_text
from cueforge.evaluate.memories.ledger.periods import periods
from cueforge.evaluate.memories.ledger.sightings import speaker_of
from cueforge.schemas.records.history import Question
from cueforge.schemas.words import Words

Scores = NDArray[np.float64]

# Weights are in standard deviations of a search's scores, so that they suit any encoder and any length of history.
_NEIGHBOURS = {1: 0.3, -1: 0.2, 2: 0.15, -2: 0.1}  # by offset from the matching round; positive is later
_ANSWER = 0.2  # extra weight for the round after a round that ends in a question
_SESSION = 0.3
_LENGTH, _PHOTO, _OPENING, _QUESTION = 0.2, 0.3, 0.4, -0.3
_IN_PERIOD, _SOON_AFTER = 2.5, 1.0
_SOON = datetime.timedelta(days=10)  # people still talk about an event for some days after it
_SPEAKER = 1.5
_PHOTO_WANTED = 1.0
_PHOTOS = Words(("photo*", "picture", "image", "照片", "图片"))
_ABOUT_THE_CHAT = re.compile(
    r"(?i)\b(?:please|list|according|based|user|assistant|(?:conversation|dialogue|chat|session)s?"
    r"|(?:discuss|mention|talk)\w*)\b"
)


def z_scores(scores: Scores) -> Scores:
    """Return the scores as z-scores."""
    return (scores - float(scores.mean())) / (float(scores.std()) or 1)


class RoundScorer:
    """Scores all rounds of one user for a question."""

    def __init__(self, language: str) -> None:
        self._photo = f" [{wording(language).photo}"
        self._entries: list[Entry] = []
        self._session_of: list[int] = []
        self._ends_in_question: list[bool] = []
        self._rounds, self._sessions = Bm25Index(Bm25Options()), Bm25Index(Bm25Options())

    def add(self, session: Sequence[Entry]) -> None:
        self._session_of += [self._session_of[-1] + 1 if self._entries else 0] * len(session)
        self._entries += session
        self._sessions.add("\n".join(entry.text for entry in session))
        for entry in session:
            self._rounds.add(entry.text)
            self._ends_in_question.append(entry.text.partition(self._photo)[0].endswith(("?", "\uff1f")))

    def without_names(self, query: str) -> str:
        """Return the query without the speakers' names, which would make a dense search match every greeting."""
        names = {word for entry in self._entries for word in speaker_of(entry).split()}
        return re.sub(r"(\w+)(?:['\u2019]s)? ?", lambda word: "" if word[1] in names else word[0], query) or query

    def scores(self, question: Question, cosines: Mapping[int, float]) -> Scores:
        """Return every round's score. A round whose number is missing from `cosines` gets the lowest cosine."""
        count, session_of = len(self._entries), np.array(self._session_of)
        query = _ABOUT_THE_CHAT.sub("", query_text(question))
        lexical = _as_array(self._rounds.scores(query), count, 0)
        own = (z_scores(lexical) + z_scores(_as_array(cosines, count, min(cosines.values())))) / 2
        session = z_scores(_as_array(self._sessions.scores(query), session_of[-1] + 1, 0))[session_of]
        others = _SESSION * session + self._priors() + self._bonuses(question.text)
        return np.asarray(self.with_neighbours(own) + others)

    def with_neighbours(self, own: Scores) -> Scores:
        """Return the scores after adding a part of each positive score to the nearby rounds in the same session."""
        total, session_of, ends_in_question = own.copy(), np.array(self._session_of), np.array(self._ends_in_question)
        for step, weight in _NEIGHBOURS.items():
            sources = np.arange(max(0, -step), len(own) - max(0, step))
            sources = sources[session_of[sources] == session_of[sources + step]]
            total[sources + step] += (weight + _ANSWER * ends_in_question[sources] * (step == 1)) * own[sources].clip(0)
        return total

    def _priors(self) -> Scores:
        """Return each round's prior score, which does not depend on the question.

        Rounds that are long, have a photo or open a session are more informative, and rounds that end in a question are
        less so.
        """
        lengths = z_scores(np.log1p([len(entry.text) for entry in self._entries]))
        photos = np.array([self._photo in entry.text for entry in self._entries])
        opening = np.diff(self._session_of, prepend=-1)
        questions = np.array(self._ends_in_question)
        return np.asarray(_LENGTH * lengths + _PHOTO * photos + _OPENING * opening + _QUESTION * questions)

    def _bonuses(self, query: str) -> Scores:
        """Return each round's bonus for a question that names the round's date or speaker, or asks for photos."""
        years = [entry.date.year for entry in self._entries if entry.date]
        named = list(periods(query, range(min(years), max(years) + 1))) if years else []
        speakers = {speaker_of(entry) for entry in self._entries} - {""}
        speakers = {name for name in speakers if re.search(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", query)}
        pictured = bool(_PHOTOS.find(query))

        def date_bonus(day: datetime.date | None) -> float:
            if day and any(first <= day <= last for first, last in named):
                return _IN_PERIOD
            if day and any(last < day and day - last <= _SOON for _, last in named):
                return _SOON_AFTER
            return 0.0

        return np.array(
            [
                date_bonus(entry.date)
                + _SPEAKER * (speaker_of(entry) in speakers)
                + _PHOTO_WANTED * (pictured and self._photo in entry.text)
                for entry in self._entries
            ]
        )


def _as_array(scores: Mapping[int, float], count: int, default: float) -> Scores:
    filled = np.full(count, default, dtype=float)
    filled[list(scores)] = list(scores.values())
    return filled
