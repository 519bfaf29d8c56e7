"""Parsing a model's replies to a memory. A reply is treated only as data, and an unclear reply gives None."""

import re
from collections.abc import Collection

_MARKUP = re.compile(r"```\w*|[*`]|__")
_BULLET = re.compile(r"\A(?:[-+•#>]+\s*|[(\uff08]?\d{1,2}(?:[.)\uff09](?!\d)|、)\s*)+")
_COLONS = (":", "\uff1a")
_QUOTES = "\"'“”「」"
# `name: value`, `"name": value` or `name(value)`.
_LABELLED = re.compile(r"\{?\s*\"?(\w+)\"?\s*(?:[:\uff1a](.*)|\((.*)\)[.;]?)")
_NEXT_FIELD = re.compile(r"(?i)(?<=[.?。\uff1f]) *(?=(?:answer|keywords|tags|context|答案|关键词|标签|概要)[:\uff1a])")
_TITLE = re.compile(
    r"(?i)\A(?:new |updated |新)?(?:insight|lesson|summary|profile|answer|归纳|经验|摘要|画像|答案)\s*[:\uff1a]\s*"
)
_NOTHING = re.compile(r"(?i)\W*(?:none|nothing|n/a|done|unchanged|no changes?|无|没有|不变|完成)\W*")
_SCALE = re.compile(r"(?i)1\s*(?:to|-|\u2013|~|到|至)\s*(?:9|10)|(?:/|out of|满分)\s*(?:9|10)")
_VERDICT = re.compile(
    r"(?i)\W*(?:(?:answer|related|答案|回答)\W+)?(?:(yes\b|是(?!否)|有关|相关)|no\b|否|不是|不相关|无关)"
)
_CHINESE_LABELS = {"问题": "question", "答案": "answer", "关键词": "keywords", "标签": "tags", "概要": "context"}


def visible(reply: str) -> str:
    """Return the reply without markup."""
    return _MARKUP.sub("", reply).strip()


def _lines(reply: str) -> list[str]:
    lines = (_BULLET.sub("", line.strip()) for line in visible(reply).splitlines())
    return [line for line in lines if re.search(r"\w", line)]


def _unquoted(value: str) -> str:
    value = value.strip().rstrip(",}").strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES else value


def declines(reply: str) -> bool:
    """Return whether the reply's first line says that there is nothing to write, such as "none"."""
    return any(_NOTHING.fullmatch(line) for line in _lines(reply)[:1])


def items(reply: str) -> list[str]:
    """Return the distinct lines of a list, without bullets or headings."""
    lines = (line for line in _lines(reply) if not line.endswith(_COLONS) and not _NOTHING.fullmatch(line))
    return list(dict.fromkeys(_unquoted(_TITLE.sub("", line)) for line in lines))


def labelled(reply: str, labels: Collection[str]) -> list[tuple[str, str]]:
    """Return the label and the value of each field or call that has a value, in order.

    A label that is alone on its line takes the lines below it as its value.
    """
    found: list[tuple[str, list[str]]] = []
    below = False
    for line in _lines(_NEXT_FIELD.sub("\n", visible(reply))):
        match = _LABELLED.fullmatch(line)
        if match and (label := _CHINESE_LABELS.get(match[1], match[1].lower())) in labels:
            value = _unquoted(match[2] or match[3] or "")
            below = not re.search(r"\w", value)
            found.append((label, [] if below else [value]))
        elif below:
            found[-1][1].append(_unquoted(line))
    return [(label, ", ".join(values)) for label, values in found if values]


def phrases(value: str) -> tuple[str, ...]:
    """Return the distinct items of a list that is written on one line."""
    parts = (part.strip(f" .。#[]{_QUOTES}") for part in re.split("[,;、\uff0c\uff1b]", value))
    return tuple(dict.fromkeys(filter(None, parts)))


def rating(reply: str) -> int | None:
    """Return the number on the first line that has any, or None unless it is the only one there and from 1 to 9."""
    for line in _SCALE.sub("", visible(reply)).splitlines():
        if numbers := {float(number) for number in re.findall(r"\d+(?:\.\d+)?", line)}:
            number = numbers.pop()
            return int(number) if not numbers and number in range(1, 10) else None
    return None


def verdict(reply: str) -> bool | None:
    """Return True if the reply begins with yes, False if it begins with no, and otherwise None."""
    match = _VERDICT.match(visible(reply))
    return bool(match[1]) if match else None
