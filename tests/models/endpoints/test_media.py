"""The openai backend's roles beyond plain chat, against a scripted server."""

import asyncio
import base64
import io
import json

import numpy as np
import pytest
import soundfile
from endpoint import completion, endpoint, model, refusal
from PIL import Image, PngImagePlugin

from cueforge.configs.loading import load_config
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.common.photos import as_jpeg
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Place, Sound, Thing
from cueforge.schemas.records.gold import Box

CAT, KITE = Thing(name="a cat", cutout="x"), Thing(name="a kite", cutout="x")
LEFT, RIGHT = Box(left=0, top=0, right=0.4, bottom=1), Box(left=0.6, top=0, right=1, bottom=1)
SOUNDS = (Sound(id="a", name="rain"), Sound(id="b", name="a drill"))
CLIP = p.Media.of(audio.encode(np.sin(np.arange(800))))


def call(role, request, response, **options):
    """The reply, what the server saw, and what was known of the model."""
    with endpoint(response if callable(response) else lambda body: response) as server:
        spec = {"backend": "openai", "name": "m", "base_url": server.url, "retries": 0, "options": options}
        ready = prepare(load_config({"models": {role: spec}}).models, [role])
        reply = asyncio.run(getattr(in_process(ready), role)(request))
    return reply, server.seen[-1], ready[role].prepared


def png(left, right=None):
    image, file, notes = Image.new("RGBA", (40, 20), left), io.BytesIO(), PngImagePlugin.PngInfo()
    image.paste(right or left, (20, 0, 40, 20))
    notes.add_text("comment", "the secret prompt")
    image.save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def hue(data):
    return "RGB"[int(np.argmax(np.asarray(Image.open(io.BytesIO(data))).mean(axis=(0, 1))))]


def tone(kind="WAV"):
    """Half a second of 440 Hz, at 24 kHz."""
    file = io.BytesIO()
    soundfile.write(file, np.sin(2 * np.pi * 440 * np.arange(12_000) / 24_000) / 2, 24_000, format=kind)
    return file.getvalue()


def pitch_and_length(wav):
    samples, rate = soundfile.read(io.BytesIO(wav))
    assert rate == audio.RATE
    return 2 * int(np.abs(np.fft.rfft(samples)).argmax()), len(samples) / rate


def spoken(transcript):
    said = {"data": base64.b64encode(tone()).decode(), "transcript": transcript}
    return 200, {"choices": [{"message": {"content": None, "audio": said}}]}


PICTURE = 200, {"data": [{"b64_json": base64.b64encode(png("green", (0, 0, 0, 0))).decode()}]}
PARK = Place(id="park", phrase="in a park")
PHOTO = p.DrawRequest(place=PARK, subject=CAT, seed=1)
WITH_PORTRAIT = PHOTO.model_copy(update={"subject_portrait": p.Media.of(png("red"))})
SCENE = p.Media.of(as_jpeg(Image.new("RGB", (320, 240), "green")))
EDIT = p.EditRequest(scene=SCENE, place=PARK, spot=Box(left=0.05, top=0.7, right=0.2, bottom=0.9), thing=KITE, seed=1)
SAY = p.SpeakRequest(text="Hello.", voice="nova", seed=1)
SPOT = p.SpotRequest(image=p.Media.of(png("red", "blue")), boxes=(LEFT, RIGHT), names=("a kite", "a cat"))
HEAR = p.HearRequest(audio=CLIP, sounds=SOUNDS)


def test_a_photo_is_a_jpeg_on_white_with_no_boxes_and_no_metadata():
    picture, seen, _ = call("draw", PHOTO, PICTURE, size="1536x1024")
    assert (seen.path, seen.body["size"]) == ("/v1/images/generations", "1536x1024")
    assert "in a park, with a cat" in seen.body["prompt"]
    image = Image.open(io.BytesIO(picture.jpeg))
    assert (image.format, image.getpixel((39, 10)), picture.subject, picture.edge) == ("JPEG", (255,) * 3, None, None)
    assert b"secret" not in picture.jpeg


def test_a_scenes_spot_suits_the_size_that_the_endpoint_chose():
    picture, _, _ = call("draw", PHOTO.model_copy(update={"space": p.Space(share=0.8)}), PICTURE)
    assert picture.spot.right - picture.spot.left == pytest.approx(16 / 40)


def test_a_scene_with_a_portrait_goes_to_edits():
    _, seen, prepared = call("draw", WITH_PORTRAIT, PICTURE, stream=False)
    assert (seen.path, [hue(file) for file in seen.body["image"]]) == ("/v1/images/edits", ["R"])
    assert "the reference for a cat" in seen.body["prompt"]
    assert (seen.body["model"], seen.body["stream"], prepared.card.note) == ("m", "false", None)


def test_going_without_portraits_is_on_the_card():
    _, seen, prepared = call("draw", WITH_PORTRAIT, PICTURE, references=False)
    assert (seen.path, set(seen.body)) == ("/v1/images/generations", {"model", "prompt", "size"})
    assert "reference" not in seen.body["prompt"]
    assert "without reference images" in prepared.card.note


def fills_the_mask(body):
    """Paint the first image blue where the mask is transparent, and return it larger."""
    if "mask" not in body:
        return refusal("image is required")
    image, mask = (Image.open(io.BytesIO(files[0])) for files in (body.get("image") or body["image[]"], body["mask"]))
    assert (image.format, mask.format, mask.size) == ("PNG", "PNG", image.size)
    painting = Image.composite(image, Image.new("RGB", image.size, "blue"), mask.getchannel("A")).resize((512, 512))
    return 200, {"data": [{"b64_json": base64.b64encode(as_jpeg(painting)).decode()}]}


@pytest.mark.parametrize(("references", "field", "hues"), [(True, "image[]", ["G", "R"]), (False, "image", ["G"])])
def test_an_edit_paints_the_spot_through_a_mask(references, field, hues):
    request = EDIT.model_copy(update={"portrait": p.Media.of(png("red"))})
    picture, seen, _ = call("draw", request, fills_the_mask, references=references)
    assert (seen.path, [hue(file) for file in seen.body[field]]) == ("/v1/images/edits", hues)
    assert picture.edge == EDIT.spot
    image = Image.open(io.BytesIO(picture.jpeg))
    assert (image.size, np.argmax(image.getpixel((40, 192))), np.argmax(image.getpixel((70, 192)))) == (
        (320, 240),
        2,
        1,
    )


def test_an_endpoint_that_cannot_edit_is_refused_before_it_draws():
    with endpoint(lambda body: refusal("Not Found", 404)) as server:
        with pytest.raises(UsageError, match=r"models.draw: .* does not serve m under /images/edits"):
            model(server.url, "draw")
        model(server.url, "answer")
    assert [(seen.path, seen.body) for seen in server.seen] == [("/v1/images/edits", {"model": "m"})]


def test_speech_is_resampled_even_from_a_streamed_file_of_unknown_length():
    streamed = tone()[:4] + b"\xff" * 4 + tone()[8:40] + b"\xff" * 4 + tone()[44:]
    clip, seen, prepared = call("speak", SAY, (200, streamed), voices={"nova": "female"})
    assert pitch_and_length(clip.wav) == (440, 0.5)
    assert seen.path == "/v1/audio/speech"
    assert seen.body == {"model": "m", "input": "Hello.", "voice": "nova", "response_format": "wav"}
    assert [(voice.id, voice.gender) for voice in prepared.voices] == [("nova", "female")]


def test_a_chat_model_can_read_aloud():
    clip, seen, prepared = call("speak", SAY, spoken("Hello."), speech="chat/completions")
    assert pitch_and_length(clip.wav) == (440, 0.5)
    assert (seen.body["audio"]["voice"], seen.body["messages"][-1]["content"]) == ("nova", "Hello.")
    assert {voice.gender for voice in prepared.voices} == {"female", "male"}
    with pytest.raises(p.ModelError, match="said more"):
        call("speak", SAY, spoken("Hello. How can I help you today?"), speech="chat/completions")


def test_any_clip_is_transcribed_as_wav():
    request = p.TranscribeRequest(audio=p.Media.of(tone("FLAC")), language="zh")
    transcript, seen, _ = call("transcribe", request, (200, {"text": " 你好 "}))
    assert (transcript.text, seen.path, seen.body["language"]) == ("你好", "/v1/audio/transcriptions", "zh")
    assert pitch_and_length(seen.body["file"][0]) == (440, 0.5)


def test_a_vector_has_length_one():
    reply, seen, _ = call("embed", p.EmbedRequest(text="hi"), (200, {"data": [{"embedding": [3, 4]}]}))
    assert (reply.vector, seen.path, seen.body["input"]) == ((0.6, 0.8), "/v1/embeddings", "hi")


@pytest.mark.parametrize(
    ("said", "name", "box"),
    [
        ("Option 2, part 1.", "a kite", LEFT),
        ("**option 1, part 2**", "a cat", RIGHT),
        ("None", None, None),
    ],
)
def test_a_thing_is_spotted_only_by_a_clear_verdict(said, name, box):
    assert call("spot", SPOT, completion(said))[0] == p.Pick(name=name, box=box)


def test_the_spotter_sees_each_box_and_no_more():
    blocks = call("spot", SPOT, completion("none"))[1].body["messages"][0]["content"]
    crops = [base64.b64decode(block["image_url"]["url"].split(",")[1]) for block in blocks if "image_url" in block]
    assert [hue(crop) for crop in crops] == ["R", "B"]
    assert all(Image.open(io.BytesIO(crop)).width < 20 for crop in crops)


@pytest.mark.parametrize(
    ("sounds", "said", "name"),
    [
        (SOUNDS, "Option 2.", "rain"),
        (SOUNDS, "1", "a drill"),
        ((), "A kettle.", "A kettle"),
        ((), "None.", None),
    ],
)
def test_a_sound_is_heard_only_by_a_clear_verdict(sounds, said, name):
    pick, seen, _ = call("hear", p.HearRequest(audio=CLIP, sounds=sounds), completion(said))
    assert pick.name == name
    assert base64.b64decode(seen.body["messages"][0]["content"][0]["input_audio"]["data"]) == CLIP.read()


@pytest.mark.parametrize(("role", "request_", "field"), [("spot", SPOT, "names"), ("hear", HEAR, "sounds")])
def test_the_callers_order_of_options_does_not_reach_the_verifier(role, request_, field):
    turned = request_.model_copy(update={field: getattr(request_, field)[::-1]})
    first, second = (call(role, one, completion("none"))[1].body for one in (request_, turned))
    assert first == second
    assert "Option 2" in json.dumps(first)


@pytest.mark.parametrize(
    ("role", "request_", "response", "says"),
    [
        ("draw", PHOTO, (200, {"data": [{"url": "a link"}]}), "response_format to b64_json"),
        ("draw", PHOTO, (200, {"data": [{"b64_json": "AAAA"}]}), "not a picture"),
        ("speak", SAY, (200, {"error": "no"}), "not audio"),
        ("speak", SAY, (200, tone()[:44]), "empty clip"),
        ("transcribe", p.TranscribeRequest(audio=CLIP), (200, {"text": None}), "not a transcript"),
        ("embed", p.EmbedRequest(text="hi"), (200, {"data": [{"embedding": [0, 0]}]}), "zero or not finite"),
        ("spot", SPOT, completion("option 1, part 1", "length"), "cut short"),
        ("hear", HEAR, completion(None), "empty"),
        *(
            ("spot", SPOT, completion(said), "cannot be read")
            for said in ("option 1", "option 0, part 1", "option 1, part 3", "Not option 1, part 1")
        ),
        *(("hear", HEAR, completion(said), "cannot be read") for said in ("option 3", "option 1 or option 2")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_reply_is_an_error(role, request_, response, says):
    with pytest.raises(p.ModelError, match=says):
        call(role, request_, response)


def chat(**more):
    return p.ChatRequest(turns=(p.Turn(role="user", text="hi"),), max_tokens=9, **more)


@pytest.mark.parametrize("required", [["a"], []])
def test_a_schema_is_sent_reduced_and_is_strict_where_it_can_be(required):
    closed = {"type": "object", "required": required, "additionalProperties": False}
    schema = closed | {"properties": {"a": {"type": "string", "minLength": 2}}}
    form = call("judge", chat(json_schema=schema), completion("{}"))[1].body["response_format"]
    sent = {"name": "reply", "schema": closed | {"properties": {"a": {"type": "string"}}}, "strict": bool(required)}
    assert form == {"type": "json_schema", "json_schema": sent}


def test_a_model_without_stop_strings_or_max_tokens_is_still_stopped_and_limited():
    options = {"stop": None, "limit": "max_completion_tokens"}
    reply, seen, _ = call("write", chat(stop=("\n",)), completion("\nOne.\nTw", "length"), **options)
    assert (reply.text, reply.cut, seen.body["max_completion_tokens"]) == ("One.", False, 9)
    assert not {"stop", "limit", "max_tokens"} & set(seen.body)
