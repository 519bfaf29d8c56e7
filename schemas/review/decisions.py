"""The file of decisions, which people write too. Entries are only ever added, so their comments stay."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import yaml

from cueforge.schemas.documents import Fault, InvalidData, naming, parse, read_yaml
from cueforge.schemas.io.store import Store
from cueforge.schemas.io.syntax import item_lines, text_of
from cueforge.schemas.limits import DOCUMENT
from cueforge.schemas.records.review import Decision
from cueforge.schemas.split import read_file

DECISIONS = "gold/review.yaml"
_HEAD = "# The decisions of a review. A later entry wins. `cueforge review SPLIT` applies them.\n"


@dataclass(frozen=True)
class DecisionFile:
    text: str = ""
    entries: tuple[Decision, ...] = ()

    @classmethod
    def read(cls, store: Store) -> "DecisionFile":
        if not store.exists(DECISIONS):
            return cls()
        with naming(DECISIONS):
            return cls.of(text_of(read_file(store, DECISIONS, DOCUMENT.size)))

    @classmethod
    @lru_cache(maxsize=2)  # the page reads the file at every key
    def of(cls, text: str) -> "DecisionFile":
        document = read_yaml(text, DECISIONS)
        if not isinstance(document, list | None):
            message = "must be a list, with entries such as: - {user: u0001, question: Q001, decision: drop}"
            raise InvalidData([Fault(file=DECISIONS, pointer="", message=message)])
        try:
            return cls(text, parse("review", document or [], DECISIONS))
        except InvalidData as error:
            raise InvalidData(cls(text).with_lines(error.faults)) from error

    def with_lines(self, faults: Iterable[Fault]) -> list[Fault]:
        """Return the faults, each with the line on which its entry starts."""
        if not (faults := list(faults)):
            return []
        lines = item_lines(self.text)
        return [
            fault.model_copy(update={"message": f"line {lines[int(fault.pointer.split('/')[1])]}: {fault.message}"})
            for fault in faults
        ]

    def adding(self, entry: Decision) -> "DecisionFile":
        """Return the file with one more entry, and all of its text."""
        for text in self._with(_flow(entry.model_dump(exclude_none=True))):
            with suppress(InvalidData):
                if (added := self.of(text)).entries == (*self.entries, entry):
                    return added
        message = "cannot be added to; write it as a list whose entries start with '- ', with nothing after them"
        raise InvalidData([Fault(file=DECISIONS, pointer="", message=message)])

    def _with(self, entry: str) -> Iterator[str]:
        """Yield the text with an entry added to a block list, and then to a list in brackets."""
        text, end = self.text or _HEAD, "\r\n" if "\r\n" in self.text else "\n"
        indent = found[1] if (found := re.search(r"(?m)^( *)-\s", text)) else ""
        yield text + ("" if text.endswith("\n") else end) + f"{indent}- {entry}{end}"
        before, bracket, after = text.rpartition("]")
        yield from (f"{before}{comma}{entry}{end}{bracket}{after}" for comma in (", ", ""))


def _flow(value: Any) -> str:
    """Return a mapping or a text as YAML on one line. Every text is quoted, so that it is read as one."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(inner)}" for key, inner in value.items()) + "}"
    return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=DOCUMENT.size).strip()
