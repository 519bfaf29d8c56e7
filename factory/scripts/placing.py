"""Placing a re-roll's cues in the photos and voice messages that its script has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import CueSlot, Topic
from cueforge.factory.planning.schedule import cue_slots
from cueforge.schemas.records.catalog import Sound
from cueforge.schemas.records.script import ScriptSession

_OUT_OF_PLACE = 1000  # the cost of a photo in a place that does not suit its cue
_SOUND_TRIES = 20


@dataclass(frozen=True)
class Placer:
    """The sessions that can hold cues. Each method returns None if the cues do not fit."""

    sessions: Sequence[ScriptSession]
    settings: Generate
    rng: Random

    def _aimed(self, topic: Topic, neutral: Mapping[str, Sound]) -> list[tuple[CueSlot, float]]:
        """Return a topic's slots, each with a position in the history. The positions are spread evenly."""
        slots, start = cue_slots(topic, self.settings, neutral), self.rng.random()
        step = len(self.sessions) / len(slots)
        return [(slot, (turn + start) * step) for turn, slot in enumerate(self.rng.sample(slots, len(slots)))]

    def photos(self, topics: Sequence[Topic]) -> dict[str, CueSlot] | None:
        """Return the slots of seen topics by session, each in one of its trait's places."""
        photos = [(position, session) for position, session in enumerate(self.sessions) if session.photo]
        wanted = [(topic.trait, slot, aim) for topic in topics for slot, aim in self._aimed(topic, {})]
        if not wanted or len(wanted) > len(photos):
            return None if wanted else {}
        costs = [
            [
                abs(position - aim) / len(self.sessions) if session.place in trait.places else _OUT_OF_PLACE
                for position, session in photos
            ]
            for trait, _, aim in wanted
        ]
        from scipy.optimize import linear_sum_assignment  # slow to import, and only a re-roll needs it

        pairs = list(zip(*linear_sum_assignment(costs), strict=True))
        if any(costs[row][column] == _OUT_OF_PLACE for row, column in pairs):
            return None
        return {photos[column][1].id: wanted[row][1] for row, column in pairs}

    def sounds(self, topics: Sequence[Topic], neutral: Mapping[str, Sound]) -> dict[tuple[str, int], CueSlot] | None:
        """Return the slots of heard topics by session and round."""
        attempts = (self._sounds(topics, neutral) for _ in range(_SOUND_TRIES))
        return next((placed for placed in attempts if placed is not None), None)

    def _sounds(self, topics: Sequence[Topic], neutral: Mapping[str, Sound]) -> dict[tuple[str, int], CueSlot] | None:
        free = [[index for index, round_ in enumerate(one.rounds) if round_.spoken] for one in self.sessions]
        placed, needed = {}, self.settings.sound_rounds
        for topic in self.rng.sample(topics, len(topics)):
            left = set(range(len(free)))
            for slot, aim in self._aimed(topic, neutral):
                # The session with the most room comes first, since each slot of a topic needs a session of its own.
                costs = [
                    (-(len(free[n]) // needed), self.sessions[n].place not in topic.trait.places, abs(n - aim), n)
                    for n in left
                    if len(free[n]) >= needed
                ]
                if not costs:
                    return None
                left.remove(number := min(costs)[-1])
                for index in self.rng.sample(free[number], needed):
                    free[number].remove(index)
                    placed[self.sessions[number].id, index] = slot
        return placed
