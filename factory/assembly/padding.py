"""Padding a history to its target length, and renumbering its sessions so that ids do not reveal the padding."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import islice

from cueforge.cluster.units import together
from cueforge.configs.model import Generate
from cueforge.factory.assembly.keys import FinishedSession
from cueforge.factory.assembly.length import session_tokens
from cueforge.factory.planning.fillers import filler_sessions
from cueforge.factory.planning.plan import Plan, SessionPlan
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.records.gold import Drop

Versions = list[FinishedSession]
"""The versions of one session for a user and for their twin."""
_AT_ONCE = 64
# Padding aborts when its failed sessions outnumber its passed sessions by more than this.
_MAX_EXTRA_FAILURES = 20


def _failure(made: Versions | Drop, openings: set[str]) -> str | None:
    if isinstance(made, Drop):
        return "padding_unwritable"
    if any(medium.strays for medium in made[0].media):
        return "padding_stray_cue"
    return "padding_repeats" if made[0].dialogue.messages[0] in openings else None


async def padded(
    plan: Plan,
    settings: Generate,
    history: Sequence[Versions],
    make: Callable[[SessionPlan], Awaitable[Versions | Drop]],
    text_tokens: Callable[[str], int],
    remade: Counter[str],
) -> list[Versions]:
    """Return the history with as much padding as fits. A failed padding session is skipped, and drops no question."""
    assert settings.history_tokens

    def size(versions: Versions) -> int:
        return max(session_tokens(written, text_tokens) for written in versions)

    target, sessions, fillers = settings.history_tokens, list(history), filler_sessions(plan, settings)
    if (length := sum(map(size, sessions))) > target:
        raise CueforgeError(
            f"generate.history_tokens is {target}, but the history has {length} tokens before any padding. Raise it, "
            "or lower the sessions, rounds or photos."
        )
    openings, failures = {versions[0].dialogue.messages[0] for versions in sessions}, 0
    while True:
        likely = (target - length) * len(sessions) // max(1, length)
        for made in await together(map(make, islice(fillers, min(max(1, likely), _AT_ONCE)))):
            if reason := _failure(made, openings):
                remade[reason] += 1
                failures += 1
                if failures > len(sessions) - len(history) + _MAX_EXTRA_FAILURES:
                    raise CueforgeError(
                        f"Most padding sessions fail, the last as {reason}. Use stronger models, raise "
                        "generate.attempts, or lower generate.history_tokens."
                    )
                continue
            assert not isinstance(made, Drop)
            length += size(made)
            if length > target:
                return _numbered(plan, sessions)
            sessions.append(made)
            openings.add(made[0].dialogue.messages[0])


def _numbered(plan: Plan, sessions: Sequence[Versions]) -> list[Versions]:
    """Return the sessions renumbered by date, in a seeded random order within a day."""
    ordered = sorted(sessions, key=lambda versions: (versions[0].plan.date, plan.seed_at("order", versions[0].plan.id)))
    digits = max(2, len(str(len(ordered))))
    return [
        [_renamed(version, f"S{number:0{digits}}") for version in versions]
        for number, versions in enumerate(ordered, 1)
    ]


def _renamed(written: FinishedSession, name: str) -> FinishedSession:
    media = []
    for made in written.media:
        ids = {key: name + getattr(made.truth, key).removeprefix(written.plan.id) for key in ("medium", "round")}
        media.append(replace(made, truth=made.truth.model_copy(update=ids)))
    return FinishedSession(replace(written.plan, id=name), written.dialogue, tuple(media))
