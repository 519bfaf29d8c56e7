"""Finding give-away words, and comparing texts by their content words."""

import re
import unicodedata
from collections.abc import Iterable

_COMMON = frozenset(
    """a about after again all also am an and any are as at be because been but by can could did do does each every
    for from get go going got had has have he her here him his how i if in into is it its just like ll m me
    more most much my no not now of oh on one or our out quite re really s she so some sound sounds such t
    than that the their them then there these they this to today too up us ve very was we well were what
    when where which while who why will with would yes you your d don didn""".split()  # noqa: SIM905
)


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    return "".join(char for char in decomposed if unicodedata.category(char) not in ("Mn", "Cf"))


def _pattern(word: str) -> str:
    stem = r"[\s-]*".join(map(re.escape, re.split(r"[\s-]+", _plain(word).strip().rstrip("*"))))
    if word.endswith("*"):
        return stem + r"\w*"
    return stem[:-1] + "(?:y|ys|ies)" if stem.endswith("y") else stem + "(?:s|es)?"


class Words:
    """Matches whole words, in any case, with plurals. A closing * matches any ending."""

    def __init__(self, words: Iterable[str]) -> None:
        either = "|".join(sorted({_pattern(word) for word in words})) or "(?!)"
        self._regex = re.compile(f"(?<![a-z0-9])(?:{either})(?![a-z0-9])")

    def find(self, text: str) -> str | None:
        match = self._regex.search(_plain(text))
        return match.group() if match else None


def content(text: str) -> set[str]:
    """Crude stems of the words that carry meaning."""
    words = set(re.findall(r"[^\W_]+", _plain(text))) - _COMMON
    return {re.sub(r"(?<=...)(ing|ed|es|s|e|y|ies)$", "", word)[:5] for word in words}


def kept(original: str, other: str) -> float:
    """The share of the original's content words that the other text has too."""
    wanted = content(original)
    return len(wanted & content(other)) / len(wanted) if wanted else 1.0
