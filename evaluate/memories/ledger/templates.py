"""The templates of the text that the ledger writes, in English and in Chinese."""

from dataclasses import dataclass

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.memories.ledger.sightings import Fact


@dataclass(frozen=True)
class Templates:
    seen: str
    heard: str
    elsewhere: str
    since: str
    before: str
    superseded: str

    def fact(self, fact: Fact) -> Entry:
        """Return a fact as an entry, with the date of its last sighting."""
        first, last = fact.sightings[0].date, fact.sightings[-1].date
        own_template = self.seen if fact.kind == "image" else self.heard
        template = own_template if fact.own else self.elsewhere
        text = template.format(
            owner=fact.owner, name=fact.name, count=fact.sessions, since=self.since.format(first) if first else ""
        )
        return Entry(text + (self.before.format(fact.before) if fact.before else ""), last)


_ENGLISH = Templates(
    seen="Seen again and again in {owner}'s photos ({count} chats{since}): {name}.",
    heard="Heard again and again behind {owner}'s voice ({count} chats{since}): {name}.",
    elsewhere="At {owner}'s place ({count} chats{since}): {name}.",
    since=" since {}",
    before=" It has replaced: {}.",
    superseded="[Changed in a later chat]",
)
_CHINESE = Templates(
    seen="{owner}的照片里反复出现 ({since}{count}次聊天): {name}。",
    heard="{owner}的语音背景里反复出现 ({since}{count}次聊天): {name}。",
    elsewhere="在{owner}家 ({since}{count}次聊天): {name}。",
    since="{}以来",
    before="它取代了: {}。",
    superseded="[后来的聊天里有变]",
)


def templates_for(language: str) -> Templates:
    return _CHINESE if language.partition("-")[0] == "zh" else _ENGLISH
