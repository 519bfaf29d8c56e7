# ruff: noqa: RUF001
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cueforge.evaluate.common import reading


@pytest.mark.parametrize(
    ("reply", "rating"),
    [
        ("7", 7),
        ("7.", 7),
        ("**Rating:** 3/9\n\nIt happened in 2021.", 3),
        ("\n4", 4),
        ("On a scale of 1 to 9, I'd say 6", 6),
        ("评分：8分", 8),
        *[(reply, None) for reply in ("3 or 4", "0", "12", "6.5", "high", "")],
    ],
)
def test_ratings(reply, rating):
    assert reading.rating(reply) == rating


@pytest.mark.parametrize(
    ("verdict", "replies"),
    [
        (True, ["Yes", "**yes**, both are about Pip", "Answer: Yes.", "是的"]),
        (False, ["No.", "no", "不是", "答案：否"]),
        (None, ["Nothing is clear", "Yesterday", "是否相关不好说", "Maybe", ""]),
    ],
)
def test_verdicts(verdict, replies):
    assert [reading.verdict(reply) for reply in replies] == [verdict] * len(replies)


def test_a_list_loses_its_numbers_headings_and_repeats():
    reply = "Here they are:\n\n1. **One**\n2) Two\n- Insight: Three\n（4）四\n5、五\n* Two\n1.5 litres\n---"
    assert reading.items(reply) == ["One", "Two", "Three", "四", "五", "1.5 litres"]


@pytest.mark.parametrize(
    "reply",
    [
        "Keywords: gate, dog\nContext: At 9:30.",
        "Sure!\n1. **Keywords:** gate; dog.\n2. **CONTEXT**: At 9:30.\nHope that helps.",
        "Keywords: gate, dog. Context: At 9:30. Tags: home.",
        "关键词：gate、dog\n概要：At 9:30.",
        "### Keywords:\n- gate\n- dog\n\n### Context:\nAt 9:30.",
        '```json\n{\n  "keywords": ["gate", "dog"],\n  "context": "At 9:30."\n}\n```',
        'keywords("gate, dog")\ncontext("At 9:30.")',
    ],
)
def test_fields_as_models_write_them(reply):
    (first, keywords), context = reading.labelled(reply, ("keywords", "context"))
    assert (first, reading.phrases(keywords), context) == ("keywords", ("gate", "dog"), ("context", "At 9:30."))


def test_declining_is_told_from_a_sentence_that_starts_alike():
    assert all(map(reading.declines, ["None.", "**Done**", "（无）", "unchanged\nIt adds nothing."]))
    assert not any(map(reading.declines, ["None of her friends row.", "无糖咖啡", ""]))


@given(st.lists(st.sampled_from([*'1.:：()"{},*-\n 无', "tags", "Lesson", "<think>", "</think>", "none"])).map("".join))
def test_no_reply_gives_an_empty_item_or_value(reply):
    assert all(reading.items(reply))
    assert all(value for _, value in reading.labelled(reply, ("tags",)))
    assert reading.rating(reply) in (None, *range(1, 10))
