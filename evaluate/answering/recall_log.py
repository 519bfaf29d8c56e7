"""A log of the entries that the answerer read. An entry is stored once, however many questions recall it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

from cueforge.evaluate.answering.history import History
from cueforge.evaluate.common.memory import Entry
from cueforge.schemas.records.answer import RecalledEntry, SentMedium
from cueforge.schemas.records.history import Modality


class _Content(NamedTuple):
    rounds: tuple[str, ...]
    date: str | None
    parts: tuple[str | SentMedium, ...] | None


def _ranges(numbers: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Return the first and the last number of each run of consecutive numbers."""
    found: list[tuple[int, int]] = []
    for number in numbers:
        if found and found[-1][1] == number - 1:
            found[-1] = found[-1][0], number
        else:
            found.append((number, number))
    return tuple(found)


def parts_of(history: History, entry: Entry, senses: Container[Modality] | None) -> tuple[str | SentMedium, ...]:
    """Return an entry's text and media as they appear in the prompt.

    `senses` are the modalities that are sent as files. With None, only text is sent.
    """
    pieces = [entry.text] if senses is None else history.with_media(entry, senses)[0]
    return tuple(one if isinstance(one, str) else SentMedium(kind=one.kind, sha256=one.sha256) for one in pieces)


class RecallLog:
    """The recalls of one memory for one user."""

    def __init__(self, history: History) -> None:
        self._history = history
        rounds = (entry for session in history.sessions for entry in session)
        self._typed = {entry.rounds: (entry.text,) for entry in rounds if not entry.media and not entry.fileless}
        self._read: dict[tuple[str, str], list[_Content]] = {}
        self._numbers: defaultdict[str, dict[_Content, int]] = defaultdict(dict)

    def add(self, setting: str, question: str, entries: Sequence[Entry], senses: Container[Modality] | None) -> None:
        """Record the entries of a question's prompt."""
        read = []
        for entry in entries:
            rounds, parts = tuple(entry.rounds), parts_of(self._history, entry, senses)
            date = str(entry.date) if entry.date else None
            read.append(_Content(rounds, date, None if parts == self._typed.get(rounds) else parts))
        self._read[setting, question] = read

    def fields(self, setting: str, question: str) -> dict[str, Any]:
        """Return an answer's `read` and `entries` fields.

        Call this once for each line of the answers file: only the first line that reads an entry gets its text.
        """
        if (setting, question) not in self._read:  # the recall failed
            return {}
        read, numbers, new = self._read[setting, question], self._numbers[setting], []
        for content in read:
            if content not in numbers:
                new.append(RecalledEntry(number=len(numbers), **content._asdict()))
                numbers[content] = len(numbers)
        return {"read": _ranges(numbers[content] for content in read), "entries": tuple(new)}
