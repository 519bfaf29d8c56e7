"""Ruling out, before any value is drawn, the values that these models cannot render recognisably.

Dropping their questions afterwards would make the other values likelier than chance.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from cueforge.cluster.units import Output, Tick, together
from cueforge.factory.media import is_seen, lay_sound
from cueforge.factory.seeds import seed_for, stream
from cueforge.models.protocols import DrawRequest, Models, SpeakRequest
from cueforge.schemas.catalog import Catalog, Place, Trait, Value

STAGE = "values screened"
_SENTENCE = "This is only a short note to say that everything went well today."


@dataclass(frozen=True)
class Screening:
    trait: Trait
    cue_size: float
    cue_db: float
    voice: str

    @property
    def roles(self) -> tuple[str, ...]:
        return ("speak", "sound", "hear") if self.trait.heard else ("draw", "spot")


async def screen(job: Screening, models: Models, tick: Tick) -> Output:
    """A value passes if it is recognised at once, or else in both of two more trials."""

    async def trial(value: Value, number: int) -> bool:
        seed = seed_for("screening", job.trait.id, value.id, number)
        if not value.thing:
            speech = await models.speak(SpeakRequest(text=_SENTENCE, voice=job.voice, seed=0))
            return (await lay_sound(models, speech.wav, job.trait, value, job.cue_db, seed))[2]
        place = stream(seed).choice(get_args(Place))
        edge = None if job.trait.kind == "person" else value.thing  # a person is only ever a photo's subject
        picture = await models.draw(
            DrawRequest(place=place, subject=value.thing, edge=edge, edge_size=job.cue_size, clutter=(), seed=seed)
        )
        return await is_seen(models, picture.jpeg, picture.edge if edge else picture.subject, job.trait, value)

    async def passes(value: Value) -> bool:
        passed = await trial(value, 0) or (await trial(value, 1) and await trial(value, 2))
        tick(STAGE)
        return passed

    passed = await together(map(passes, job.trait.values))
    failed = [value for value, ok in zip(job.trait.values, passed, strict=True) if not ok]
    return Output(summary=[f"{job.trait.id}/{value.id}" for value in failed])


def without(catalog: Catalog, ruled_out: Collection[str]) -> Catalog:
    """The catalog less these values, and less any trait that has fewer than four left.

    A ruled-out value's words stay with its trait: to say them would still suggest a wrong answer.
    """
    traits = []
    for trait in catalog.traits:
        values = tuple(value for value in trait.values if f"{trait.id}/{value.id}" not in ruled_out)
        words = tuple(word for value in trait.values if value not in values for word in value.words)
        if len(values) >= 4:
            traits.append(trait.model_copy(update={"values": values, "rival_words": trait.rival_words + words}))
    return catalog.model_copy(update={"traits": tuple(traits)})
