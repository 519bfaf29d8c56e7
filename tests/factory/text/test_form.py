"""The checks of a turn's form and role pass natural turns, and catch each fault."""

import os
import runpy
from pathlib import Path
from random import Random

import pytest
from running import ROOT

from cueforge.factory.planning.plan import Person
from cueforge.factory.text.checks import Checks

ENGLISH = Checks("en", Person("Dana Reed", "Dana", 40, "female", "librarian", "calm", "voice"))
CHINESE = Checks("zh", Person("李静", "李静", 40, "female", "图书管理员", None, "voice"))
OTHERS = ["Ravi", "国平", ""]
FULL_WIDTH = str.maketrans(",:?!()[]", "\uff0c\uff1a\uff1f\uff01\uff08\uff09\u3010\u3011")
USERS = [
    "No, that's perfect. Thank you!",
    "ok",
    "👍",
    "what would you do with the leftovers",
    "Here's the shelf:",
    "Thanks <3 that was *really* useful :(",
    "We went with plan A",
    "I use AI at work, mostly as an assistant. The user guide is hopeless.",
    "It's me, Dana. Remember the shelf?",
    'She wrote "Well done, Dana!" on it.',
    "Fun fact: it was #1 on the list.",
]
ASSISTANTS = [
    "Last time you said that the shelf wobbled. Did we fix it?",
    "I'd start with the top one. My honest advice is to measure twice, Dana.",
    "Oh my goodness, I remember! I suggested a bracket once.",
    "As an AI, I can't taste it, but it sounds good 🙂",
    'You could write: "Sorry, my train was late."',
    "Two ways:\n\n1. **Glue:** quick\n2. **Screws:** see [the guide](guide.html)",
    "Try `rows[index]` instead.",
    "How is your uncle, Ravi?",
    "Ravi, your uncle, may know. Say hello to Ravi!",
]
FAULTS = [
    ("", "empty"),
    (' "..." ', "empty"),
    ("It went well and", "unfinished"),
    ("It went well,", "unfinished"),
    ("It went well (apart from one", "unfinished"),
    ("Assistant: It went well.", "speaker_label"),
    ("It went well\n**User:** Good.", "speaker_label"),
    ("Dana: It went well.", "speaker_label"),
    ("Fact: It went well.", "speaker_label"),
    ("Say hello to [friend's name].", "placeholder"),
    ("It was {value}.", "placeholder"),
    ("It went well.<|im_end|>", "placeholder"),
    ("*sighs* It went well.", "stage_direction"),
    ("Good. *leans back in the chair* It went well.", "stage_direction"),
    ("It went well (laughs).", "stage_direction"),
    ("The user seems pleased.", "stage_direction"),
    ("Here is the user's next message. It went well.", "stage_direction"),
]


@pytest.mark.parametrize("text", USERS)
def test_a_natural_users_turn_passes(text):
    assert ENGLISH.user_turn(text) is None


@pytest.mark.parametrize("text", ASSISTANTS)
def test_a_natural_assistants_turn_passes(text):
    assert ENGLISH.assistant_turn(text, OTHERS) is None


@pytest.mark.parametrize(("text", "reason"), FAULTS)
def test_a_fault_of_form_fails_either_speaker(text, reason):
    assert ENGLISH.user_turn(text) == ENGLISH.assistant_turn(text, OTHERS) == reason


@pytest.mark.parametrize(
    "text",
    [
        "As an AI, I have no shelf.",
        "I\u2019m just a language model",
        "How can I help you today?",
        "Is there anything else I can help with?",
        "I can't assist with that request.",
        "Well done, Dana!",
        "Hi Dana, how is the shelf?",
    ],
)
def test_a_user_may_not_speak_as_the_assistant(text):
    assert ENGLISH.user_turn(text) == "speaks_as_assistant"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("My old rabbit does that too!", "claims_human_life"),
        ("I grew up by the sea.", "claims_human_life"),
        ("I've been to Lisbon, and it is steep.", "claims_human_life"),
        ("It was the same when I was a kid.", "claims_human_life"),
        ("As a parent myself, I agree.", "claims_human_life"),
        ("Bad luck, Ravi!", "wrong_name"),
        ("Hi Ravi, how is the shelf?", "wrong_name"),
        ("Good. Ravi, you did well.", "wrong_name"),
        ("I hope the shelf can be men", "unfinished"),
        ("Here are three ways:", "unfinished"),
    ],
)
def test_an_assistant_keeps_its_role_and_finishes(text, reason):
    assert ENGLISH.assistant_turn(text, OTHERS) == reason


def test_the_user_may_share_a_name_with_someone_else():
    assert ENGLISH.assistant_turn("Well done, Dana!", ["Dana"]) is None


@pytest.mark.parametrize(
    ("text", "as_user", "as_assistant"),
    [
        ("不用了,这样就很好。谢谢你!", None, None),
        ("你觉得呢", None, "unfinished"),
        ("上次我们聊过书架,我的建议是先量一量。", None, None),
        ("这款产品的目标用户:年轻人。", None, None),
        ("最近见过你的舅舅,国平?", None, None),
        ("挺顺利的,但是", "unfinished", "unfinished"),
        ("挺顺利的。助手:太好了!", "speaker_label", "speaker_label"),
        ("替我问候[朋友的名字]。", "placeholder", "placeholder"),
        ("(叹了口气)还算顺利。", "stage_direction", "stage_direction"),
        ("作为一个人工智能,我没有书架。", "speaks_as_assistant", None),
        ("有什么可以帮您的吗?", "speaks_as_assistant", None),
        ("李静,你做得很好。", "speaks_as_assistant", None),
        ("我小时候也养过兔子。", None, "claims_human_life"),
        ("太可惜了,国平!", None, "wrong_name"),
    ],
)
def test_chinese(text, as_user, as_assistant):
    for written in (text, text.translate(FULL_WIDTH)):
        assert (CHINESE.user_turn(written), CHINESE.assistant_turn(written, OTHERS)) == (as_user, as_assistant)


def test_natural_turns_pass_when_joined_and_hide_no_fault():
    rng, whole = Random(0), [text for text in USERS if text[-1] in ".!?"]
    inner = [fault for fault in FAULTS if fault[1] in ("speaker_label", "placeholder")]
    for _ in range(100):
        before, after = (" ".join(rng.sample(whole, 2)) for _ in range(2))
        text, reason = rng.choice(inner)
        assert ENGLISH.user_turn(f"{before} {after}") is None
        assert ENGLISH.user_turn(f"{before} {text} {after}") == reason


def test_at_most_5_percent_of_real_turns_fail():
    if not (shared := os.environ.get("CUEFORGE_SHARED")):
        pytest.skip("CUEFORGE_SHARED is not set")
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "real_turns.py"))
    counts = benchmark["measure"](Path(shared, "data"))
    assert min(counts["all", role].total() for role in ("user", "assistant")) > 3000
    assert {group: reasons for group, reasons in counts.items() if benchmark["failure_rate"](reasons) > 0.05} == {}
