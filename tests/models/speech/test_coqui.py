"""Splitting a text for Coqui. The backend itself is tested in tests/extras."""

from hypothesis import given
from hypothesis import strategies as st

from cueforge.models.speech.coqui import split_text


@given(st.text("ab .,!\n好\u3002\uff0c", max_size=80), st.integers(1, 30))
def test_a_text_is_split_with_nothing_lost(text, longest):
    parts = split_text(text, longest)
    assert "".join(parts) == text
    assert max(map(len, parts)) <= longest


def test_a_text_is_split_at_the_largest_break_that_will_do():
    assert split_text("It is 3.5 m. Yes, it is so.", 19) == ["It is 3.5 m. ", "Yes, it is so."]
    assert split_text("你好\u3002今天很好\uff0c谢谢", 5) == ["你好\u3002", "今天很好\uff0c", "谢谢"]
