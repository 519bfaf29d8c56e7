"""The ground truth that baselines use: the evidence rounds and the true content of media, but never a trait's value."""

from cueforge.evaluate.perception.percepts import Percept, as_given
from cueforge.schemas.records.gold import Key
from cueforge.schemas.split import UserFiles


def count_undescribed(user: UserFiles) -> int:
    """Return the number of media with no true description. For these, the oracle has at best the source's caption."""
    return len({medium.id for medium in user.media()} - {truth.medium for truth in user.gold().media})


def true_percepts(user: UserFiles) -> dict[str, Percept]:
    """Return the true description and speech of each medium, or its own caption and transcript if gold has none."""
    percepts = {medium.id: as_given(medium) for medium in user.media()}
    for truth in user.gold().media:
        speech = truth.speech or percepts[truth.medium].speech
        percepts[truth.medium] = Percept(description=truth.description, speech=speech)
    return percepts


def true_speech(user: UserFiles) -> dict[str, Percept]:
    """Return the true transcript of each medium, with no description of photos or background sounds."""
    return {medium: Percept(speech=percept.speech) for medium, percept in true_percepts(user).items()}


def evidence_of(user: UserFiles, whole_sessions: bool) -> dict[str, set[str]]:
    """Return the rounds that an oracle reads, by question. A key with no evidence rounds gets its evidence sessions."""
    sessions = {session.id: {round_.id for round_ in session.rounds} for session in user.sessions()}

    def session_rounds(key: Key) -> set[str]:
        found: set[str] = set()
        for session, rounds in sessions.items():
            if session in key.evidence_sessions or not rounds.isdisjoint(key.evidence):
                found |= rounds
        return found

    return {
        key.question: session_rounds(key) if whole_sessions or not key.evidence else set(key.evidence)
        for key in user.gold().keys
    }
