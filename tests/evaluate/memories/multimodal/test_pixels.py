import asyncio
from dataclasses import replace

import pytest
from scripted import Rig, question, rounds

from cueforge.evaluate.common.memory import Attachment, Entry

pytestmark = pytest.mark.usefixtures("server")


def photo(shows):
    return Attachment("image", f"{shows}.jpg", "0", "CAPTION")


def written(name, *history, replies=None, context=(), **options):
    """Each round is its words, and after a bar what its photo shows."""
    rig = Rig(name, replies, **options)
    rig.memory.context = replace(rig.memory.context, **dict(context))
    parts = [one.partition("|") for one in history]
    entries = [
        Entry(f"{words} {shows}", None, (number,), (photo(shows),) * bool(shows), words)
        for number, (words, _, shows) in enumerate(parts)
    ]
    asyncio.run(rig.memory.write(entries))
    return rig


def test_full_mm_skips_a_photo_that_does_not_fit_and_stops_at_words_that_do_not():
    history = "old", "much too long to fit here", "two words", "look|kite", "see|boat"
    rig = written("full-mm", *history, window=15, photo_tokens=10)
    assert rounds(rig.recall("?")) == [2, 4]
    assert rig.events == {"rounds outside the window, over all questions": 3}
    assert rounds(written("full-mm", *history, photos=1).recall("?")) == [0, 1, 2, 4]


def test_murag_finds_what_only_a_photo_shows_by_words_or_by_the_questions_picture():
    rig = written("murag", "look|boat", "look|kite", "hello", context={"_pictures": {"p": photo("kite")}})
    assert rounds(rig.recall("kite"))[0] == 1
    pictured = question("look").model_copy(update={"media": ("p",)})
    assert [rounds(asyncio.run(rig.memory.recall(one)))[0] for one in (question("look"), pictured)] == [0, 1]


def test_a_photo_that_the_encoder_cannot_take_goes_as_its_caption_and_is_counted():
    rig = written("murag", "look|boat", "look|kite", context={"encodes": frozenset()})
    assert rounds(rig.recall("kite"))[0] == 1
    assert rig.events == {"media indexed as words, which the encoder cannot take": 2}


@pytest.mark.parametrize(
    ("route", "k", "found"),
    [("1", 1, []), ("2", 1, [0, 1, 2]), ("3", 1, [2, 1]), ("3", 3, [0, 2, 1]), ("7", 1, [0, 1, 2])],
)
def test_universal_rag_searches_where_it_is_sent_and_fills_up_with_words(route, k, found):
    rig = written("universal-rag", "kite", "look|boat", "look|kite", replies={"route": route}, k=k)
    assert rounds(rig.recall("kite")) == found
    assert rig.events["routes unreadable"] == (route == "7")


def test_ngm_walks_two_edges_forward_and_keeps_what_is_near_enough():
    history = "kite plum", "kite", "anvil", "kite pear", "kite lime"
    options = {"seeds": 1, "similarity": 1, "degree_weight": 0}
    assert rounds(written("ngm", *history, **options).recall("kite")) == [1, 3]
    assert rounds(written("ngm", *history, **options | {"similarity": 0.6}).recall("kite")) == [1, 3, 4]


def test_ngm_prefers_a_round_with_more_edges():
    history = "kite", "kite pear", "anvil"
    assert rounds(written("ngm", *history, seeds=2, degree_weight=0).recall("kite")) == [0, 1]
    assert rounds(written("ngm", *history, seeds=2, degree_weight=9).recall("kite")) == [1, 0]


def test_augustus_finds_by_tag_what_no_vector_would():
    def tags(asked):
        return "Tags: Wind" if "kite" in asked or "sail" in asked else "Tags: metal"

    rig = written("augustus", "sail", "anvil", "kite", "nail", replies={"tags": tags}, seeds=1)
    assert rounds(rig.recall("kite")) == [2, 0]
    assert rig.events["edges"] == 3 + 2
