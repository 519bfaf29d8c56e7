"""Porter stems, for the memories that match words and for the scores of free text."""

from collections.abc import Callable
from functools import cache, lru_cache

from cueforge.evaluate.common.stopwatch import not_timed
from cueforge.schemas.words import content_words


@cache
def stemmer() -> Callable[[str], str]:
    """Return a function from a word to its stem. nltk is imported here because that takes a second or more."""
    with not_timed():
        from nltk.stem.porter import PorterStemmer

    return lru_cache(maxsize=2**16)(PorterStemmer().stem)


def stems(text: str) -> list[str]:
    """Return the stems of a text's words in order, without the common words."""
    return list(map(stemmer(), content_words(text)))


def content(text: str) -> set[str]:
    """Return the distinct stems of a text, without the common words."""
    return set(stems(text))
