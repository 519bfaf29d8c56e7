"""A memory's calls to its language model. Each reply that cannot be parsed is counted under its prompt's name."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeVar

from cueforge.evaluate.common import reading
from cueforge.evaluate.common.memory import Attachment, Context, Entry
from cueforge.evaluate.memories.common.prompts import CHINESE, ENGLISH, Prompt, Prompts
from cueforge.schemas.base import Count, Record

T = TypeVar("T")
# Enough tokens for a model that cannot be restricted to the choices, and that wraps its choice in a few words.
_CHOICE_TOKENS = 16


class PrompterOptions(Record):
    thinking_tokens: Count = 0
    """Extra tokens for every reply's limit, for a model that thinks before it answers."""


def text_with_dates(entries: Iterable[Entry]) -> str:
    """Return the entries' texts, joined by newlines, with a date line wherever the date changes."""
    lines, day = [], None
    for entry in entries:
        if entry.date and entry.date != day:
            day = entry.date
            lines.append(f"[{day}]")
        lines.append(entry.text)
    return "\n".join(lines)


class Prompter:
    """Fills in a memory's prompts, sends them to the model and parses the replies."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._thinking: int = context.options.thinking_tokens
        self.prompts: Prompts = CHINESE if context.language.partition("-")[0] == "zh" else ENGLISH

    async def rating(self, prompt: Prompt, *values: str, limit: int = 9) -> int | None:
        """Ask for a rating from 1 to `limit`. Return None if the reply gives no such rating."""

        def parse(reply: str) -> int | None:
            number = reading.rating(reply)
            return number if number and number <= limit else None

        return await self._chat(prompt, values, _CHOICE_TOKENS, parse, choices=tuple("123456789"[:limit]))

    async def verdict(self, prompt: Prompt, *values: str) -> bool | None:
        return await self._chat(prompt, values, _CHOICE_TOKENS, reading.verdict, choices=("Yes", "No"))

    async def text(self, prompt: Prompt, *values: str, tokens: int) -> str | None:
        return await self._chat(prompt, values, tokens, lambda reply: " ".join(reading.items(reply)) or None)

    async def items(self, prompt: Prompt, *values: str, limit: int, tokens: int) -> list[str]:
        """Ask for a list of up to `limit` items. `limit` fills the prompt's last slot, and `tokens` is per item."""

        def parse(reply: str) -> list[str] | None:
            return [] if reading.declines(reply) else reading.items(reply)[:limit] or None

        return await self._chat(prompt, (*values, str(limit)), limit * tokens, parse, stop=(f"\n{limit + 1}.",)) or []

    async def fields(self, prompt: Prompt, *values: str, labels: Sequence[str], tokens: int) -> dict[str, str] | None:
        """Ask for labelled fields, and return the first value of each label.

        If a label is missing, return None, or an empty dict if the prompt is optional and the model declined.
        """

        def parse(reply: str) -> dict[str, str] | None:
            parsed = dict(reversed(reading.labelled(reply, labels)))
            if len(parsed) == len(labels):
                return parsed
            return {} if prompt.optional and reading.declines(reply) else None

        return await self._chat(prompt, values, tokens, parse)

    async def calls(self, prompt: Prompt, *values: str, names: Sequence[str], tokens: int) -> list[tuple[str, str]]:
        """Ask for calls such as `search: WORDS`, and return the name and the argument of each distinct call."""

        def parse(reply: str) -> list[tuple[str, str]] | None:
            if parsed := dict.fromkeys(reading.labelled(reply, names)):
                return [call for call in parsed if not reading.declines(call[1])]
            return [] if reading.declines(reply) else None

        return await self._chat(prompt, values, tokens, parse) or []

    async def look(
        self,
        name: str,
        text: str,
        photos: Sequence[Attachment],
        parse: Callable[[str], T | None],
        tokens: int = _CHOICE_TOKENS,
        choices: Sequence[str] = (),
    ) -> T | None:
        """Ask the `see` role about photos, and return the reply as parsed by `parse`."""
        reply = await self._context.see(
            text, photos, tokens + self._thinking, choices=() if self._thinking else choices
        )
        parsed = parse(reply)
        if parsed is None:
            self._context.count(f"{name} unreadable")
        return parsed

    async def _chat(
        self,
        prompt: Prompt,
        values: Sequence[str],
        tokens: int,
        parse: Callable[[str], T | None],
        choices: Sequence[str] = (),
        stop: Sequence[str] = (),
    ) -> T | None:
        text = prompt.template.format(*(value or self.prompts.empty for value in values))
        turns: list[tuple[Literal["system", "user", "assistant"], str]] = [("system", prompt.instruction)]
        for *slots, answer in prompt.examples:
            turns += [("user", prompt.template.format(*slots)), ("assistant", answer)]
        turns.append(("user", text))
        if self._thinking:  # choices or a stop sequence would cut the thinking short
            choices = stop = ()
        reply = await self._context.chat(turns, tokens + self._thinking, choices=choices, stop=stop)
        # A small model may repeat the example, whose made-up facts must not enter a memory.
        if any(name in reading.visible(reply) and name not in text for name in self.prompts.names):
            self._context.count(f"{prompt.name} copied from the example")
            return None
        parsed = parse(reply)
        if parsed is None:
            self._context.count(f"{prompt.name} unreadable")
        return parsed
