"""Evidence that names rounds by ids like `D1:4`. A malformed id is fixed if unambiguous, and otherwise reported."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from cueforge.formats.common.reading import Place

_NUMBERS = re.compile(r"(?:D:?)?0*([0-9]+):(?:D?0*([0-9]+))", re.IGNORECASE)


def _plain(name: str) -> str:
    found = _NUMBERS.fullmatch(name)
    return f"D{found[1]}:{found[2]}" if found else name


class Evidence:
    def __init__(self, rounds: Iterable[str], images: Mapping[str, str] | None = None) -> None:
        """Index the round ids. `images` maps each image's id to the id of its round."""
        self._rounds = dict.fromkeys(rounds)
        self._meant: dict[str, list[str]] = {image: [round_] for image, round_ in (images or {}).items()}
        for name in self._rounds:
            self._meant.setdefault(_plain(name), []).append(name)

    def resolve(self, at: Place, entries: Sequence[str], *, needed: bool) -> tuple[str, ...]:
        """Return the ids of the rounds that `entries` name.

        `needed` means that the question is answerable, so missing evidence gives a warning.
        """
        found: dict[str, None] = {}
        for index, entry in enumerate(entries):
            for name in [entry] if entry in self._rounds else self._mended(at / index, entry):
                if name in found:
                    (at / index).warn(f"{name!r} is given twice, and counts once")
                found[name] = None
        if needed and not found:
            at.warn("gives no round as evidence, so the question is left out of recall")
        return tuple(found)

    def _mended(self, at: Place, entry: str) -> list[str]:
        joined = re.sub(r"\s*:\s*", ":", unicodedata.normalize("NFKC", entry))
        names: list[str] = []
        for piece in re.findall(r"[^\s;,()\[\]]+", joined) or [entry]:
            meant = [piece] if piece in self._rounds else self._meant.get(_plain(piece), [])
            if len(meant) == 1:
                names += meant
            else:
                at.warn(f"{piece!r} names no single round, so it is not evidence")
        if names:
            at.warn(f"{entry!r} is read as {', '.join(names)}")
        return names
