"""Finding give-away words, and comparing texts by their content words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from cueforge.schemas.errors import UsageError

T = TypeVar("T")

_COMMON = frozenset(
    """a about after again all also am an and any are as at be because been but by can could did do does each every
    for from get go going got had has have he her here him his how i if in into is it its just like ll m me
    more most much my no not now of oh on one or our out quite re really s she so some sound sounds such t
    than that the their them then there these they this to today too up us ve very was we well were what
    when where which while who why will with would yes you your d don didn""".split()  # noqa: SIM905
) | frozenset("的了着过是在和与也都就很我你他她它们这那一个吗呢吧啊呀嘛有把被地得")
_HAN = "\u3400-\u9fff"


def _plain(text: str) -> str:
    """Return the text in lower case, without accents or invisible characters."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    marks = {char for char in set(decomposed) if unicodedata.category(char) in ("Mn", "Cf")}
    return decomposed.translate(dict.fromkeys(map(ord, marks))) if marks else decomposed


def _pattern(word: str) -> str:
    stem = r"[\s-]*".join(map(re.escape, re.split(r"[\s-]+", _plain(word).strip().rstrip("*"))))
    if word.endswith("*"):
        return stem + r"\w*"
    if stem.endswith("y"):
        return stem[:-1] + "(?:y|ys|ies)"
    return stem + ("(?:s|es)?" if stem.endswith(("s", "x", "z", "h", "o", "i")) else "s?")  # "rates" are not rats


@lru_cache(maxsize=4096)
def _compile(words: frozenset[str]) -> re.Pattern[str]:
    either = "|".join(sorted(map(_pattern, words))) or "(?!)"
    if either.isascii():  # the range of Chinese characters takes milliseconds to compile
        return re.compile(f"(?<![a-z0-9])(?:{either})(?![a-z0-9])")
    return re.compile(f"(?:(?<![a-z0-9])|(?=[{_HAN}]))(?:{either})(?:(?![a-z0-9])|(?<=[{_HAN}]))")


class Words:
    """A matcher for whole words, in any case and with plurals.

    A trailing * matches any ending. Chinese words match anywhere in a text. Each group of words is compiled once, even
    if several matchers use it.
    """

    def __init__(self, *groups: Iterable[str]) -> None:
        self._regexes = [_compile(frozenset(words)) for words in groups]

    def find(self, text: str) -> str | None:
        plain = _plain(text)
        return next((match.group() for regex in self._regexes if (match := regex.search(plain))), None)


def tokens(text: str) -> tuple[str, ...]:
    """Return all words in order, in lower case and without accents. Each Chinese character counts as a word."""
    return tuple(re.findall(rf"[{_HAN}]|[^\W_{_HAN}]+", _plain(text)))


def contains(text: str, phrase: str) -> bool:
    """Return whether the text has the phrase's words, in order and with none between them."""
    return f" {' '.join(tokens(phrase))} " in f" {' '.join(tokens(text))} "


def content_words(text: str) -> list[str]:
    """Return the words in order, without stop words."""
    return [word for word in tokens(text) if word not in _COMMON]


def stems(text: str) -> list[str]:
    """Return crude stems of the content words, cut to five letters, for the factory's checks.

    Search and scoring use `evaluate.stemming` instead.
    """
    return [re.sub(r"(?<=...)(ing|ed|es|s|e|y|ies)$", "", word)[:5] for word in content_words(text)]


def content(text: str) -> set[str]:
    """Return the set of stems of the text's content words."""
    return set(stems(text))


def kept(original: str, other: str) -> float:
    """Return the fraction of the content words of `original` that also occur in `other`."""
    wanted = content(original)
    return len(wanted & content(other)) / len(wanted) if wanted else 1.0


def neutral(candidates: Sequence[T], taken: Words, what: str, text: Callable[[T], str] = str) -> list[T]:
    """Return the candidates that contain none of the `taken` words. Raise `UsageError` if there are none."""
    if free := [candidate for candidate in candidates if not taken.find(text(candidate))]:
        return free
    raise UsageError(f"The catalog has too few {what} that hold no give-away word of any trait. Add neutral ones.")


def length(text: str) -> int:
    """Return the number of words in the text. Each Chinese character counts as a word."""
    return len(re.findall(rf"[{_HAN}]|[^\s{_HAN}]*[^\W{_HAN}][^\s{_HAN}]*", text))
