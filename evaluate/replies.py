"""Reading the chosen option out of a reply. What is in doubt is not guessed."""

import re
from collections.abc import Sequence

from cueforge.schemas.history import Option

_THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
_SAYS = r"(?i:(?:the |my )?(?:correct |right |best |final )?(?:answer|letter|choice|option)\s*(?:is|:))[\s:]*"
_LETTER = r"(?i:option\s+)?\(?([A-Z])"
_LEADING = re.compile(rf"(?:{_SAYS})?{_LETTER}(?:[.):,]|\s*\n|\s+[-(]|\Z)")
# Only at the start of a clause: "whether the answer is B" and "a wrong answer is B" declare nothing.
_DECLARED = re.compile(rf"(?:^|[.!:,]\s+|\b(?:so|think|therefore)\s+){_SAYS}{_LETTER}\b", re.MULTILINE)
_RETRACTION = re.compile(r"(?i)\b(wait|actually|final|correction|on second thought)")
# A capital on its own names an option, unless it is the article that starts a sentence.
_NAMED = re.compile(r"(?<![\w'])(?!(?:(?<=^)|(?<=[.!?:] )|(?<=\n))A (?!or\b|and\b|is\b)[a-z])([A-Z])(?![\w'])")


def _bare(text: str) -> str:
    return " ".join(text.casefold().split()).strip(" .!\"'()[]")


def read_choice(reply: str, options: Sequence[Option], cut: bool = False) -> str | None:
    text = re.sub(r"[*`$]|\\boxed\{(\w)\}", r"\1", _THINKING.sub("", reply)).strip()
    leading = _LEADING.match(text)
    if cut and not leading:
        return None  # it was still reasoning
    whole = _bare(re.sub(rf"\A{_SAYS}", "", text))
    matches = {option.letter for option in options if whole in (option.letter.lower(), _bare(option.text or ""))}
    if whole and len(matches) == 1:
        return matches.pop()
    claims = [match for match in _DECLARED.finditer(text) if _NAMED.match(text, match.start(1))]
    found = leading
    for claim in claims:
        if found is None or _RETRACTION.search(text, found.end(1), claim.end()):
            found = claim
    return found[1] if found and _stands(found[1], text[found.end(1) :], options) else None


def _stands(letter: str, after: str, options: Sequence[Option]) -> bool:
    """Whether what follows a chosen letter leaves it standing: it names no other option, and denies nothing."""
    texts = {option.letter: option.text or "" for option in options}
    if letter not in texts:
        return False
    own = texts.pop(letter)
    rest = after.replace(own, "")
    if set(_NAMED.findall(rest)) & texts.keys() or re.match(r"\W*(is|was|are)(n't| not| wrong| incorrect)", rest):
        return False
    return not any(
        text and re.search(rf"(?<!\w){re.escape(_bare(text))}(?!\w)", _bare(rest)) for text in texts.values()
    )
