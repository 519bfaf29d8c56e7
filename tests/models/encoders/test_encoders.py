"""How whole inputs become vectors. The models are tiny and random, so nothing here measures what they find."""

import asyncio
import json

import numpy as np
import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st
from tiny import clip, gather, photo, started, vectors

from cueforge.configs.loading import load_config
from cueforge.models.common.windows import mean, stretches, tiles
from cueforge.models.encoders.sentence import default_name
from cueforge.models.protocols import EmbedRequest, EncodeRequest, Media, ModelError
from cueforge.models.registry import prepare
from cueforge.models.sounds.synth import synthesise
from cueforge.schemas.errors import UsageError


@given(st.integers(1, 200), st.integers(1, 200), st.data())
def test_every_pixel_is_in_a_tile(width, height, data):
    x, y = data.draw(st.integers(0, width - 1)), data.draw(st.integers(0, height - 1))
    for mark in ((x, y, x + 1, y + 1), (0, 0, 1, 1), (width - 1, height - 1, width, height)):
        parts = tiles(photo(size=(width, height), mark=mark))
        assert any(np.asarray(part)[..., 2].any() for part in parts)
    assert len(parts) <= 8
    assert max(width, height) > 8 * min(width, height) or {part.size for part in parts} == {(min(width, height),) * 2}


@given(st.lists(st.integers(0, 9), max_size=60), st.integers(1, 20))
def test_every_token_is_in_one_stretch(tokens, length):
    runs = stretches(tokens, length)
    assert [token for run in runs for token in run] == tokens
    assert max(map(len, runs)) <= min(length, min(map(len, runs)) + 1)


def test_a_long_vector_does_not_outweigh_a_short_one():
    assert mean([[20, 0], [0, 1]]) == pytest.approx([0.5**0.5] * 2)
    with pytest.raises(ModelError, match="no direction"):
        mean([[float("nan"), 1]])


def test_a_sentence_encoder_keeps_to_the_window_that_it_was_trained_on(tmp_path):
    name = tiny.sentence(tmp_path)
    (tmp_path / "sentence_bert_config.json").write_text(json.dumps({"max_seq_length": 8}))
    asked = [
        EmbedRequest(text=text) for text in ("abcdefgh12345678", "12345678abcdefgh", "abcdefgh", "abcd1234efgh5678")
    ]
    model = started(backend="sentence", name=name)[1]
    both, turned, first, shuffled = vectors(model, asked)
    assert both == pytest.approx(turned, abs=1e-6)
    assert both != pytest.approx(first, abs=1e-4) and both != pytest.approx(shuffled, abs=1e-4)
    assert [reply.prompt_tokens for reply in gather(model, asked)] == [16, 16, 8, 16]


def test_only_english_gets_the_english_encoder():
    names = [default_name(language) for language in ("en", "en-GB", "zh", "fr")]
    assert ["multilingual" in name for name in names] == [False, False, True, True]
    card = prepare(load_config({}).models, ["embed"])["embed"].prepared.card
    assert (card.name, card.licence, card.note) == (names[0], "Apache-2.0", "This text encoder reads English only.")


@pytest.fixture(scope="module")
def joint(tmp_path_factory):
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
