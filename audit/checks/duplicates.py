"""The check for near-duplicate questions, sessions and histories, which would count the same thing twice."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from itertools import combinations

from cueforge.audit.common.subjects import Item, Subject
from cueforge.audit.common.verdicts import faultless
from cueforge.schemas.records.audit import Check
from cueforge.schemas.words import tokens

_ALIKE = 0.8
# A message in more histories than this is a stock phrase, and is not used to find similar histories.
_STOCK = 50


def _overlap(first: Set[Hashable], second: Set[Hashable]) -> float:
    return len(first & second) / max(len(first), len(second), 1)


def _same_question(first: Item, second: Item) -> bool:
    one, other = tokens(first.stem), tokens(second.stem)
    if one == other or not (first.key.trait and second.key.trait):
        return _overlap(set(one), set(other)) >= _ALIKE
    return first.key.trait == second.key.trait


def _questions(subject: Subject) -> Iterator[str]:
    pictured = {one.id for one in subject.questions if any(option.image for option in one.options)}
    by_options: defaultdict[Hashable, list[Item]] = defaultdict(list)
    for item in subject.items:
        by_options[item.key.question in pictured, frozenset(map(tokens, item.options))].append(item)
    for items in by_options.values():
        for first, second in combinations(items, 2):
            if _same_question(first, second):
                yield f"{second.place}: it repeats {first.key.question}"


def _alike(texts: Mapping[str, Set[int]]) -> Iterator[tuple[str, str]]:
    """Yield pairs of a name and an earlier name that has mostly the same messages."""
    holders: defaultdict[int, list[str]] = defaultdict(list)
    for name, messages in texts.items():
        sharing = Counter(other for message in messages for other in holders[message])
        for other, _ in sharing.most_common(3):
            if _overlap(messages, texts[other]) >= _ALIKE:
                yield name, other
                break
        for message in messages:
            if len(holders[message]) < _STOCK:
                holders[message].append(name)


def near_duplicates(subjects: Sequence[Subject]) -> Check:
    """Check for near-duplicates among each user's questions and sessions, and among the users' histories.

    Twins are skipped, and questions are not compared across users, because both are similar by design.
    """
    findings: list[str] = []
    histories, n = {}, 0
    for subject in (one for one in subjects if not one.files.twin_of):
        sessions: defaultdict[str, set[int]] = defaultdict(set)
        for session, _, text in subject.texts():
            sessions[session].add(hash(tokens(text)))
        histories[subject.id] = set().union(*sessions.values())
        findings += _questions(subject)
        findings += (f"{subject.id}, session {one}: it repeats {other}" for one, other in _alike(sessions))
        n += len(subject.items) + len(sessions) + 1
    findings += (f"{one}: their history repeats that of {other}" for one, other in _alike(histories))
    return faultless("near-duplicates", findings, n, "questions, sessions and histories")
