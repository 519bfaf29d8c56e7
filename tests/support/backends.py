"""Helpers for the tests of backends: starting one, calling it, and small media. None of them imports torch."""

import asyncio
import io
from itertools import combinations

import numpy as np
from PIL import Image

from cueforge.configs.loading import load_config
from cueforge.configs.model import ModelSpec, Roles
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.common.audio import RATE
from cueforge.models.common.edits import as_pixels
from cueforge.models.images.collage import draw, edit
from cueforge.models.protocols import Media
from cueforge.models.registry import backend_class, in_process, prepare
from cueforge.schemas.records.catalog import Place, Thing

BICYCLE = Thing(name="a bicycle", cutout="1F6B2", rests_on="ground")
UMBRELLA = Thing(name="a green umbrella", cutout="2602", tint="#35a546", rests_on="ground")


def loaded(*roles, **specs):
    """Return the default models of these roles, with `specs` as changes, in this process."""
    return in_process(prepare(load_config({"models": specs}).models, roles))


def ready(role, backend, name, assets=(), **options):
    """Return one checked model."""
    spec = ModelSpec(backend=backend, name=name and str(name), options=options, cpus=1)
    return prepare(Roles(**{role: spec}), [role], frozenset(assets))[role]


def started(**spec):
    """Return a model's description and its backend, which reserves a core so that it waits for no other model."""
    spec = ModelSpec(**{"cpus": 1} | spec)
    prepared = backend_class(spec).prepare(spec, frozenset())
    return prepared, backend_class(spec)(spec, prepared.card)


def gather(model, requests):
    async def every():
        return await asyncio.gather(*map(model, requests), return_exceptions=True)

    return asyncio.run(every())


def vectors(model, requests):
    replies = gather(model, requests)
    assert not any(isinstance(reply, Exception) for reply in replies), replies
    return np.array([reply.vector for reply in replies])


def photo(colour="red", size=(64, 48), mark=None, kind="PNG"):
    """`mark` is a box to paint blue."""
    image, file = Image.new("RGB", size, colour), io.BytesIO()
    if mark:
        image.paste("blue", mark)
    image.save(file, kind)
    return Media.of(file.getvalue())


def collage(edge=UMBRELLA, place="kitchen", seed=0):
    """Return a collage of a bicycle with `edge` at its rim. It has the boxes of both its scene and its edit."""
    place = Place(id=place, phrase=f"in a {place}", backdrop=place)
    scene = draw(p.DrawRequest(place=place, subject=BICYCLE, space=p.Space(share=0.24, rests_on="ground"), seed=seed))
    if not edge:
        return scene
    edited = edit(p.EditRequest(scene=Media.of(scene.jpeg), place=place, spot=scene.spot, thing=edge, seed=seed))
    return scene.model_copy(update={"jpeg": edited.jpeg, "edge": edited.edge})


def assert_only_the_spot_differs(scene, pictures):
    left, top, right, bottom = as_pixels(scene.spot, opened(scene).size)
    for one, other in combinations(pictures, 2):
        differs = np.asarray(opened(one)) != np.asarray(opened(other))
        assert differs.sum() == differs[top:bottom, left:right].sum() > 0


def opened(picture):
    return Image.open(io.BytesIO(picture.jpeg))


def clip(*parts):
    return Media.of(audio.encode(np.concatenate(parts)))


def tone(hertz, seconds=1.0, rate=RATE):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def wav(hertz):
    return audio.encode(tone(hertz))


def fill(folder, files):
    """Write files, given as bytes by relative path, and return the folder."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
