"""Removing a reasoning model's thinking from its reply."""

import re

_TAG = r"(?:\w{1,12}[:_])?(?:think|thinking|thought|reasoning)(?::\w{1,20})?"  # also <seed:think>, <longcat_think>
_MARKS = (  # what begins the thinking, and what ends it
    (rf"<{_TAG}>", rf"</{_TAG}>"),
    ("◁think▷", "◁/think▷"),  # Kimi
    (r"\[think\]", r"\[/think\]"),  # Mistral
    (r"<\|channel\|>analysis", r"<\|channel\|>final<\|message\|>"),  # gpt-oss
)
_BEGINS = re.compile("|".join(begins for begins, _ in _MARKS), re.IGNORECASE)
_ENDS = re.compile("|".join(ends for _, ends in _MARKS), re.IGNORECASE)


def without_thinking(text: str) -> str:
    """Return what follows the thinking. It is empty if the thinking never ended."""
    answer = _ENDS.split(text)[-1]
    return "" if _BEGINS.search(answer) else answer.strip()
