"""Finding cues, and screening values. The search is tested with the real collage and SigLIP."""

import asyncio
import io

import numpy as np
import pytest
from fakes import fake_models
from PIL import Image

from cueforge.configs.model import Roles
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.screening import Screening, screen
from cueforge.factory.media.verification import find_edge, find_subject, things_of
from cueforge.models.protocols import DrawRequest, Picture
from cueforge.models.registry import in_process, prepare

CATALOG = load_catalog(None)
TRAITS = {trait.id: trait for trait in CATALOG.traits}
COMMUTE = TRAITS["commute"]
BICYCLE, MOPED, *_ = things_of(COMMUTE)
NEUTRAL = CATALOG.clutter["street"][0]


@pytest.mark.weights
def test_a_cue_is_found_on_the_rim_without_being_told_where():
    models = in_process(prepare(Roles(), ["draw", "spot"]))

    async def drawn(subject, edge):
        return await models.draw(DrawRequest(place="street", subject=subject, edge=edge, edge_size=0.24, seed=1))

    async def check():
        picture = await drawn(NEUTRAL, BICYCLE)
        box = await find_edge(models, Picture(jpeg=picture.jpeg), BICYCLE, COMMUTE)
        assert box.left < (picture.edge.left + picture.edge.right) / 2 < box.right
        assert not await find_edge(models, Picture(jpeg=(await drawn(NEUTRAL, MOPED)).jpeg), BICYCLE, COMMUTE)
        central = Picture(jpeg=(await drawn(BICYCLE, BICYCLE)).jpeg)
        assert await find_subject(models, central, BICYCLE, things_of(COMMUTE))
        assert not await find_edge(models, central, BICYCLE, COMMUTE), "it is no mere cue"
        for pixels in (np.zeros((96, 128, 3)), np.random.default_rng(0).integers(256, size=(576, 768, 3))):
            file = io.BytesIO()
            Image.fromarray(pixels.astype(np.uint8)).save(file, "JPEG")
            assert not await find_subject(models, Picture(jpeg=file.getvalue()), BICYCLE, things_of(COMMUTE))

    asyncio.run(check())


@pytest.mark.parametrize(
    ("trait", "name", "value"), [("commute", "a moped", "moped"), ("instrument", "a flute", "flute")]
)
def test_screening_names_the_values_that_are_not_recognised(trait, name, value):
    job = Screening(TRAITS[trait], 0.2, -12, "male-1", "en", NEUTRAL)
    assert asyncio.run(screen(job, fake_models(blind_to=[name]), lambda stage: None)).summary == [f"{trait}/{value}"]
