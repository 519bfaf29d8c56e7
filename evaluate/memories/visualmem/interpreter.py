"""The small questions by which `visualmem` interprets a photo.

The `see` role says what the photo shows, and the `answer` role interprets that with the chat.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from cueforge.cluster.units import together
from cueforge.evaluate.common import reading
from cueforge.evaluate.common.memory import Attachment, Context
from cueforge.evaluate.common.prompt import wording
from cueforge.evaluate.common.stemming import content
from cueforge.evaluate.memories.common.prompter import Prompter, PrompterOptions
from cueforge.evaluate.memories.visualmem import prompts
from cueforge.schemas.base import Count, Positive
from cueforge.schemas.words import Words

Space = Literal["user", "other", "public", "unknown"]
_SPACES: dict[int | None, Space] = {1: "user", 2: "other", 3: "public"}
_SPACE_NAMES = {
    "user": "the user's space",
    "other": "another's space",
    "public": "public",
    "unknown": "an unknown space",
}
_ROOMS = {room: Words(words) for room, words in prompts.ROOMS.items()}
_NO_OWNER, _USER_OWNS, _OTHER_OWNS = 1, 2, 3
_CANDIDATES = 4


class VisualMemOptions(PrompterOptions):
    window: Literal["session", "round"] = "session"
    defer: bool = True
    photos: Count = 3
    references: Positive = 3
    things: Positive = 6
    facts: Positive = 3
    summary_tokens: Positive = 128
    line_tokens: Positive = 32


@dataclass(frozen=True)
class Interpretation:
    """What can be learnt about a photo from the photo itself and from its chat."""

    photo: Attachment
    chat: str
    summary: str
    space: Space
    room: str
    """The kind of room. Empty unless it is a kind that someone may call their own, such as a kitchen."""
    head_count: int
    """The number of people in the photo. 2 means two or more."""
    candidates: tuple[tuple[str, str], ...]
    """The name and the relation of each person who may be in the photo."""


@dataclass(frozen=True)
class Thing:
    """A pet or an object in a photo."""

    kind: str
    pet: bool
    is_users: bool
    """Whether the thing belongs to the user."""
    look: str = ""
    name: str = ""
    owner: str = ""
    """The pet's owner, if that is not the user."""


def _line(reply: str) -> str | None:
    return " ".join(reading.items(reply)) or None


def _room(reply: str) -> str | None:
    said = _line(reply)
    return said and next((room for room, words in _ROOMS.items() if words.find(said)), "")


class PhotoInterpreter:
    """The model calls that interpret and compare photos, and that turn a question into a photo search."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._options: VisualMemOptions = context.options
        self._ask = Prompter(context)
        self._language = wording(context.language).caption_language
        chinese = context.language.partition("-")[0] == "zh"
        self.prompts = prompts.CHINESE if chinese else prompts.ENGLISH

    async def _yes_or_no(self, name: str, prompt: str, *photos: Attachment) -> bool | None:
        return await self._ask.look(name, prompt, photos, reading.verdict, choices=("Yes", "No"))

    async def _describe(self, name: str, prompt: str, photo: Attachment, tokens: int) -> str:
        return await self._ask.look(name, prompt + self._language, [photo], _line, tokens) or ""

    def _check_name(self, name: str, chat: str) -> bool:
        """Return whether the chat has this name, and count the name as dropped if not."""
        if name and Words([name]).find(chat):
            return True
        self._context.count("names dropped, which the chat does not have")
        return False

    async def interpret(self, photo: Attachment, chat: str) -> Interpretation:
        summary = await self._describe("summaries", prompts.SUMMARY, photo, self._options.summary_tokens)
        room = await self._ask.look("rooms", prompts.PLACE, [photo], _room)
        head_count = 0
        if await self._yes_or_no("head counts", prompts.ANYONE, photo):
            head_count = 2 if await self._yes_or_no("head counts", prompts.SEVERAL, photo) else 1
        scene = self._context.name, chat, summary
        space = _SPACES.get(await self._ask.rating(self.prompts.space, *scene, limit=4), "unknown")
        self._context.count(f"photos first placed in {_SPACE_NAMES[space]}")
        candidates = await self._candidates(*scene) if head_count else ()
        return Interpretation(photo, chat, summary, space, room or "", head_count, candidates)

    async def _candidates(self, user: str, chat: str, summary: str) -> tuple[tuple[str, str], ...]:
        tokens = self._options.line_tokens
        lines = await self._ask.items(self.prompts.people, user, chat, summary, limit=_CANDIDATES, tokens=tokens)
        candidates = []
        for name, *rest in filter(None, map(reading.phrases, lines)):
            relation = rest[0].casefold() if rest else ""
            name = name if re.search(r"\w", name) else relation
            if name == user or self._check_name(name, chat):
                candidates.append((name, relation))
        return tuple(candidates)

    async def clarity(self, photo: Attachment) -> int | None:
        """Return how clearly a photo shows the face, from 1 to 9, or None if the reply cannot be parsed."""
        digits = tuple("123456789")
        return await self._ask.look("face ratings", prompts.FACE, [photo], reading.rating, choices=digits)

    async def same_face(self, reference: Attachment, photo: Attachment) -> bool | None:
        return await self._yes_or_no("face comparisons", prompts.SAME_FACE, reference, photo)

    async def same_room(self, room: str, references: Sequence[Attachment], photo: Attachment) -> bool | None:
        return await self._yes_or_no("room comparisons", prompts.SAME_ROOM.format(room), *references, photo)

    async def things(self, seen: Interpretation) -> list[Thing]:
        if not seen.summary:
            return []
        limit, tokens = self._options.things, self._options.things * self._options.line_tokens
        calls = await self._ask.calls(
            self.prompts.things, seen.summary, str(limit), names=("pet", "object"), tokens=tokens
        )
        # A small model lists things that the summary does not have.
        named = [(label, kind) for label, kind in calls if content(kind) & content(seen.summary)]
        self._context.count("things dropped, which the summary does not have", len(calls) - len(named))
        return await together(self._thing(seen, kind.casefold(), label == "pet") for label, kind in named[:limit])

    async def _thing(self, seen: Interpretation, kind: str, pet: bool) -> Thing:
        """Return a thing with its owner and, if it is the user's, its appearance.

        If the chat names no owner, the thing belongs to the owner of the place. In another person's place, a thing is
        the user's only if the chat mentions it.
        """
        tokens = self._options.line_tokens
        whose = await self._ask.rating(self.prompts.owner, self._context.name, seen.chat, kind, limit=3)
        claimed = whose == _USER_OWNS and (seen.space != "other" or bool(content(kind) & content(seen.chat)))
        thing = Thing(kind, pet, is_users=claimed or (whose == _NO_OWNER and seen.space == "user"))
        if pet and (thing.is_users or whose == _OTHER_OWNS):
            calls = await self._ask.calls(self.prompts.pet, seen.chat, kind, names=("name", "owner"), tokens=tokens)
            names = {label: name for label, name in calls if self._check_name(name, seen.chat)}
            thing = replace(thing, name=names.get("name", ""), owner="" if thing.is_users else names.get("owner", ""))
        if not thing.is_users:
            return thing
        return replace(thing, look=await self._describe("looks", prompts.LOOK.format(kind), seen.photo, tokens))

    async def facts(self, seen: Interpretation, things: Sequence[Thing]) -> list[str]:
        """Return the facts about the user that a photo suggests, except those that name a thing not the user's."""
        own, options = [thing.kind for thing in things if thing.is_users], self._options
        values = self._context.name, seen.chat, seen.summary, ", ".join(own)
        facts = await self._ask.items(self.prompts.habits, *values, limit=options.facts, tokens=options.line_tokens)
        others = content(" ".join(f"{thing.kind} {thing.name}" for thing in things if not thing.is_users))
        kept = [fact for fact in facts if not content(fact) & others]
        self._context.count("facts dropped, about things that are not the user's", len(facts) - len(kept))
        return kept

    async def query(self, question: str) -> tuple[str, tuple[str, ...]]:
        """Return the search words for a question, and the days or months that the question is about."""
        tokens = 2 * self._options.line_tokens
        calls = await self._ask.calls(self.prompts.query, question, names=("words", "date"), tokens=tokens)
        words, dates = (" ".join(value for name, value in calls if name == label) for label in ("words", "date"))
        return words, tuple(re.findall(r"\d{4}-\d\d(?:-\d\d)?", dates))
