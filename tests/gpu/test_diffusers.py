"""Both diffusers backends on a GPU, in the precision that they choose there."""

import tiny_pipelines
from backends import assert_only_the_spot_differs, gather, photo, started

from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.schemas.records.catalog import Place, Sound, Thing

CAT, PARK = Thing(name="a cat"), Place(id="park", phrase="in a park")


def test_a_scene_follows_its_seed_and_an_edit_stays_in_its_spot(tmp_path):
    options = {"width": 96, "height": 64}
    prepared, model = started(backend="diffusers", name=tiny_pipelines.klein(tmp_path), gpus=1, options=options)
    asked = {"place": PARK, "subject": CAT, "subject_portrait": photo(size=(64, 64)), "space": p.Space(share=0.4)}
    scene, again, other = gather(model, [p.DrawRequest(**asked, seed=seed) for seed in (1, 1, 2)])
    assert (prepared.card.precision, model._pipeline.device.type) == ("bfloat16", "cuda")
    assert scene.jpeg == again.jpeg != other.jpeg
    edit = {"scene": p.Media.of(scene.jpeg), "place": PARK, "spot": scene.spot, "thing": CAT}
    assert_only_the_spot_differs(scene, gather(model, [p.EditRequest(**edit, seed=seed) for seed in (1, 2)]))


def test_a_sound_follows_its_seed(tmp_path):
    name, rain = tiny_pipelines.stable_audio(tmp_path), Sound(id="rain", name="rain")
    prepared, model = started(backend="diffusers-audio", name=name, gpus=1)
    first, again, other = gather(model, [p.SoundRequest(sound=rain, seconds=0.5, seed=seed) for seed in (1, 1, 2)])
    assert (prepared.card.precision, model._pipeline.device.type) == ("float16", "cuda")
    assert first.wav == again.wav != other.wav
    assert len(audio.decode(first.wav)) == audio.RATE // 2
