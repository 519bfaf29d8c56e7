"""Checks on what the writer wrote. Each gives the reason for a rewrite, or None."""

import re
from collections.abc import Sequence

from cueforge.factory.plan import Person, Topic
from cueforge.factory.words import Words, content, kept

_FIRST_PERSON = Words(["I", "my", "me", "we", "our"])
_SECOND_PERSON = Words(["you", "your"])
# The only content words that a rewording may add or lose.
_INTERCHANGEABLE = content(
    "usual usually typical typically normally generally tend often frequently regularly suit suitable suited fit "
    "match best good ideal useful helpful colour color job occupation profession hold keep own lies close near "
    "located practised practiced enjoy travel commute kind type"
)
_GENDERED = Words(["he", "him", "his", "she", "her"])
_OUT_OF_ROLE = Words(["AI", "language model", "chatbot", "the assistant", "an assistant", "to assist", "the user"])
_NEGATION = re.compile(r"\b(not|never|no longer|used to|wish|except|least)\b|n['\u2019]t\b", re.IGNORECASE)
_DENIAL = re.compile(r"\b(never|no longer|used to|any ?more|quit|gave up|sold|not|don['\u2019]t)\b", re.IGNORECASE)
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


def _clauses(text: str) -> list[str]:
    return re.split(r"(?<=[.!?;])\s|,\s(?:and|but|so)\s", text)


def _is_own(clause: str, fact: str) -> bool:
    """Whether the clause has the fact's subject: "my boss cycles" does not say that I do."""
    return bool(Words(["I"] if fact.startswith("I ") else ["I", "my"]).find(clause))


def _denial(text: str, topic: Topic) -> str | None:
    """A later message may not take back the fact that opened the session."""
    assert topic.stated
    words = Words(topic.stated.words)
    denied = any(words.find(clause) and _DENIAL.search(clause) for clause in _clauses(text))
    return "fact_denied" if denied else None


def opening(text: str, person: Person, topic: Topic, happened: str) -> str | None:
    """It must assert the fact, since questions rest on it, and tell the event."""
    assert topic.stated
    words = Words(topic.stated.words)
    clauses = [clause for clause in _clauses(text) if _is_own(clause, topic.fact)]
    if not any(
        words.find(clause) and kept(topic.fact, clause) == 1 and not _NEGATION.search(clause) for clause in clauses
    ):
        return "fact_not_stated"
    news = content(happened) - content(topic.fact)
    return _as_user(text, person) or ("off_topic" if len(news & content(text)) < 0.4 * len(news) else None)


def _repeats(text: str, earlier: Sequence[str]) -> bool:
    return any(kept(text, before) > 0.8 and kept(before, text) > 0.6 for before in earlier)


def follow_up(text: str, person: Person, topic: Topic, earlier: Sequence[str]) -> str | None:
    if "?" in text or (_FIRST_PERSON.find(text) and _as_user(text, person)) or _SECOND_PERSON.find(text):
        return "out_of_role"
    if not content(text) & content(" ".join(earlier[-2:])) and not re.match(r"(Yes|No|Not)\b", text):
        return "off_topic"
    return "repeats" if _repeats(text, earlier) else _denial(text, topic)


def reply(text: str, topic: Topic, earlier: Sequence[str], last: bool) -> str | None:
    addresses_another = topic.other and re.search(rf", {re.escape(topic.other)}[.!?]", text)
    if addresses_another or _ASSISTANTS_LIFE.search(text):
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
    same_words = content(stem) ^ content(text) <= _INTERCHANGEABLE
    return None if same_names and same_sense and same_words else "meaning_changed"
