"""What a file of decisions comes to: the verdict on each question, and the entries that no longer apply."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import Fault, InvalidData, pointer, suggest
from cueforge.schemas.records.review import DROPPED, DROPPED_WITH_GROUP, Decision, Take
from cueforge.schemas.review.decisions import DECISIONS, DecisionFile
from cueforge.schemas.review.originals import Family, Originals

_ONLY_FOR = {"text": "reword", "options": "reword", "medium": "remake"}


class Item(NamedTuple):
    """A question of a user and their twin."""

    user: str
    question: str


class Remake(NamedTuple):
    """A request for a medium. Its `key` differs with each request, and seeds the new medium."""

    at: int
    item: Item
    medium: str
    key: str


@dataclass(frozen=True)
class Verdict:
    entry: Decision
    """The last entry about the question."""
    wording: int | None = None
    """The index of the entry that rewords it."""
    remakes: tuple[Remake, ...] = ()
    saw_remade: bool = False
    """Whether the last entry was made about a medium that had been made again."""


def fault(at: int, key: str, message: str) -> Fault:
    return Fault(file=DECISIONS, pointer=pointer(at, key), message=message)


def _what(entry: Decision) -> str:
    return fingerprint(entry.decision, entry.text, entry.options, entry.medium)


def _pin_key(entry: Decision) -> str:
    return fingerprint(entry.user, entry.question, _what(entry))[:16]


class Review:
    """A split with its decisions. The constructor raises InvalidData if an entry is wrong."""

    def __init__(self, originals: Originals, file: DecisionFile | None = None) -> None:
        self.originals = originals
        self.file = file or DecisionFile.read(originals.store)
        self.verdicts: dict[Item, Verdict] = {}
        self.pins: defaultdict[str, tuple[str, ...]] = defaultdict(tuple)
        self._stale: dict[tuple[Item, str], int] = {}
        self._requests: Counter[tuple[str, str]] = Counter()
        entries = self.file.entries
        # Of equal entries, a person deletes the earlier, stale one, so the last pins are the ones to keep.
        counts = Counter(_pin_key(entry) for entry in entries if not entry.fingerprint)
        self._pinned = {key: list(originals.applied.pins.get(key, ())[-count:]) for key, count in counts.items()}
        if faults := [fault for at, entry in enumerate(entries) for fault in self._take_in(at, entry)]:
            raise InvalidData(self.file.with_lines(faults))

    def _take_in(self, at: int, entry: Decision) -> Iterator[Fault]:
        originals = self.originals
        item = Item(originals.family_of.get(entry.user, entry.user), entry.question)
        family = originals[item.user] if entry.user in originals.family_of else None
        pinned = None if entry.fingerprint else self._pinned[_pin_key(entry)]
        seen = entry.fingerprint or (pinned.pop(0) if pinned else None)
        if faults := [*_wrong_keys(at, entry), *(() if seen else self._unknown_ids(at, entry, family))]:
            yield from faults
            return
        if not seen:
            yield from self._contradiction(at, entry, item)
            seen = originals.as_shown(*item)
        if not entry.fingerprint:
            self.pins[_pin_key(entry)] += (seen,)
        words, media, *remade = seen.split("-")
        now = family.fingerprint(item.question).split("-") if family and item.question in family.own.key else ("", "")
        self._stale.pop((item, words), None)
        applies = words == now[0] and (media == now[1] or entry.decision in ("drop", "reword"))
        if not applies and entry.decision != "undo":
            self._stale[item, words] = at
        if family and words == now[0]:
            before = self.verdicts.pop(item, Verdict(entry))
            if applies and entry.decision != "undo":
                yield from self._decide(at, item, family, replace(before, entry=entry, saw_remade=bool(remade)))
            elif entry.decision == "remake" and before.wording is not None:
                self.verdicts[item] = before

    def _unknown_ids(self, at: int, entry: Decision, family: Family | None) -> Iterator[Fault]:
        if not family:
            yield fault(at, "user", f"there is no user {entry.user!r}; {suggest(entry.user, self.originals.family_of)}")
        elif entry.question not in family.own.key:
            hint = suggest(entry.question, family.own.key)
            yield fault(at, "question", f"{entry.user} has no question {entry.question!r}; {hint}")

    def _contradiction(self, at: int, entry: Decision, item: Item) -> Iterator[Fault]:
        """An entry about one twin is not meant to overrule a new one about the other."""
        other = self.verdicts[item].entry if item in self.verdicts else entry
        is_new = not other.fingerprint and _pin_key(other) not in self.originals.applied.pins
        both_fit = {entry.decision, other.decision} in ({"remake"}, {"remake", "reword"}) or entry.decision == "undo"
        if is_new and other.user != entry.user and _what(other) != _what(entry) and not both_fit:
            message = f"contradicts the {other.decision!r} for {other.user}; twins share a decision, so delete one"
            yield fault(at, "decision", message)

    def _decide(self, at: int, item: Item, family: Family, verdict: Verdict) -> Iterator[Fault]:
        entry = verdict.entry
        if entry.decision != "remake":
            self.verdicts[item] = replace(verdict, wording=at if entry.decision == "reword" else None)
            worded = {option.letter for option in family.own.question[item.question].options if option.text}
            for letter in sorted((entry.options or {}).keys() - worded):
                yield fault(at, "options", f"{item.question} has no option {letter} with a text; leave it out")
            return
        known, remakes = family.media_of(item.question), []
        wanted = [entry.medium] if entry.medium else family.own.key[item.question].evidence_media
        if not known:
            yield fault(at, "decision", f"{item.question} has no medium to make again; drop or reword it")
        elif not wanted or not set(wanted) <= set(known):
            yield fault(at, "medium", f"name a medium of {item.question}: {', '.join(known)}")
        for medium in wanted:
            self._requests[item.user, medium] += 1
            key = fingerprint(item.user, medium, family.hashes([medium]), self._requests[item.user, medium])
            remakes.append(Remake(at, item, medium, key[:24]))
        self.verdicts[item] = replace(verdict, remakes=(*verdict.remakes, *remakes))

    def stale(self) -> list[Fault]:
        """Return a warning for each decision about a question that has changed since, or is gone."""
        message = "is stale, and not applied: {} of {} is not what was reviewed; review it again, and delete this entry"
        return self.file.with_lines(
            fault(at, "question", message.format(item.question, item.user)) for (item, _), at in self._stale.items()
        )

    @property
    def stale_count(self) -> int:
        return len(self._stale)

    @cached_property
    def dropped(self) -> dict[Item, str]:
        """The reason for each question that is dropped."""
        chosen = [item for item, verdict in self.verdicts.items() if verdict.entry.decision == "drop"]
        companions = (Item(user, other) for user, id in chosen for other in self.originals[user].group_of(id))
        return dict.fromkeys(companions, DROPPED_WITH_GROUP) | dict.fromkeys(chosen, DROPPED)

    @cached_property
    def wordings(self) -> dict[Item, int]:
        """The index of the entry that rewords each question that stays."""
        found = {item: verdict.wording for item, verdict in self.verdicts.items() if item not in self.dropped}
        return {item: at for item, at in found.items() if at is not None}

    def _remakes(self) -> list[Remake]:
        return sorted(remake for verdict in self.verdicts.values() for remake in verdict.remakes)

    def takes(self, user: str) -> list[Take]:
        """Return the takes that replace media of a family. A later one wins."""
        made = self.originals.applied.takes
        return [made[one.key] for one in self._remakes() if one.item.user == user and one.key in made]

    def unmade(self) -> list[Remake]:
        """Return the last request for each medium, unless it is met, or its question is now dropped or accepted."""
        made = self.originals.applied.takes
        wanted = {
            (one.item.user, one.medium): one
            for one in self._remakes()
            if (one.key in made and not made[one.key].failure)
            or (one.item not in self.dropped and self.verdicts[one.item].entry.decision != "accept")
        }
        return [one for one in wanted.values() if one.key not in made or made[one.key].failure]


def _wrong_keys(at: int, entry: Decision) -> Iterator[Fault]:
    for key, decision in _ONLY_FOR.items():
        if getattr(entry, key) and entry.decision != decision:
            yield fault(at, key, f"is only for the decision {decision!r}; delete it, or change the decision")
    if entry.decision == "reword" and not (entry.text or entry.options):
        yield fault(at, "text", "a rewording needs the new stem as `text`, or new `options`")
