"""A model's prices, and the cost of a usage at those prices."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Record
from cueforge.schemas.records.spending import Usage

Amount = Annotated[float, Field(ge=0)]
_MILLION = 1_000_000
_CHAT_KEYS = [("input",), ("output",)]
_KEYS_BY_ROLE: dict[str, Sequence[tuple[str, ...]]] = {
    "spot": [("picture",)],
    "hear": [("minute",)],
    "draw": [("picture",)],
    "detect": [("picture",)],
    "speak": [("characters", "minute")],
    "sound": [("minute",)],
    "transcribe": [("minute",)],
    "embed": [("input",)],
    "encode": [("input",)],
    "rerank": [("input",)],
}


class Rates(Record):
    """A model's prices, all in one currency. A price that is left out is unknown."""

    input: Amount | None = None
    """The price of a million input tokens."""
    cached_input: Amount | None = None
    """The price of a million input tokens that the service took from its cache. Null means the same as `input`."""
    output: Amount | None = None
    """The price of a million output tokens, thinking included."""
    picture: Amount | None = None
    """The price of one picture."""
    minute: Amount | None = None
    """The price of a minute of audio."""
    characters: Amount | None = None
    """The price of a million spoken characters. Speech needs this price or `minute`, and with both costs their sum."""


Price = Rates | Literal[0] | None
"""A model's prices, or 0 if it is free, or None if they are unknown."""


def cost_of(usage: Usage, price: Price) -> float | None:
    """Return the cost of a usage, or None if a price that it needs is unknown."""
    if not isinstance(price, Rates):
        return price
    cached = price.input if price.cached_input is None else price.cached_input
    parts = [
        ((usage.input_tokens - usage.cached_tokens) / _MILLION, price.input),
        (usage.cached_tokens / _MILLION, cached),
        (usage.output_tokens / _MILLION, price.output),
        (usage.pictures, price.picture),
    ]
    speech = [(usage.audio_seconds / 60, price.minute), (usage.characters / _MILLION, price.characters)]
    parts += [(amount, rate) for amount, rate in speech if amount and rate is not None] or speech
    if any(amount and rate is None for amount, rate in parts):
        return None
    return round(sum(amount * (rate or 0) for amount, rate in parts), 12)


def missing_rates(role: str, price: Price, backend: str) -> list[str]:
    """Return the keys of `price` that a model needs in this role, and lacks."""
    if price == 0:
        return []
    is_chat = backend == "openai" and role in ("spot", "hear")
    needed = _CHAT_KEYS if is_chat else _KEYS_BY_ROLE.get(role, _CHAT_KEYS)
    return [" or ".join(keys) for keys in needed if all(getattr(price, key, None) is None for key in keys)]
