"""Checks on what the writer wrote. Each gives the reason for a rewrite, or None."""

import re
from collections.abc import Sequence

from cueforge.factory.plan import Person, Topic
from cueforge.factory.words import Words, content, kept

_FIRST_PERSON = Words(["I", "my", "me", "we", "our"])
_SECOND_PERSON = Words(["you", "your"])
_GENDERED = Words(["he", "him", "his", "she", "her"])
_OUT_OF_ROLE = Words(["AI", "language model", "chatbot", "the assistant", "an assistant", "to assist", "the user"])
_NEGATION = re.compile(r"\b(not|never|no longer|used to|wish|except|least)\b|n['\u2019]t\b", re.IGNORECASE)
# An assistant has no life of its own, and was not there.
_ASSISTANTS_LIFE = re.compile(
    r"\b(my|we|our|us)\b"
    r"|\bI(?! (hope|bet|think|can imagine|love (that|how))\b|['\u2019]m (so )?(glad|sorry|sure|happy)\b)\b",
    re.IGNORECASE,
)


def tidy(text: str) -> str:
    """One line, without the label or the quotation marks that a model may put round it."""
    line = re.sub(r"^(User|Assistant):\s*", "", " ".join(text.split()))
    return line[1:-1] if re.fullmatch(r'"[^"]*"', line) else line


def form(text: str) -> str | None:
    if len(text.split()) < 3:
        return "too_short"
    if not re.search(r"[.!?][\"')\u201d]?$", text) or re.search(r"[*\[\]{}<>#|]|\b(Fact|Today|Place|Event):", text):
        return "malformed"
    return "out_of_role" if _OUT_OF_ROLE.find(text) else None


def _as_user(text: str, person: Person) -> str | None:
    in_role = _FIRST_PERSON.find(text) and not Words([person.first_name]).find(text)
    return None if in_role and not _SECOND_PERSON.find(text) else "out_of_role"


def bio(text: str, person: Person) -> str | None:
    ages = set(re.findall(r"\d+", text)) - {str(person.age)}
    return _as_user(text, person) or ("off_topic" if kept(person.occupation, text) < 1 or ages else None)


def event(text: str, person: Person, topic: Topic) -> str | None:
    assert topic.stated
    about = Words([*topic.stated.words, *filter(None, [topic.other])])
    return _as_user(text, person) or (None if about.find(text) and content(text) - content(topic.fact) else "off_topic")


def opening(text: str, person: Person, topic: Topic, happened: str) -> str | None:
    """It must assert the fact, since questions rest on it, and tell the event."""
    assert topic.stated
    words = Words(topic.stated.words)
    clauses = re.split(r"(?<=[.!?;])\s|,\s(?:and|but|so)\s", text)
    if not any(
        words.find(clause) and kept(topic.fact, clause) == 1 and not _NEGATION.search(clause) for clause in clauses
    ):
        return "fact_not_stated"
    news = content(happened) - content(topic.fact)
    return _as_user(text, person) or ("off_topic" if len(news & content(text)) < 0.4 * len(news) else None)


def _repeats(text: str, earlier: Sequence[str]) -> bool:
    return any(kept(text, before) > 0.8 and kept(before, text) > 0.6 for before in earlier)


def follow_up(text: str, person: Person, earlier: Sequence[str]) -> str | None:
    if "?" in text or (_FIRST_PERSON.find(text) and _as_user(text, person)) or _SECOND_PERSON.find(text):
        return "out_of_role"
    if not content(text) & content(" ".join(earlier[-2:])) and not re.match(r"(Yes|No|Not)\b", text):
        return "off_topic"
    return "repeats" if _repeats(text, earlier) else None


def reply(text: str, earlier: Sequence[str], last: bool) -> str | None:
    if _ASSISTANTS_LIFE.search(text):
        return "out_of_role"
    if text.count("?") != (not last):
        return "wrong_turn"
    if not content(text) & content(earlier[-1]):
        return "off_topic"
    return "repeats" if _repeats(text, earlier) else None


def rewording(text: str, stem: str, names: Sequence[str]) -> str | None:
    if not text.endswith("?") or text.count("?") > 1 or re.search(r"[.!:]\s", text):
        return "malformed"
    same_names = all(name in text for name in names)
    same_sense = bool(_NEGATION.search(text)) == bool(_NEGATION.search(stem)) and not _SECOND_PERSON.find(text)
    same_sense &= not _GENDERED.find(text) or bool(_GENDERED.find(stem))  # the writer was told no gender
    lost, added = content(stem) - content(text), content(text) - content(stem)
    return None if same_names and same_sense and len(lost) <= 1 and len(added) <= 2 else "meaning_changed"
