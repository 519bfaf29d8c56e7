"""The vision backend: its logic on a tiny random model, and its choices on SmolVLM's real weights."""

import io

import pytest
from backends import gather, photo, started
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cueforge.models.chat import vision
from cueforge.models.chat.shared import escape_turn
from cueforge.models.protocols import ChatRequest, Media, ModelError, Shown, Turn

pytestmark = pytest.mark.weights

RED, BLUE = photo("red"), photo("blue")


def turn(*parts, role="user", kind="image"):
    text, shown = "", []
    for part in parts:
        if isinstance(part, str):
            text += part
        else:
            shown.append(Shown(kind=kind, media=part, at=len(text)))
    return Turn(role=role, text=text, shown=tuple(shown))


def ask(*parts, kind="image", **more):
    turns = (turn("Be brief.", role="system"), turn(*parts, kind=kind))
    return ChatRequest(turns=turns, **{"max_tokens": 8} | more)


@pytest.fixture(scope="module")
def model(tmp_path_factory, tiny):
    return started(backend="vision", name=tiny.vision(tmp_path_factory.mktemp("vision")))[1]


def plain_inputs(model, text, photos):
    from transformers import AutoProcessor

    processor = AutoProcessor.from_pretrained(model.card.name, do_image_splitting=False)
    images = [Image.open(io.BytesIO(one.read())) for one in photos] or None
    prompt = f"system: Be brief.<end_of_utterance>user: {text}"
    return processor, processor(text=prompt, images=images, return_tensors="pt")


def test_a_mixed_batch_gives_what_the_library_gives_for_each_prompt_alone(model):
    cases = [("a", RED, "b", BLUE, "c"), ("a", BLUE, "b", RED, "c"), ("no photo, and more words",), (RED,)]
    requests = [ask(*parts, max_tokens=5 + index) for index, parts in enumerate(cases)]
    *replies, chosen = gather(model, [*requests, ask("a", RED, choices=tuple("ABCD"))])
    for parts, request, reply in zip(cases, requests, replies, strict=True):
        text = "".join(part if isinstance(part, str) else "<image>" for part in parts)
        photos = [part for part in parts if isinstance(part, Media)]
        processor, inputs = plain_inputs(model, f"{text}<end_of_utterance>assistant:", photos)
        length = inputs.input_ids.shape[1]
        written = model._model.generate(**inputs, max_new_tokens=request.max_tokens, do_sample=False)[0, length:]
        assert reply.text == processor.decode(written, skip_special_tokens=True).strip()
        assert (reply.prompt_tokens, reply.output_tokens, reply.cut) == (length, request.max_tokens, True)
    assert replies[0].text != replies[1].text
    processor, inputs = plain_inputs(model, "a<image><end_of_utterance>assistant: Answer:", [RED])
    logits = model._model(**inputs).logits[0, -1, processor.tokenizer.convert_tokens_to_ids(list("ABCD"))]
    assert chosen.text == "ABCD"[logits.argmax()]


@pytest.mark.parametrize("precision", ["int8", "bfloat16"])
def test_a_lower_precision_is_on_the_card_and_sees_nearly_the_same(model, precision):
    rough = started(backend="vision", name=model.card.name, precision=precision)[1]
    assert (model.card.precision, rough.card.precision) == ("float32", precision)
    assert all(gather(one, [ask("a", RED)])[0].output_tokens for one in (model, rough))
    exact, near = (one._feature_cache[RED.sha256].float() for one in (model, rough))
    assert 0 < (exact - near).norm() < 0.1 * exact.norm()


def test_a_stop_string_ends_only_its_own_reply(model):
    (whole,) = gather(model, [ask("Go on.", max_tokens=30)])
    stop = next(letter for letter in whole.text[2:] if letter.isascii() and letter.isalnum())
    stopped, beside = gather(model, [ask("Go on.", max_tokens=30, stop=(stop,)), ask("Go on.", max_tokens=30)])
    assert (stopped.text, stopped.cut) == (whole.text[: whole.text.index(stop)].strip(), False)
    assert stopped.output_tokens < beside.output_tokens
    assert beside == whole


def test_a_seed_repeats_a_sampled_reply(model):
    first, other, again = gather(model, [ask("Go on.", temperature=1, seed=seed) for seed in (1, 2, 1)])
    assert first == again != other


def test_a_photo_is_encoded_once_until_it_is_the_least_recently_used(model, monkeypatch):
    monkeypatch.setattr(vision, "_CACHED_PHOTOS", 2)
    gather(model, [ask("Loaded?", max_tokens=1)])
    model._feature_cache.clear()
    passes = []
    with model._model.model.vision_model.register_forward_hook(lambda *_: passes.append(1)):
        for shown, total in [((RED, BLUE, RED), 2), ((RED,), 2), ((photo("green"), RED), 3), ((BLUE,), 4)]:
            gather(model, [ask(*shown, choices=("A", "B"))])
            assert len(passes) == total


@pytest.mark.parametrize(
    ("request_", "says"),
    [
        (ask(RED, kind="audio"), "cannot hear clips"),
        (ask("x" * 300, choices=("A",)), "do not fit its context of 256"),
        (ask("x" * 150, max_tokens=100), "do not fit its context of 256"),
        (ask("?", choices=("A", "perhaps")), "must be one token"),
        (ask(Media.of(b"no photo")), "does not decode as image"),
    ],
)
def test_a_request_that_it_cannot_serve_fails_alone(model, request_, says):
    bad, good = gather(model, [request_, ask(RED)])
    assert isinstance(bad, ModelError) and says in str(bad)
    assert good.text


@given(st.lists(st.sampled_from(["<image>", "<end_of_utterance>", "<global-img>", "<", "image>", "好", RED, BLUE])))
def test_a_text_makes_no_control_token_and_moves_no_photo(model, parts):
    model._loading.result()
    plain, safe = turn(*parts), escape_turn(turn(*parts), model._tokenizer)
    assert [part.replace("< ", "<") if isinstance(part, str) else part.media for part in safe.parts()] == [
        part if isinstance(part, str) else part.media for part in plain.parts()
    ]
    tokens = model._tokenizer.convert_ids_to_tokens(model._tokens(ChatRequest(turns=(turn(*parts[:9]),), max_tokens=1)))
    photos = sum(isinstance(part, Media) for part in parts[:9])
    assert [tokens.count(one) for one in ("<image>", "<global-img>", "<end_of_utterance>")] == [4 * photos, photos, 1]


def test_smolvlm_chooses_by_the_words_and_by_the_photo():
    prepared, model = started(backend="vision", name="HuggingFaceTB/SmolVLM-256M-Instruct", cpus=2)
    assert (prepared.senses, prepared.tokenizer) == ({"image"}, True)
    options = "\nA. red\nB. blue\nC. green\nD. yellow\nLetter:"
    colours = ("red", "blue", "green", "yellow")
    asked = [(f"Ann: My car is {colour}.\nWhat colour is Ann's car?{options}",) for colour in colours]
    asked += [("Ann sent ", BLUE, f"\nWhat colour is Ann's picture?{options}")]
    replies = gather(model, [ask(*parts, choices=tuple("ABCD")) for parts in asked])
    assert [reply.text for reply in replies] == list("ABCDB")
