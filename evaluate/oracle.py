"""The baselines that read gold: a question's evidence rounds, or every word with no medium. Never a trait's value."""

from collections.abc import Container, Mapping

from cueforge.evaluate.memory import Entry
from cueforge.evaluate.perception import Percept, as_entries
from cueforge.schemas.history import Question
from cueforge.schemas.split import UserFiles


def untrue_media(user: UserFiles) -> int:
    """How many media have no true description, so that the oracle has at best a source's caption."""
    return len({medium.id for medium in user.media()} - {truth.medium for truth in user.gold().media})


def true_percepts(user: UserFiles) -> dict[str, Percept]:
    percepts = {medium.id: Percept(description=medium.caption or "") for medium in user.media()}
    for truth in user.gold().media:
        percepts[truth.medium] = Percept(description=truth.description, speech=truth.speech or "")
    return percepts


def true_words(user: UserFiles, language: str) -> list[Entry]:
    """The whole history as it was typed or spoken, with nothing of what is seen or heard besides."""
    percepts = {medium: Percept(speech=true.speech) for medium, true in true_percepts(user).items()}
    return [entry for session in as_entries(user, percepts, language) for entry in session]


def evidence_rounds(user: UserFiles, asked: Container[str]) -> set[str]:
    return {round_ for key in user.gold().keys if key.question in asked for round_ in key.evidence}


class Oracle:
    """`percepts` need only cover the evidence of the questions that are asked."""

    def __init__(self, user: UserFiles, asked: Container[str], percepts: Mapping[str, Percept], language: str) -> None:
        sessions = as_entries(user, percepts, language, evidence_rounds(user, asked))
        self._entries = [entry for session in sessions for entry in session]
        self._evidence = {key.question: set(key.evidence) for key in user.gold().keys}

    async def recall(self, question: Question) -> list[Entry]:
        return [entry for entry in self._entries if self._evidence[question.id].intersection(entry.rounds)]
