import pytest
from hypothesis import given
from hypothesis import strategies as st

from cueforge.evaluate.replies import read_choice
from cueforge.schemas import Option

OPTIONS = [
    Option(letter=letter, text=text)
    for letter, text in zip("ABCD", ["a cat", "a dog", "tea", "vitamin C"], strict=True)
]


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("C", "C"),
        (" b. ", "B"),
        ("(D)", "D"),
        ("**B**", "B"),
        ("Answer: C", "C"),
        ("The answer is (A).", "A"),
        ("B. a dog", "B"),
        ("D) vitamin C", "D"),
        ("A dog", "B"),
        ("B\nA dog is in two photos.", "B"),
        ("A photo shows it, so the answer is B.", "B"),
        ("The answer is A. No, wait: the answer is C", "C"),
        ("<think>A, maybe. Answer: A</think>\nD", "D"),
        ("<think>Answer: A", None),
        ("Option B", "B"),
        ("B (a dog)", "B"),
        ("The correct option is B.", "B"),
        (r"$\boxed{B}$", "B"),
        ("The answer is B. A wrong answer would be C.", None),
        ("B\n\nAnother possible answer is C.", None),
        ("Answer: B. A tempting choice is A.", None),
        ("I cannot tell whether the answer is B.", None),
        ("A. a dog, as the photos show", None),
        ("A. a cat is not mentioned.", None),
        ("", None),
        ("E", None),
        ("AB", None),
        ("Answer: A or B", None),
        ("A, B", None),
        ("A. a dog", None),
        ("A. No, on second thoughts B", None),
        ("The answer is a mystery.", None),
        ("Answer: A photo would help.", None),
        ("Based on the history, nobody can tell.", None),
        ("A connection error occurred", None),
    ],
)
def test_a_reply_is_read_rightly_or_not_at_all(reply, choice):
    assert read_choice(reply, OPTIONS) == choice


def test_a_cut_reply_counts_only_if_it_led_with_its_choice():
    assert read_choice("If the answer is B, then the", OPTIONS, cut=True) is None
    for reply in ("B", "B. The photos show", "Answer: B\n\nThe photos show a", "Letter: B\nBecause the"):
        assert read_choice(reply, OPTIONS, cut=True) == "B"


@given(st.text("ABCDEabc .:()*\n<>/think"))
def test_any_text_gives_an_offered_letter_that_it_holds_or_none(reply):
    choice = read_choice(reply, OPTIONS)
    assert choice is None or (choice in "ABCD" and choice in reply.upper())
