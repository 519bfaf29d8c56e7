import pytest
from hypothesis import given
from hypothesis import strategies as st
from published import CLOSING, asking, voice

from cueforge.formats.cue_mem.texts import compose_question, parse_question, parse_voice

FOUR = ["w", "x", "y", "z"]


@pytest.mark.parametrize(
    ("text", "stem", "options", "ambiguous"),
    [
        (asking("One\ntwo", "w\nmore", "x", "y", "z\nend"), "One\ntwo", ["w\nmore", "x", "y", "z\nend"], False),
        (asking("Q", *FOUR).replace("\n", "\r\n"), "Q", FOUR, False),
        (asking("Q\nC. Lee asks", *FOUR), "Q\nC. Lee asks", FOUR, False),
        (asking("Q", "w", "x\nB.C. 300", "y", "z\nE. coli"), "Q", ["w", "x\nB.C. 300", "y", "z\nE. coli"], False),
        (asking("Q\nA. first\nB. second", *FOUR), "Q\nA. first\nB. second", FOUR, True),
        ("Q\nA) w\nB) x\nC) y\nD) z\nChoose among A/B/C/D.", "Q", FOUR, False),
        ("Q\nA. w\nB. x\nC. y\nD. an A/B/C test", "Q", ["w", "x", "y", "an A/B/C test"], False),
        (asking("Q", *FOUR).lower(), "q", FOUR, False),
        ("Q\n(a) w\n(b) x\n(c) y\n(d) z", "Q", FOUR, False),
        ("Q\na. 1\nb. 2\nc. 3\nA. w\nB. x", "Q\na. 1\nb. 2\nc. 3", ["w", "x"], False),
        (f"Q\n{CLOSING}", "Q", [], False),
    ],
)
def test_options_are_parsed_out_of_a_question(text, stem, options, ambiguous):
    parsed = parse_question(text)
    assert (parsed.stem, parsed.options, parsed.ambiguous) == (stem, options, ambiguous)


LINES = st.text("ab茶. \n", min_size=1).map(str.strip).filter(bool)


@given(LINES, st.lists(LINES, min_size=2, max_size=6))
def test_a_composed_question_parses_back(stem, options):
    assert parse_question(compose_question(stem, options))[:2] == (stem, options)


@pytest.mark.parametrize(
    ("caption", "speech", "sound"),
    [
        (voice("早\n安", "雨声"), "早\n安", "雨声"),
        (voice("早", "无明显背景音。"), "早", None),
        (voice("早", "雨声").replace("\n", " "), "早", "雨声"),
        ("**人声**:早\n**背景声:**雨声", "早", "雨声"),
        ("人声:早", "早", None),
        ("早", "早", None),
        ("", None, None),
    ],
)
def test_a_voice_caption_is_speech_and_sound(caption, speech, sound):
    assert parse_voice(caption) == (speech, sound)
