"""The responses that a call has paid for, which are kept if the cap stops it before its last request."""

from collections.abc import Mapping
from typing import Any

from cueforge.schemas.base import fingerprint

Kept = Mapping[str, str]
"""The text of each response, by the hash of its request's body."""


class PaidResponses:
    """The responses to one call's requests. `earlier` has those from commands that the cap stopped."""

    def __init__(self, earlier: Kept | None = None) -> None:
        self._earlier = earlier or {}
        self._new: list[tuple[Mapping[str, Any], bytes]] = []

    def find(self, body: Mapping[str, Any]) -> str | None:
        """Return an earlier command's response to this body, or None."""
        return self._earlier.get(fingerprint(body)) if self._earlier else None

    def add(self, body: Mapping[str, Any], response: bytes) -> None:
        self._new.append((body, response))

    def to_keep(self) -> Kept:
        """Return this command's responses. Bodies may hold photos, so they are hashed only now."""
        return {fingerprint(body): response.decode(errors="replace") for body, response in self._new}
