"""The joint encoder: its logic on tiny random models, and what it finds on real weights."""

import asyncio

import numpy as np
import pytest
from backends import UMBRELLA, clip, collage, gather, loaded, photo, started, vectors

from cueforge.configs.loading import load_config
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.common.windows import mean
from cueforge.models.protocols import EmbedRequest, EncodeRequest, Media, ModelError
from cueforge.models.registry import prepare
from cueforge.models.sounds.synth import synthesise
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Thing

pytestmark = pytest.mark.weights


@pytest.fixture(scope="module")
def joint(tmp_path_factory, tiny):
    siglip, clap = (make(tmp_path_factory.mktemp("joint")) for make in (tiny.siglip, tiny.clap))
    prepared, model = started(backend="joint", name=siglip, options={"clap": clap})
    assert prepared.senses == {"image", "audio"}
    assert clap in prepared.card.note and "English only" in prepared.card.note
    return model


def test_with_clap_a_text_meets_photos_and_clips_and_a_pair_is_their_mean(joint):
    sound = clip(synthesise("rain", 1, 0))
    alone = [{"text": "rain"}, {"image": photo()}, {"audio": sound}, {}]
    text, image, heard, nothing, pair = vectors(joint, [EncodeRequest(**one) for one in (*alone, alone[0] | alone[1])])
    assert np.linalg.norm([text, image, heard, nothing, pair], axis=1) == pytest.approx(1)
    assert np.linalg.norm([text[:32], image[:32], heard[:32]], axis=1) == pytest.approx([0.5**0.5, 1, 0])
    assert pair == pytest.approx(mean([text, image]), abs=1e-5)
    assert vectors(joint, [EmbedRequest(text="rain")])[0] == pytest.approx(text, abs=1e-5)


def test_the_end_of_a_text_and_the_rim_of_a_photo_count(joint):
    asked = [EncodeRequest(text="la " * 60 + end) for end in ("cat", "tax")]
    asked += [EncodeRequest(image=photo(size=(96, 32), mark=mark)) for mark in (None, (92, 0, 96, 9))]
    cat, tax, plain, marked = vectors(joint, asked)
    assert min(np.abs(cat - tax)[:32].max(), np.abs(cat - tax)[32:].max(), np.abs(plain - marked).max()) > 1e-5
    assert vectors(joint, asked[:1])[0] == pytest.approx(cat, abs=1e-5)
    assert [reply.prompt_tokens for reply in gather(joint, asked)] == [183, 183, None, None]


@pytest.mark.parametrize("broken", ["_SiglipVectors", "_ClapVectors"])
def test_a_joint_model_is_not_ready_if_either_part_fails_to_load(joint, monkeypatch, broken):
    def load(self):
        raise OSError("no weights")

    monkeypatch.setattr(f"cueforge.models.encoders.joint.{broken}.load", load)
    with pytest.raises(OSError, match="no weights"):
        asyncio.run(type(joint)(joint.spec, joint.card).loaded())


def test_a_broken_medium_fails_alone(joint):
    broken = Media.of(b"nothing")
    *bad, good = gather(joint, [EncodeRequest(image=broken), EncodeRequest(audio=broken), EncodeRequest(text="fine")])
    assert all(isinstance(error, ModelError) for error in bad)
    assert good.vector


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        ({"options": {"clap": "a", "recordings": "b"}}, "remove one of them"),
        ({"options": {"clap": "openai/whisper-tiny"}}, "not of the type clap"),
        ({"name": "openai/whisper-tiny"}, "not of the type siglip"),
    ],
)
def test_a_wrong_joint_model_is_refused(spec, says):
    with pytest.raises(UsageError, match=says):
        prepare(load_config({"models": {"encode": spec}}).models, ["encode"])


def test_in_the_joint_space_a_text_finds_its_photo_and_its_clip():
    teapot = Thing(name="a teapot", cutout="1FAD6")
    asked = [p.EncodeRequest(text=text) for text in ("a green umbrella", "a teapot", "rain", "a piano", "a voice")]
    asked += [p.EncodeRequest(image=p.Media.of(collage(edge).jpeg)) for edge in (UMBRELLA, teapot)]
    clips = [synthesise("rain", 3, 0), synthesise("piano", 3, 0), np.zeros(800)]
    asked += [p.EncodeRequest(audio=p.Media.of(audio.encode(clip))) for clip in clips]
    vectors = np.array([reply.vector for reply in gather(loaded("encode").encode, asked)])
    assert list((vectors[:2] @ vectors[5:7].T).argmax(axis=1)) == [0, 1]
    assert list((vectors[2:5] @ vectors[7:].T).argmax(axis=1)) == [0, 1, 2]
