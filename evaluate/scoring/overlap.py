"""Word overlap between a free-text reply and the right answer."""

import math
import re
import string
from collections import Counter
from functools import lru_cache
from statistics import fmean

from cueforge.evaluate.common.stemming import stemmer

Words = tuple[str, ...]

_STOP_WORDS = re.compile(r"\b(?:a|an|the|and)\b")
_PUNCTUATION = re.escape(string.punctuation)
_SPLITS = re.compile(rf"(?!_|(?<=\d)\.\d)[{_PUNCTUATION}]")
_DELETED = re.compile(f"[{_PUNCTUATION}]")
_cached = lru_cache(maxsize=2**16)


@_cached
def split_words(text: str) -> Words:
    """Tokenise as Mem-Gallery does: punctuation separates words, except for an underscore and a decimal point."""
    return tuple(_SPLITS.sub(" ", _STOP_WORDS.sub(" ", text.lower())).split())


@_cached
def joined_words(text: str) -> Words:
    """Tokenise as LoCoMo does: punctuation is deleted."""
    return tuple(_STOP_WORDS.sub(" ", _DELETED.sub("", text.lower())).split())


@_cached
def _stems(words: Words) -> Words:
    return tuple(map(stemmer(), words))


def _overlap(reply: Words, right: Words) -> int:
    return 0 if set(reply).isdisjoint(right) else (Counter(reply) & Counter(right)).total()


def f1(reply: Words, right: Words) -> float:
    shared = _overlap(_stems(reply), _stems(right))
    return 2 * shared / (len(reply) + len(right)) if shared else 0


def bleu_1(reply: Words, right: Words) -> float:
    shared = _overlap(reply, right)
    return shared / len(reply) * min(1, math.exp(1 - len(right) / len(reply))) if shared else 0


def listed_f1(reply: str, right: str) -> float:
    """Return the F1 of comma-separated lists: the mean, over the right items, of the best F1 of any reply item."""
    parts = [joined_words(part) for part in reply.split(",")]
    return fmean(max(f1(part, joined_words(item)) for part in parts) for item in right.split(","))
