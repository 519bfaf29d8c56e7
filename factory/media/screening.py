"""Screening: ruling out the values that the models cannot render recognisably, before any value is assigned.

Dropping their questions afterwards would make the other values more likely than chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from cueforge.cluster.units import Output, Tick, together
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.common.seeds import seed_for, stream
from cueforge.factory.media.mixing import lay_sound
from cueforge.factory.media.verification import find_edge, find_subject, things_of
from cueforge.factory.planning.plan import Plan
from cueforge.models.protocols import DrawRequest, Models, Rejected, SpeakRequest
from cueforge.schemas.base import Language
from cueforge.schemas.records.catalog import Place, Thing, Trait, Value

STAGE = "values screened"


@dataclass(frozen=True)
class Screening:
    trait: Trait
    cue_size: float
    cue_db: float
    voice: str
    language: Language
    neutral_subject: Thing | None
    """A neutral thing to use as the subject of a test photo."""
    central: bool = False
    """Whether the trait's things must be recognised as a photo's subject, as well as at its edge."""

    @property
    def roles(self) -> tuple[str, ...]:
        return ("speak", "sound", "hear") if self.trait.heard else ("draw", "spot")


def traits_to_screen(plans: Sequence[Plan]) -> dict[str, Trait]:
    """Return the traits that need screening, by id. A trait that no plan puts in a photo or a clip is left out."""
    topics = [topic for plan in plans for topic in plan.topics if not (topic.rule and topic.explicit)]
    return {
        topic.trait.id: topic.trait
        for topic in topics
        if (topic.trait.seen and not topic.trait.entity) or (topic.trait.heard and not topic.explicit)
    }


async def screen(job: Screening, models: Models, tick: Tick) -> Output:
    """Test a trait's values, and return those that fail as the summary.

    A value passes if it is recognised in the first trial, or else in both of two more trials.
    """
    trait = job.trait

    async def recognised(value: Value, number: int) -> bool:
        seed = seed_for("screening", trait.id, value.id, number)
        if not (thing := value.thing):
            sentence = language_pack(job.language).chats[0][0]
            speech = await models.speak(SpeakRequest(text=sentence, voice=job.voice, language=job.language, seed=0))
            return (await lay_sound(models, speech.wav, trait, value, job.cue_db, seed))[-1]
        place = stream(seed).choice(get_args(Place))
        only_central = trait.kind in ("person", "pet")
        if only_central or job.central:
            picture = await models.draw(DrawRequest(place=place, subject=thing, seed=seed))
            found = await find_subject(models, picture, thing, things_of(trait)) is not None
            if only_central or not found:
                return found
        request = DrawRequest(
            place=place, subject=job.neutral_subject or thing, edge=thing, edge_size=job.cue_size, seed=seed
        )
        return await find_edge(models, await models.draw(request), thing, trait) is not None

    async def trial(value: Value, number: int) -> bool:
        try:
            return await recognised(value, number)
        except Rejected:
            return False

    async def passes(value: Value) -> bool:
        passed = await trial(value, 0) or (await trial(value, 1) and await trial(value, 2))
        tick(STAGE)
        return passed

    passed = await together(map(passes, trait.values))
    return Output(summary=[f"{trait.id}/{value.id}" for value, ok in zip(trait.values, passed, strict=True) if not ok])
