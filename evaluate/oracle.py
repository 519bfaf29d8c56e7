"""What the baselines take from gold: where the evidence lies, and what the media truly hold. Never a trait's value."""

from cueforge.evaluate.perception import Percept, as_given
from cueforge.schemas.gold import Key
from cueforge.schemas.split import UserFiles


def untrue_media(user: UserFiles) -> int:
    """How many media have no true description, so that the oracle has at best a source's caption."""
    return len({medium.id for medium in user.media()} - {truth.medium for truth in user.gold().media})


def true_percepts(user: UserFiles) -> dict[str, Percept]:
    percepts = {medium.id: as_given(medium) for medium in user.media()}
    for truth in user.gold().media:
        speech = truth.speech or percepts[truth.medium].speech
        percepts[truth.medium] = Percept(description=truth.description, speech=speech)
    return percepts


def true_speech(user: UserFiles) -> dict[str, Percept]:
    """What was spoken, with nothing of what is seen or heard besides."""
    return {medium: Percept(speech=true.speech) for medium, true in true_percepts(user).items()}


def evidence_of(user: UserFiles, whole_sessions: bool) -> dict[str, set[str]]:
    """By question, the rounds that an oracle reads. One that names no round gets the sessions that it names."""
    sessions = {session.id: {round_.id for round_ in session.rounds} for session in user.sessions()}

    def widened(key: Key) -> set[str]:
        named = (rounds for one, rounds in sessions.items() if one in key.evidence_sessions or rounds & {*key.evidence})
        return set().union(*named)

    return {
        key.question: widened(key) if whole_sessions or not key.evidence else set(key.evidence)
        for key in user.gold().keys
    }
