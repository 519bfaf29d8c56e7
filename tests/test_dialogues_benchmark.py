"""The measures and the blind mix of benchmarks/dialogues.py."""

import os
import runpy
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from handmade import handmade
from running import ROOT, read

from cueforge.schemas.errors import UsageError

dialogues = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "dialogues.py")))
Chat, Turn = dialogues.Chat, dialogues.Turn


def chat(*turns, session="S"):
    return Chat("u", session, list(turns), {"Dana Reed": "user"})


def test_the_measures_of_a_small_history():
    first = chat(
        Turn("user", "Like this photo?", 1),
        Turn("assistant", "I do."),
        Turn("user", "Look.", 1),
        Turn("assistant", "What a sharp picture!"),
        Turn("user", "", 1),
    )
    measured = dialogues.measure([first, chat(Turn("user", "An image problem, that"), Turn("user", "Is it so bad?"))])
    assert measured == pytest.approx(
        {
            "sessions": 2,
            "user_words": 3,
            "user_words_sd": 1.5**0.5,
            "assistant_words": 3,
            "assistant_words_sd": 1,
            "rounds": 2.5,
            "least_rounds": 2,
            "most_rounds": 3,
            "questions": 0.5,
            "photos_spoken_of": 2 / 3,
            "photos_spoken_of_by_sender": 1 / 3,
            "distinct_bigrams": None,
        }
    )
    assert "| 2.5 (2 to 3) |" in dialogues.table({"small": measured})
    assert dialogues.table({"small": measured}).endswith("among 700 | - |")


def test_bigrams_are_distinct_unless_turns_repeat():
    assert dialogues.distinct_bigrams([f"one {n} two" for n in range(500)]) == 1
    assert dialogues.distinct_bigrams(["I'm here now", "i\u2019m HERE now!"] * 500) == pytest.approx(2 / 700)


def test_twins_are_skipped_and_speech_counts(tmp_path):
    chats = dialogues.read_chats(handmade(tmp_path, users=1))
    assert [one.user for one in chats] == ["u0"] * 6
    assert [one.turns[0] for one in chats[1:3]] == [("user", "Day 1 for 0.", 1), ("user", "Spoken by number 0.", 0)]


def test_a_session_in_the_mix_shows_no_name():
    session = chat(Turn("user", "It\u2019s Dana Reed.", 1), Turn("assistant", "Hi Dana!\n\nIs that Danang?"))
    assert dialogues.anonymous(session) == "User: [photo] It's Sam.\n\nAssistant: Hi Sam! Is that Danang?\n"


def test_a_mix_is_shuffled_seeded_and_true_to_its_key(tmp_path):
    sources = {name: [chat(Turn("user", f"{name} {n}"), session=str(n)) for n in range(30)] for name in "ab"}
    for folder, seed in ("first", 1), ("again", 1), ("other", 2):
        dialogues.mix(sources, tmp_path / folder, seed)
    key = read(tmp_path / "first/key.json")
    assert key == read(tmp_path / "again/key.json") != read(tmp_path / "other/key.json")
    order = [entry["source"] for entry in key.values()]
    assert Counter(order) == {"a": 20, "b": 20} and order != sorted(order)
    written = {file.name: file.read_text() for file in (tmp_path / "first/sessions").iterdir()}
    assert written == {name: f"User: {entry['source']} {entry['session']}\n" for name, entry in key.items()}
    with pytest.raises(UsageError, match="not an empty folder"):
        dialogues.mix(sources, tmp_path / "first", 1)
    with pytest.raises(UsageError, match="b has 5 sessions"):
        dialogues.mix(sources | {"b": sources["b"][:5]}, tmp_path / "few", 1)
    assert not (tmp_path / "few").exists()


def test_the_second_of_two_people_counts_as_the_assistant():
    if not (shared := os.environ.get("CUEFORGE_SHARED")):
        pytest.skip("CUEFORGE_SHARED is not set")
    measured = dialogues.measure(dialogues.read_chats(Path(shared, "data/locomo/locomo5.json")))
    assert [round(measured[name]) for name in ("sessions", "rounds", "assistant_words")] == [128, 11, 23]
