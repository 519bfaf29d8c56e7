"""Evidence that names rounds by ids like `D1:4`. A malformed id is fixed if unambiguous, and otherwise reported."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from cueforge.formats.common.reading import Position

_NUMBERS = re.compile(r"(?:D:?)?0*([0-9]+):(?:D?0*([0-9]+))", re.IGNORECASE)


def _canonical(name: str) -> str:
    found = _NUMBERS.fullmatch(name)
    return f"D{found[1]}:{found[2]}" if found else name


class Evidence:
    def __init__(self, rounds: Iterable[str], images: Mapping[str, str] | None = None) -> None:
        """Index the round ids. `images` maps each image's id to the id of its round."""
        self._rounds = dict.fromkeys(rounds)
        self._candidates: dict[str, list[str]] = {image: [round_] for image, round_ in (images or {}).items()}
        for name in self._rounds:
            self._candidates.setdefault(_canonical(name), []).append(name)

    def resolve(self, at: Position, entries: Sequence[str], *, needed: bool) -> tuple[str, ...]:
        """Return the ids of the rounds that `entries` name.

        `needed` means that the question is answerable, so missing evidence gives a warning.
        """
        found: dict[str, None] = {}
        for index, entry in enumerate(entries):
            for name in [entry] if entry in self._rounds else self._fix_entry(at / index, entry):
                if name in found:
                    (at / index).warn(f"{name!r} is given twice, and counts once")
                found[name] = None
        if needed and not found:
            at.warn("gives no round as evidence, so the question is left out of recall")
        return tuple(found)

    def _fix_entry(self, at: Position, entry: str) -> list[str]:
        joined = re.sub(r"\s*:\s*", ":", unicodedata.normalize("NFKC", entry))
        names: list[str] = []
        for piece in re.findall(r"[^\s;,()\[\]]+", joined) or [entry]:
            candidates = [piece] if piece in self._rounds else self._candidates.get(_canonical(piece), [])
            if len(candidates) == 1:
                names += candidates
            else:
                at.warn(f"{piece!r} names no single round, so it is not evidence")
        if names:
            at.warn(f"{entry!r} is read as {', '.join(names)}")
        return names
