"""Token counts, from a model's own tokenizer or from an estimate that works for any writing system."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from cueforge.models.common.weights import fetch, revision_of
from cueforge.schemas.errors import UsageError

ESTIMATE = "four Latin letters, three digits or any one other character to a token"
_PIECE = re.compile(r"[A-Za-z]{1,4}|[0-9]{1,3}|\S")
_FILE = "tokenizer.json"


def estimate(text: str) -> int:
    return len(_PIECE.findall(text))


@cache
def _load(name: str, revision: str | None) -> Any:
    import tokenizers

    file = fetch(name, revision, (_FILE,)) / _FILE
    try:
        tokenizer = tokenizers.Tokenizer.from_file(str(file))
    except Exception as error:  # the library raises no more specific type
        raise UsageError(f"{name} has no readable {_FILE} ({error}); name a model or a folder that has one") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


@dataclass(frozen=True)
class Tokenizer:
    """A token counter. It holds only the tokenizer's name and revision, and each process loads the tokenizer once."""

    name: str
    revision: str | None

    @classmethod
    def checked(cls, name: str, revision: str | None = None) -> "Tokenizer":
        """Return the tokenizer at a fixed revision. Raise UsageError if it cannot be loaded."""
        tokenizer = cls(name, revision or revision_of(name, fetch(name, None, (_FILE,))))
        tokenizer("")
        return tokenizer

    def __call__(self, text: str) -> int:
        return len(_load(self.name, self.revision).encode(text, add_special_tokens=False))
