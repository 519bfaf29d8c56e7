"""The embedded backends on their real libraries and weights, and what all backends share."""

import asyncio
import io
from typing import get_args

import numpy as np
import pytest
from PIL import Image

from cueforge.configs.loading import load_config
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.images.collage import draw
from cueforge.models.registry import in_process, prepare
from cueforge.models.sounds.synth import LIBRARY, synthesise
from cueforge.models.speech.piper_voices import REPOSITORY, Speakers, fetch_voices
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Place, Sound, Thing
from cueforge.schemas.records.gold import Box

BICYCLE = Thing(name="a bicycle", cutout="1F6B2", rests_on="ground")
UMBRELLA = Thing(name="a green umbrella", cutout="2602", tint="#35a546", rests_on="ground")


def loaded(*roles, **specs):
    return in_process(prepare(load_config({"models": specs}).models, roles))


def gather(model, requests):
    async def both():
        return await asyncio.gather(*map(model, requests), return_exceptions=True)

    return asyncio.run(both())


def photo(edge=UMBRELLA, place="kitchen", seed=0):
    return draw(p.DrawRequest(place=place, subject=BICYCLE, edge=edge, edge_size=0.24, clutter=(), seed=seed))


def pixels(picture):
    return np.array(Image.open(io.BytesIO(picture.jpeg)))


@pytest.mark.parametrize("place", get_args(Place))
def test_a_cue_lies_in_its_box_at_the_rim_and_keeps_its_look(place):
    picture = photo(place=place, seed=len(place))
    box, image = picture.edge, Image.open(io.BytesIO(picture.jpeg))
    assert box.right < 0.25 or box.left > 0.75
    assert box.right <= picture.subject.left or box.left >= picture.subject.right
    corners = (
        box.left * image.width,
        box.top * image.height,
        box.right * image.width,
        box.bottom * image.height,
    )
    green = np.abs(np.array(image.crop(corners), dtype=int) - (0x35, 0xA5, 0x46)).max(axis=-1) < 25
    assert 0.1 < green.mean() < 0.5


def test_a_seed_repeats_a_scene_and_another_varies_it():
    assert photo().jpeg == photo().jpeg != photo(seed=1).jpeg


@pytest.mark.parametrize("place", ["table", "study", "park"])
def test_another_cue_or_none_changes_nothing_but_the_cue(place):
    teapot = Thing(name="a teapot", cutout="1FAD6")
    first, *others = (photo(edge, place, seed=len(place)) for edge in (UMBRELLA, teapot, None))
    for other in others:
        columns = np.flatnonzero((pixels(first) != pixels(other)).any(axis=(0, 2))) / 768
        assert other.subject == first.subject
        assert columns.max() < 0.26 if first.edge.left < 0.5 else columns.min() > 0.74


def test_a_portrait_is_the_subject_alone_in_the_middle_of_plain_white():
    request = p.DrawRequest(place=None, subject=UMBRELLA, edge=BICYCLE, edge_size=0.3, clutter=(BICYCLE,), seed=0)
    picture = draw(request)
    rows, columns = np.nonzero(pixels(picture).min(axis=-1) < 200)
    inked = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / len(pixels(picture))
    assert inked == pytest.approx(list(picture.subject.model_dump().values()), abs=0.01)
    assert inked[:2] + inked[2:] == pytest.approx([1, 1], abs=0.01)
    assert pixels(picture)[:40].min() == 255
    assert picture.edge is None
    assert picture == draw(p.DrawRequest(place=None, subject=UMBRELLA, seed=1))


def test_the_verifier_sees_or_finds_the_cue_and_rejects_its_absence_noise_and_black():
    picture, names = photo(), ("a red umbrella", "a green umbrella", "a blue umbrella", "a yellow umbrella")
    images = [picture.jpeg, photo(edge=None).jpeg]
    for values in (np.zeros((576, 768, 3)), np.random.default_rng(0).integers(256, size=(576, 768, 3))):
        Image.fromarray(values.astype(np.uint8)).save(file := io.BytesIO(), "PNG")
        images.append(file.getvalue())
    corners = tuple(Box(left=x, top=y, right=x + 0.3, bottom=y + 0.4) for y in (0, 0.6) for x in (0, 0.7))
    requests = [
        p.SpotRequest(image=p.Media.of(image), boxes=boxes, names=names)
        for image in images
        for boxes in ((picture.edge,), corners)
    ]
    assert gather(loaded("spot").spot, requests) == [
        p.Pick(name="a green umbrella", box=picture.edge),
        p.Pick(name="a green umbrella", box=corners[2 if picture.edge.left < 0.5 else 3]),
        *[p.Pick(name=None)] * 6,
    ]


@pytest.mark.parametrize("sound", LIBRARY)
def test_a_sound_lies_under_all_the_speech_at_the_level_asked_for(sound):
    speech = np.sin(np.arange(3 * audio.RATE) / 9)
    under = audio.mix(speech, synthesise(sound, 4.3, 1), -12) - audio.pad(speech)
    assert 20 * np.log10(audio.level(under) / audio.level(speech)) == pytest.approx(-12, abs=0.7)
    assert audio.level(under[-audio.RATE :]) > 0
    assert not np.array_equal(synthesise(sound, 1, 1), synthesise(sound, 1, 2))


def test_speech_is_transcribed_and_the_probe_hears_only_a_sound_that_is_there():
    models, words = loaded("speak", "hear", "transcribe"), "My neighbour lent me a ladder this morning."
    speech = audio.decode(gather(models.speak, [p.SpeakRequest(text=words, voice="john-106", seed=0)])[0].wav)
    clips = [audio.mix(speech, synthesise(sound, 6, 5), -12) for sound in ("piano", "rain")]
    noise = np.random.default_rng(1).normal(size=4 * audio.RATE)
    clips += [audio.mix(speech, 0 * noise, -12), audio.mix(speech, noise, -12), noise, 0 * noise]
    media = [p.Media.of(audio.encode(clip)) for clip in clips]
    sounds = tuple(Sound(id=sound, name=sound) for sound in ("violin", "piano", "flute", "drums"))
    picks = gather(models.hear, [p.HearRequest(audio=one, sounds=sounds) for one in media])
    assert [pick.name for pick in picks] == ["piano", *[None] * 5]
    picks = gather(models.hear, [p.HearRequest(audio=one) for one in media])
    assert [pick.name for pick in picks] == ["a piano", "rain", *[None] * 4]
    steady = Speakers(fetch_voices(REPOSITORY, None), 1).say(words, "john-106", steady=True)  # Piper has no seed
    every = [audio.mix(steady, synthesise(sound, 4, 7), -12) for sound in LIBRARY]
    picks = gather(models.hear, [p.HearRequest(audio=p.Media.of(audio.encode(clip))) for clip in every])
    assert sum(pick.name != name for pick, (name, _) in zip(picks, LIBRARY.values(), strict=True)) <= 1
    tracks = [p.Media.of(audio.encode(synthesise(sound, 3, 7))) for sound in LIBRARY]
    picks = gather(models.hear, [p.HearRequest(audio=one, alone=True) for one in tracks])
    assert sum(pick.name != name for pick, (name, _) in zip(picks, LIBRARY.values(), strict=True)) <= 1
    long = p.Media.of(audio.encode(np.concatenate([np.zeros(31 * audio.RATE), speech])))
    for transcript in gather(models.transcribe, [p.TranscribeRequest(audio=one) for one in (media[0], long)]):
        assert "this morning" in transcript.text.lower()


def test_piper_refuses_another_language():
    (error,) = gather(loaded("speak").speak, [p.SpeakRequest(text="你好", voice="john-100", language="zh", seed=0)])
    assert isinstance(error, p.ModelError) and "only English, not zh" in str(error)


def test_embeddings_have_length_one_and_read_a_long_text_to_its_end():
    texts = ["my cat", "a kitten", "tax returns", "la " * 600 + "cat " * 50, "la " * 600 + "tax " * 50]
    cat, kitten, tax, long_cat, long_tax = (
        np.array(reply.vector) for reply in gather(loaded("embed").embed, [p.EmbedRequest(text=t) for t in texts])
    )
    assert cat @ cat == pytest.approx(1, abs=1e-5)
    assert cat @ kitten > cat @ tax + 0.3
    assert cat @ long_cat > cat @ long_tax


def test_the_reranker_prefers_an_answer_even_at_the_end_of_a_long_text():
    long, asked = "The weather was mild. " * 150, "What is my cat called?"
    pairs = [(asked, text) for text in ("My cat is called Tom.", "I paid my taxes.", f"{long}My cat is Tom.", long)]
    replies = gather(loaded("rerank").rerank, [p.RerankRequest(query=a, text=b) for a, b in [*pairs, (long, "")]])
    cat, tax, long_cat, long_none, _ = (reply.score for reply in replies)
    assert cat > tax + 5 and long_cat > long_none + 2
    assert min(reply.prompt_tokens for reply in replies[2:]) > 750
    with pytest.raises(UsageError, match="name a cross-encoder"):
        loaded("rerank", rerank={"name": "sentence-transformers/all-MiniLM-L6-v2"})


def test_in_the_joint_space_a_text_finds_its_photo_and_its_clip():
    teapot = Thing(name="a teapot", cutout="1FAD6")
    asked = [p.EncodeRequest(text=text) for text in ("a green umbrella", "a teapot", "rain", "a piano", "a voice")]
    asked += [p.EncodeRequest(image=p.Media.of(photo(edge).jpeg)) for edge in (UMBRELLA, teapot)]
    clips = [synthesise("rain", 3, 0), synthesise("piano", 3, 0), np.zeros(800)]
    asked += [p.EncodeRequest(audio=p.Media.of(audio.encode(clip))) for clip in clips]
    vectors = np.array([reply.vector for reply in gather(loaded("encode").encode, asked)])
    assert list((vectors[:2] @ vectors[5:7].T).argmax(axis=1)) == [0, 1]
    assert list((vectors[2:5] @ vectors[7:].T).argmax(axis=1)) == [0, 1, 2]


def test_another_revision_is_another_model():
    configs = (load_config({"models": {"embed": {"backend": "fakes:Batches", "revision": one}}}) for one in "ab")
    assert len({prepare(config.models, ["embed"])["embed"].identity for config in configs}) == 2


def test_one_bad_request_fails_alone():
    model = loaded("embed", embed={"backend": "fakes:Batches"}).embed
    good, bad = gather(model, [p.EmbedRequest(text="good"), p.EmbedRequest(text="bad")])
    assert good.vector == (1,)
    assert isinstance(bad, p.ModelError) and "a bad request" in str(bad)


@pytest.mark.parametrize(
    ("role", "spec", "says"),
    [
        ("answer", {"backend": "transformer"}, "did you mean 'transformers'"),
        ("answer", {"backend": "collage"}, "can only fill draw"),
        ("answer", {"backend": "nowhere:Thing"}, "cannot be imported"),
        ("answer", {"backend": "json:JSONDecoder"}, "subclass of Backend"),
        ("answer", {"backend": "openai", "name": "m"}, "set its base_url"),
        ("answer", {"base_url": "http://127.0.0.1:1/v1"}, "set backend to openai"),
        ("answer", {"backend": "openai"}, "set its name"),
        ("answer", {"name": "./no/such/folder"}, "is not a folder, and cannot be downloaded"),
        ("answer", {"name": "openai/whisper-tiny"}, "Serve it behind an endpoint"),
        ("spot", {"name": "openai/whisper-tiny"}, "not of the type siglip"),
    ],
)
def test_a_wrong_model_is_refused_before_it_is_loaded(role, spec, says):
    with pytest.raises(UsageError, match=f"models.{role}: .*{says}"):
        loaded(role, **{role: spec})
