"""MemGPT (Packer et al., 2023): a token window that the model manages, by saving facts and paging in results."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.memories.common.index import Index
from cueforge.evaluate.memories.common.prompter import Prompter, PrompterOptions, text_with_dates
from cueforge.schemas.base import Positive
from cueforge.schemas.records.history import Question

Fraction = Annotated[float, Field(gt=0, lt=1)]
_REPLACEMENT = re.compile(r"\s*[\"“]?\s*(?:=>|->|→)\s*[\"“]?|\"\s*,\s*\"")


class MemGptOptions(PrompterOptions):
    window: Positive = 4096
    warning: Fraction = 0.7
    flush: Fraction = 0.5
    working: Fraction = 0.2
    summary: Fraction = 0.1
    edits: Positive = 2
    searches: Positive = 3
    page: Positive = 5
    edit_tokens: Positive = 256
    search_tokens: Positive = 48

    @model_validator(mode="after")
    def _leaves_a_queue(self) -> Self:
        if self.working + self.summary >= self.warning:
            raise ValueError("working and summary must add up to less than warning, to leave room for the queue")
        return self


class _Storage:
    """A store of entries outside the window, searched by embedding."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.entries: list[Entry] = []
        self.index = Index()

    async def add(self, entries: Sequence[Entry]) -> None:
        await self.index.add(await together(self._context.embed(entry.text) for entry in entries))
        self.entries += entries

    async def page(self, query: str, size: int, seen: Sequence[Entry]) -> list[Entry]:
        nearest = await self.index.search(await self._context.embed(query), size + len(seen))
        return [self.entries[number] for number, _ in nearest if self.entries[number] not in seen][:size]


class MemGpt(Memory):
    roles = ("answer", "embed")
    Options = MemGptOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: MemGptOptions = context.options
        self._ask = Prompter(context)
        self._window = min(self._options.window, context.budget or self._options.window)
        self._working: list[str] = []
        self._summary = ""
        self._queue: list[Entry] = []
        self._messages, self._archive = _Storage(context), _Storage(context)
        self._warned = False

    async def write(self, session: Sequence[Entry]) -> None:
        await self._messages.add(session)
        for entry in session:
            self._queue.append(entry)
            if not self._warned and self._used() > self._options.warning * self._window:
                self._warned = True
                await self._warn()
            while self._queue and self._used() > self._window:
                self._warned = False
                await self._flush()

    async def recall(self, question: Question) -> Sequence[Entry]:
        ask, options = self._ask, self._options
        stores = {"search": self._messages, "lookup": self._archive}
        room = self._window - self._token_count(self._pinned())
        paged: list[Entry] = []
        searches: list[str] = []
        for _ in range(options.searches):
            values = text_with_dates(self._view(paged)), with_options(question), "\n".join(searches)
            calls = await ask.calls(ask.prompts.search, *values, names=tuple(stores), tokens=options.search_tokens)
            if not calls:
                break
            name, query = calls[0]
            page = await stores[name].page(query, options.page, paged)
            fitting = self._prefix_within(page, room - self._token_count(paged))
            paged += fitting
            searches.append(f"{name}: {query} -> {len(page)}")
            self.context.count("searches")
            if len(fitting) < len(page):
                self.context.count("search results beyond the window", len(page) - len(fitting))
                break
        return self._view(paged)

    async def close(self) -> None:
        await self._messages.index.close()
        await self._archive.index.close()

    def _token_count(self, entries: Iterable[Entry]) -> int:
        return sum(self.context.tokens(entry.text) for entry in entries)

    def _prefix_within(self, entries: Sequence[Entry], room: float) -> list[Entry]:
        """Return the longest prefix of `entries` that fits in `room` tokens."""
        for count, entry in enumerate(entries):
            room -= self.context.tokens(entry.text)
            if room < 0:
                return list(entries[:count])
        return list(entries)

    def _notes(self, facts: Iterable[str]) -> list[Entry]:
        return [Entry(self._ask.prompts.as_fact.format(fact)) for fact in facts]

    def _pinned(self) -> list[Entry]:
        summary = [Entry(self._ask.prompts.as_summary.format(self._summary))] if self._summary else []
        return [*summary, *self._notes(self._working)]

    def _used(self) -> int:
        return self._token_count([*self._pinned(), *self._queue])

    def _view(self, paged: Sequence[Entry]) -> list[Entry]:
        """Return the window's entries with the search results. The queue's oldest rounds are left out to make room."""
        kept = [*self._pinned(), *paged]
        newest = [entry for entry in reversed(self._queue) if entry not in paged]
        return [*reversed(self._prefix_within(newest, self._window - self._token_count(kept))), *kept]

    async def _warn(self) -> None:
        """Warn the model that the window is nearly full, and apply the edits that it asks for."""
        self.context.count("memory-pressure warnings")
        ask, names = self._ask, ("remember", "replace", "archive")
        failed: list[str] = []
        for _ in range(self._options.edits):
            values = "\n".join(self._working), text_with_dates(self._queue), "\n".join(failed)
            failed = []
            for name, value in await ask.calls(
                ask.prompts.pressure, *values, names=names, tokens=self._options.edit_tokens
            ):
                if name == "archive":
                    await self._archive_fact(value)
                elif error := self._edit(name, value):
                    self.context.count("working-context edits refused")
                    failed.append(f"{name}: {value} -> {error}")
            if not failed:
                return

    async def _archive_fact(self, fact: str) -> None:
        entry = Entry(self._ask.prompts.as_fact.format(fact), self._queue[-1].date)
        if all(entry.text != other.text for other in self._archive.entries):
            await self._archive.add([entry])
            self.context.count("facts archived")

    def _edit(self, name: str, value: str) -> str | None:
        """Apply an edit to the working context. Return the reason if the edit is rejected, and otherwise None."""
        facts = [*self._working, value]
        if name == "replace":
            old, *new = _REPLACEMENT.split(value, maxsplit=1)
            if not old or not new or not any(old in fact for fact in self._working):
                return self._ask.prompts.missing
            facts = [fact.replace(old, new[0]).strip() for fact in self._working]
        facts = list(dict.fromkeys(filter(None, facts)))
        if self._token_count(self._notes(facts)) > self._options.working * self._window:
            return self._ask.prompts.full
        if facts != self._working:
            self._working = facts
            self.context.count("working-context edits")
        return None

    async def _flush(self) -> None:
        """Evict the oldest rounds from the queue, and add them to the summary."""
        count = max(1, len(self._prefix_within(self._queue, self._options.flush * self._window)))
        evicted, self._queue = self._queue[:count], self._queue[count:]
        self.context.count("flushes")
        self.context.count("rounds evicted", count)
        prompts, room = self._ask.prompts, max(1, int(self._options.summary * self._window))
        values = self._summary, text_with_dates(evicted), str(max(1, room // 2))
        if summary := await self._ask.text(prompts.summary, *values, tokens=room):
            # The reply's limit does not count the label, and the model may count tokens differently from the window.
            ends = range(1, len(summary) + 1)
            end = bisect_right(
                ends, room, key=lambda end: self.context.tokens(prompts.as_summary.format(summary[:end]))
            )
            self._summary = summary[:end]
            if end < len(summary):
                self.context.count("summaries cut to fit")
