"""Parsing and composing the layout's packed strings: a question with options, a voice caption, a round's messages."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from cueforge.schemas.records.history import Message

_CLOSING = re.compile(
    r"\s*请在\s*((?i:A(?:/[A-Z])+))\s*中选择[^\n]*\Z|\n(?![A-Za-z]\. )[^\n]*?(A/B/C(?:/[A-Z])*)[^\n]*\Z"
)
# Option labels: first the published form, then hand-typed forms.
_LABELS = (re.compile(r"^([A-Z])\. ", re.M), re.compile(r"^[^\S\n]*([A-Z])[.:)\uff0e\uff1a\uff09、]", re.M))
# Lower-case letters may also label a list in the stem, so they count only if capitals give no options.
_LOOSE_LABELS = re.compile(r"^[^\S\n]*[(\uff08]?([A-Za-z])[.:)\uff0e\uff1a\uff09、]", re.M)
_SPEECH, _SOUND, _COLON = "人声", "背景音", "\uff1a"
_PARTS = re.compile(rf"(^[^\S\n]*\**{_SPEECH}|\**背景[音声])\**[:{_COLON}]\**", re.M)
_SILENCE = ("无明显背景音", "无明显背景声", "无")


class ParsedQuestion(NamedTuple):
    stem: str
    options: list[str]
    letters: str
    """The option letters that the question's closing line lists, if it has such a line."""
    ambiguous: bool = False


def _chain(labels: Iterable[re.Match[str]], letters: Iterable[str]) -> list[re.Match[str]]:
    """Return the first label of each letter in order, stopping at the first letter that has no label."""
    rest = iter(labels)
    found = (next((label for label in rest if label[1].upper() == letter), None) for letter in letters)
    return [label for label in found if label]


def parse_question(question: str) -> ParsedQuestion:
    """Split a question into its stem and options. If several lines have one letter, the last starts the option."""
    text, letters = question.replace("\r\n", "\n").strip(), ""
    if closing := _CLOSING.search(text):
        text, letters = text[: closing.start()], (closing[1] or closing[2]).replace("/", "").upper()
    found = [list(pattern.finditer(text)) for pattern in _LABELS]
    labels = max(found, key=lambda some: len(_chain(some, letters or ascii_uppercase)))
    if len(_chain(labels, letters or ascii_uppercase)) < max(2, len(letters)):
        labels = list(_LOOSE_LABELS.finditer(text))
    first = _chain(labels, letters or ascii_uppercase)
    if len(first) < max(2, len(letters)):
        return ParsedQuestion(text.strip(), [], letters)
    last = _chain(labels[::-1], [label[1].upper() for label in first[::-1]])[::-1]
    ends = [*(label.start() for label in last[1:]), len(text)]
    options = [text[label.end() : end].strip() for label, end in zip(last, ends, strict=True)]
    return ParsedQuestion(text[: last[0].start()].strip(), options, letters, first != last)


def compose_question(stem: str, options: Sequence[str | None]) -> str:
    """Join a stem and its options into one string.

    The closing line is a constant of the layout, so it is Chinese in every language.
    """
    letters = ascii_uppercase[: len(options)]
    lines = [f"{letter}. {option}" for letter, option in zip(letters, options, strict=True) if option]
    return "\n".join([stem, *lines, f"请在 {'/'.join(letters)} 中选择最符合的选项。"]) if options else stem


def parse_voice(caption: str, *, spoken: bool = True) -> tuple[str | None, str | None]:
    """Split a voice caption into the speech and the background sound.

    Unlabelled text counts as speech if `spoken` is true, as for a voice message, and otherwise as sound.
    """
    unlabelled, *labelled = _PARTS.split(caption)
    parts = {_SPEECH: "", _SOUND: ""} | {_SPEECH if spoken else _SOUND: unlabelled}
    for label, text in zip(labelled[::2], labelled[1::2], strict=True):
        parts[_SPEECH if _SPEECH in label else _SOUND] += text
    speech, sound = parts[_SPEECH].strip(), parts[_SOUND].strip()
    return speech or None, None if sound.rstrip("。.") in ("", *_SILENCE) else sound


def compose_voice(speech: str | None, sound: str | None) -> str:
    return "\n".join(f"{label}{_COLON}{text}" for label, text in ((_SPEECH, speech), (_SOUND, sound)) if text)


def two_messages(user: str, assistant: str, media: Sequence[str]) -> tuple[Message, ...]:
    """Return a round's user message, with the media, and its assistant message. An empty message is left out."""
    said = (
        Message(role="user", text=user or None, media=tuple(media)),
        Message(role="assistant", text=assistant or None),
    )
    return tuple(message for message in said if message.text or message.media)


def two_texts(messages: Sequence[Message]) -> tuple[str, str]:
    """Return the user's text and the assistant's text of a round, each joined into one string."""

    def said(role: str) -> str:
        own = [message for message in messages if message.role == role and message.text]
        return "\n".join(": ".join(filter(None, (message.speaker, message.text))) for message in own)

    return said("user"), said("assistant")
