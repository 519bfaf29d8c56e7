"""The oracle: each question's evidence rounds, with the media's true descriptions but no trait's value."""

from cueforge.evaluate.memory import Entry
from cueforge.evaluate.perception import Percept, as_entries
from cueforge.schemas.history import Question
from cueforge.schemas.split import UserFiles


def untrue_media(user: UserFiles) -> int:
    """How many media have no true description, so that the oracle has at best a source's caption."""
    return len({medium.id for medium in user.media()} - {truth.medium for truth in user.gold().media})


class Oracle:
    def __init__(self, user: UserFiles) -> None:
        gold = user.gold()
        percepts = {medium.id: Percept(description=medium.caption or "") for medium in user.media()}
        for truth in gold.media:
            percepts[truth.medium] = Percept(description=truth.description, speech=truth.speech or "")
        self._entries = [entry for session in as_entries(user, percepts) for entry in session]
        self._evidence = {key.question: set(key.evidence) for key in gold.keys}

    async def recall(self, question: Question) -> list[Entry]:
        return [entry for entry in self._entries if self._evidence[question.id].intersection(entry.rounds)]
