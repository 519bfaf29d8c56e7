"""Reading the chosen option out of a reply. What is in doubt is not guessed."""

import re
from collections.abc import Sequence

from cueforge.schemas.history import Option

_THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
_DECLARED = re.compile(r"\b(?i:answer|letter|choice)\s*(?i:is|would be|:)[\s:]*(?i:option\s+)?\(?([A-Z])\b")
_LEADING = re.compile(r"(?i:option\s+)?\(?([A-Z])(?:[.):,]|\s*\n|\s+-\s)")
# A capital on its own names an option, unless it is the article that starts a sentence.
_NAMED = re.compile(r"(?<![\w'])(?!(?:(?<=^)|(?<=[.!?:] )|(?<=\n))A (?!or\b|and\b|is\b)[a-z])([A-Z])(?![\w'])")


def _bare(text: str) -> str:
    return " ".join(text.casefold().split()).strip(" .!\"'()[]")


def read_choice(reply: str, options: Sequence[Option], cut: bool = False) -> str | None:
    letters = {option.letter for option in options}
    text = re.sub(r"[*`]", "", _THINKING.sub("", reply)).strip()
    whole = _bare(re.sub(r"(?i)\A(the )?(answer|letter)\s*(is|:)[\s:]*", "", text))
    if cut and not _LEADING.match(text):
        return None  # it was still reasoning
    matches = {option.letter for option in options if whole in (option.letter.lower(), _bare(option.text or ""))}
    if whole and len(matches) == 1:
        return matches.pop()
    declared = [match for match in _DECLARED.finditer(text) if _NAMED.match(text, match.start(1))]
    found = declared[-1] if declared else _LEADING.match(text)
    if found is None or found[1] not in letters:
        return None
    after = text[found.end(1) :]
    chosen = next(option for option in options if option.letter == found[1])
    after = after.replace(chosen.text, "") if chosen.text else after
    # Another letter afterwards is a second choice or a retraction, and another option's text a contradiction.
    rivals = set(_NAMED.findall(after)) & (letters - {found[1]})
    contradicted = any(_bare(option.text or "") == _bare(after.lstrip(".):,- ")) != "" for option in options)
    return None if rivals or contradicted else found[1]
