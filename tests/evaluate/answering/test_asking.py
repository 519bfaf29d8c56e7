import asyncio
from dataclasses import replace

import pytest
from fakes import fake_models
from handmade import handmade
from hypothesis import given
from hypothesis import strategies as st

from cueforge.evaluate.answering.asking import entries_within_budget, ranking, rotate_options
from cueforge.evaluate.answering.history import History
from cueforge.evaluate.answering.tracing import Tracer, names_of
from cueforge.evaluate.common.memory import Attachment, Context, Entry
from cueforge.evaluate.common.meter import metered, metering
from cueforge.evaluate.memories.fusion import FusionOptions, FusionRag
from cueforge.evaluate.perception.oracle import evidence_of
from cueforge.evaluate.perception.percepts import Percept
from cueforge.models import protocols as p
from cueforge.models.common.tokens import estimate
from cueforge.models.sounds.synth import LIBRARY
from cueforge.schemas import Option, Question, load_split
from cueforge.schemas.records.catalog import Sound, Value


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    return load_split(handmade(tmp_path_factory.mktemp("one"), users=1)).users[0]


@given(st.lists(st.integers(0, 9)), st.integers(1, 30), st.booleans())
def test_a_budget_keeps_the_longest_run_of_best_or_last_entries(lengths, budget, ranked):
    entries = [Entry("x" * length) for length in lengths]
    kept = entries_within_budget(budget, entries, ranked, len)
    assert kept == (entries[: len(kept)] if ranked else entries[len(entries) - len(kept) :])
    left = entries[len(kept) :] if ranked else entries[: len(entries) - len(kept)][::-1]
    assert sum(len(one.text) for one in kept) <= budget
    assert not left or sum(len(one.text) for one in (*kept, left[0])) > budget
    assert entries_within_budget(None, entries, ranked, len) == entries


def test_chinese_costs_tokens_though_it_has_no_spaces():
    assert (estimate("我每天骑自行车上班"), estimate("I cycle to work.")) == (9, 6)


def test_a_summary_and_a_repeat_take_a_place_and_earn_nothing():
    entries = [Entry("", rounds=rounds) for rounds in (("a",), (), ("a",), ("b", "a", "c"))]
    assert ranking(entries) == ("a", None, None, "b", "c")


def test_a_rotated_option_keeps_its_text_under_its_new_letter():
    question = Question(id="q", text="?", options=[Option(letter=one, text=one.lower()) for one in "ABC"])
    shown, letters = rotate_options(question, 1)
    assert [(one.letter, one.text) for one in shown.options] == [("A", "c"), ("B", "a"), ("C", "b")]
    assert letters == {"A": "B", "B": "C", "C": "A"}


def test_a_caption_stays_on_its_options_line(user):
    history = History(user, {"Q4:A": Percept(description="a cat\nB. a dog")}, "en")
    options = history.with_captions(user.questions()[4]).options
    assert [one.text for one in options[:2]] == [
        "a cat B. a dog",
        "a picture",
    ]


def test_media_take_their_captions_place_or_are_counted(user):
    percepts = {"S0:1:image": Percept(description="a lamp"), "S2:1:audio": Percept(speech="Hi.", description="rain")}
    history = History(user, percepts, "en")
    (photo,), _, (voice,), *_ = history.sessions
    assert "a lamp" in photo.text and "a lamp" not in photo.typed and "Hi." not in voice.typed
    pieces, unsent = history.with_media(photo, {"image"})
    assert (pieces[1:4], unsent) == ([" [photo: ", photo.media[0], "]"], {})
    pieces, unsent = history.with_media(voice, {"image"})
    assert ("".join(pieces), unsent) == (voice.text, {"audio": 1})
    assert "rain" not in "".join(one for one in history.with_media(voice, {"audio"})[0] if isinstance(one, str))
    assert history.with_media(replace(photo, text="a note"), {"image"}) == (["a note", photo.media[0]], {})


def test_a_cue_is_traced_to_where_it_was_lost(user):
    key = user.gold().keys[0]
    cue = user.gold().media[0].cues[0].description
    plain, sharp = ({"S0:1:image": Percept(description=text)} for text in ("a lamp", f"a lamp and two {cue[2:]}s"))
    (seen,), (other,), *_ = History(user, sharp, "en").sessions
    assert Tracer(user, plain, (), {}).stage(key, [], []) == "not_perceived"
    assert Tracer(user, plain, {"image"}, {}).stage(key, [other], other.media) == "not_retrieved"
    assert Tracer(user, plain, {"image"}, {}).stage(key, [seen], seen.media) == "shown"
    tracer = Tracer(user, sharp, (), {})
    assert tracer.stage(key, [other], []) == tracer.stage(key, [replace(seen, text="cut")], []) == "not_retrieved"
    assert tracer.stage(key, [seen], []) == tracer.stage(key, [Entry(f"They own {cue}.")], []) == "shown"
    assert tracer.stage(user.gold().keys[3], [seen], []) is None, "an explicit question has no cue"
    assert [one.kept()["image"].count for one in (Tracer(user, plain, (), {}), tracer)] == [0, 1]


def test_the_probes_own_name_for_a_sound_keeps_the_cue():
    sound = Sound(id="alarm-beep", name="an alarm beeping", local="闹钟声")
    assert LIBRARY["alarm-beep"][0] in names_of(Value(id="v", label="-", fact="-", words=["闹钟"], sound=sound))


def test_an_oracle_reads_rounds_or_their_sessions(finished):
    user = load_split(finished.out / "split").users[0]
    rounds, sessions = evidence_of(user, False), evidence_of(user, True)
    for question, evidence in rounds.items():
        assert sessions[question] == {
            one.id for session in user.sessions() if evidence & {r.id for r in session.rounds} for one in session.rounds
        }
    assert sessions != rounds


def test_concurrent_stages_are_charged_apart():
    async def embed(request):
        await asyncio.sleep(0)
        return p.Embedding(vector=(1,), seconds=0.5, prompt_tokens=len(request.text) or None)

    async def stage(*texts):
        with metering() as meter:
            await asyncio.gather(*(models.embed(p.EmbedRequest(text=text)) for text in texts))
        return meter.cost.model_dump(include={"calls", "uncounted", "prompt_tokens", "model_seconds"}).values()

    async def both():
        return await asyncio.gather(stage("a", "bc"), stage(""))

    models = metered(replace(fake_models(), embed=embed))
    assert [list(one) for one in asyncio.run(both())] == [[2, 0, 3, 1], [1, 1, 0, 0.5]]


@pytest.mark.parametrize(("apart", "order"), [(False, "abc"), (True, "cab")])
def test_options_rankings_are_fused_and_a_round_counts_once(apart, order):
    vectors = {"a": (1, 0.5, 0), "b": (0.5, 1, 0), "c": (0, 0, 1), "photo": (0.1, 0.1, 0)}
    vectors |= {"?\nx": (1, 0, 0), "?\ny": (1, 0.1, 0), "?\nz": (0, 1, 0)}

    async def encode(request):
        return p.Embedding(vector=vectors[request.text or "photo"])

    async def recalled():
        options, models = FusionOptions(apart=apart), replace(fake_models(), encode=encode)
        memory = FusionRag(Context("Kim", 1, models, options, index="multimodal", encodes=frozenset(["image"])))
        photo = (Attachment("image", "nowhere", "0"),)
        await memory.write([Entry(one, typed=one, media=photo * (one == "c")) for one in "cba"])
        options = [Option(letter=letter, text=text) for letter, text in zip("ABC", "xyz", strict=True)]
        try:
            return "".join(one.text for one in await memory.recall(Question(id="q", text="?", options=options)))
        finally:
            await memory.close()

    assert asyncio.run(recalled()) == order
