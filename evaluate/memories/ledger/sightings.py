"""The things that are seen at the edges of photos or heard behind voices, and the facts from those that recur."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.common.stemming import stems
from cueforge.schemas.records.history import Modality

_HOME = "place|home|house|flat|apartment|cottage|cabin|kitchen|garden|yard|(?:living |bed)?room|studio|office"
_HOSTED = re.compile(
    rf"\b(?i:at|in|(?<!home )(?<!back )from|to|visiting) (?:(?i:my|our|an?) )?(?:[\w-]+ ){{0,2}}?"
    rf"(?P<host>[\w-]+)['\u2019]s? (?:new )?(?:{_HOME})\b"
    r"|[在去到](?:我的?)?(?:朋友|同事|邻居|同学)?(?![我咱在回了大一两几这那哪每]|自己)(?P<zh>\w{1,6}?)的?家(?![具电务人庭乡])"
)
_BACK_HOME = re.compile(rf"(?i)\b(?:back home|(?:at|in) (?:my|our) (?:own )?(?:{_HOME}))\b|回到?家|在我?(?:自己)?家")


def speaker_of(entry: Entry) -> str:
    """Return the name of the round's first speaker."""
    return entry.text.partition(":")[0]


def first_message(entry: Entry) -> str:
    """Return the round's first message, without its photos or the reply."""
    return re.split(r"\n[^\n:]{1,40}: ", entry.unseen or entry.text, maxsplit=1)[0]


@dataclass(frozen=True)
class Sighting:
    """One occurrence of a thing in a photo or a clip."""

    name: str
    session: int
    date: datetime.date | None
    source: int
    """The number of the round that has the photo or the clip."""


@dataclass(frozen=True)
class Fact:
    """A thing that was seen or heard in enough sessions."""

    owner: str
    """The person in whose surroundings the thing was seen or heard."""
    own: bool
    """Whether the owner is the person who sent the media."""
    kind: Modality
    name: str
    sightings: tuple[Sighting, ...]
    before: str = ""
    """The name of the earlier form that this fact replaces, if any."""

    @property
    def sessions(self) -> int:
        return _sessions(self.sightings)


def _sessions(sightings: Sequence[Sighting]) -> int:
    return len({sighting.session for sighting in sightings})


def _agree(name: str, other: str) -> bool:
    """Return whether one name only adds detail to the other, as "red kite" does to "kite"."""
    return name.endswith(f" {other}") or other.endswith(f" {name}")


class Sightings:
    """One user's sightings, grouped by thing.

    In photos, names with the same last word are forms of one thing: a red kite, a blue kite and a kite.
    """

    def __init__(self, recurrences: int) -> None:
        self._recurrences = recurrences
        self._things: defaultdict[tuple[str, bool, Modality, str], list[Sighting]] = defaultdict(list)
        self._sessions = 0
        self.elsewhere = 0
        """The number of sightings at another person's place."""

    def add(self, session: Sequence[Entry], first: int) -> None:
        """Record a session's sightings. `first` is the number of the session's first round.

        Once a speaker says whose place they are at, that holds in the session until the speaker names another place.
        """
        hosts: dict[str, str] = {}
        for number, entry in enumerate(session, first):
            speaker, said = speaker_of(entry), first_message(entry)
            if match := _HOSTED.search(said):
                hosts[speaker] = match["host"] or match["zh"]
            elif _BACK_HOME.search(said):
                hosts.pop(speaker, None)
            host = hosts.get(speaker, speaker)
            own = host in (speaker, *speaker.split())
            for medium in entry.media:
                for name in medium.things:
                    # Sounds' names end in the same few verbs, so only the whole name identifies a sound.
                    head = "".join(stems(name)[-1:]) if medium.kind == "image" else name
                    sighting = Sighting(name, self._sessions, entry.date, number)
                    self.elsewhere += not own
                    self._things[speaker if own else host, own, medium.kind, head or name].append(sighting)
        self._sessions += 1

    def facts(self) -> Iterator[Fact]:
        """Yield a fact for each thing that recurs. A later form that recurs too replaces the usual form."""
        for (owner, own, kind, _), sightings in self._things.items():
            if _sessions(sightings) < self._recurrences:
                continue
            forms = defaultdict(list)
            for sighting in sightings:
                forms[sighting.name].append(sighting)
            usual = max(forms.values(), key=lambda form: (_sessions(form), form[-1].session))
            newer = [
                form
                for form in forms.values()
                if _sessions(form) >= self._recurrences
                and form[0].session > usual[-1].session
                and not _agree(form[0].name, usual[0].name)
            ]
            if newer:
                newest = max(newer, key=lambda form: form[-1].session)
                yield Fact(owner, own, kind, newest[0].name, tuple(newest), before=usual[0].name)
            else:
                settled = _sessions(usual) >= self._recurrences
                yield Fact(owner, own, kind, usual[0].name, tuple(usual if settled else sightings))
