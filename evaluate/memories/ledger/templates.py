"""The templates of the text that the ledger writes, in English and in Chinese."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.memories.ledger.sightings import Fact


@dataclass(frozen=True)
class Templates:
    seen: str
    heard: str
    elsewhere: str
    thing: str
    dates: str
    before: str
    superseded: str

    def facts(self, facts: Sequence[Fact]) -> Entry:
        """Return the facts as one entry, with a line for each owner and sense, and the date of the last sighting."""
        lines = defaultdict(list)
        for fact in facts:
            own_template = self.seen if fact.kind == "image" else self.heard
            lines[own_template if fact.own else self.elsewhere, fact.owner].append(self._thing(fact))
        texts = [line.format(owner=owner, things=", ".join(things)) for (line, owner), things in lines.items()]
        return Entry("\n".join(texts), max(filter(None, (fact.sightings[-1].date for fact in facts)), default=None))

    def _thing(self, fact: Fact) -> str:
        first, last = fact.sightings[0].date, fact.sightings[-1].date
        dates = self.dates.format(first, last) if first and last else ""
        before = self.before.format(fact.before) if fact.before else ""
        return self.thing.format(name=fact.name, count=fact.sessions, details=dates + before)


_ENGLISH = Templates(
    seen="Seen again and again in {owner}'s photos: {things}.",
    heard="Heard again and again behind {owner}'s voice: {things}.",
    elsewhere="At {owner}'s place: {things}.",
    thing="{name} ({count} chats{details})",
    dates=", {} to {}",
    before="; it has replaced: {}",
    superseded="[Changed in a later chat]",
)
_CHINESE = Templates(
    seen="{owner}的照片里反复出现: {things}。",
    heard="{owner}的语音背景里反复出现: {things}。",
    elsewhere="在{owner}家: {things}。",
    thing="{name} ({count}次聊天{details})",
    dates=", {}至{}",
    before="; 它取代了: {}",
    superseded="[后来的聊天里有变]",
)


def templates_for(language: str) -> Templates:
    return _CHINESE if language.partition("-")[0] == "zh" else _ENGLISH
