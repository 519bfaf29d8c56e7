"""Checks on the writer's text. Each check returns the reason for a rewrite, or None if the text passes."""

import re
from collections.abc import Iterable, Sequence

from cueforge.factory.catalog.language import language_pack
from cueforge.factory.planning.plan import Person, Topic
from cueforge.schemas.base import Language
from cueforge.schemas.words import Words, content, content_words, kept, length, stems, tokens

# Maps Chinese and typographic punctuation to ASCII.
_MARKS = str.maketrans(
    {"\u3002": ". ", "\uff01": "! ", "\uff1f": "? ", "\uff1b": "; ", "\uff0c": ", ", "\uff1a": ": "}
    | {"\u2019": "'", "\u201c": '"', "\u201d": '"'}
)
_STRAY_MARKS = r"[*\[\]{}<>#|]"
# Words that can be names, but are too common to forbid.
_UNAVOIDABLE = ("a", "an", "the", "i", "me", "my", "do", "so", "to")
# Matches a writer that calls itself an AI, in English or Chinese. "I'm an AI researcher" does not match.
_AS_A_MODEL = re.compile(
    r"\b(?:as|am|I'm) (?:just |only )?(?:an?|your|the) (?:(?:helpful|virtual|large|AI) )*"
    r"(?:AI|chatbot|language model|(?<=AI )model|assistant)(?: ?[,.!;]| (?:I|so|that|created|developed|trained)\b)"
    r"|(?:作为|我只?是)(?:一[个名款])?(?:AI|人工智能|语言模型|机器人|助手)+[,.!;我]",
    re.IGNORECASE,
)


def _plain(text: str) -> str:
    return text.translate(_MARKS).strip()


def _clauses(text: str) -> list[str]:
    return re.split(r"(?<=[.!?;])\s|,\s(?:and|but|so)\s", _plain(text))


def _repeats(text: str, earlier: Sequence[str]) -> bool:
    return any(kept(text, before) > 0.8 and kept(before, text) > 0.6 for before in earlier)


def _without(text: str, phrases: Iterable[str | None], flags: int = re.IGNORECASE) -> str:
    """Return the text with a neutral word in place of each of these phrases."""
    for phrase in sorted(map(_plain, filter(None, phrases)), key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z0-9]){re.escape(phrase)}(?![A-Za-z0-9])", "x", _plain(text), flags=flags)
    return text


class Checks:
    """The text checks for one user.

    Words from the persona, as in "AI researcher" or "C# developer", never fail a role or form check.
    """

    def __init__(self, language: Language, person: Person) -> None:
        self._pack = words = language_pack(language)
        self._person = person
        self._first_person, self._second_person = Words(words.first_person), Words(words.second_person)
        own = [field for field in (person.occupation, person.temperament, person.description) if field]
        self._about = " ; ".join(own)
        marked = [word for word in re.findall(r"[^\s,.;:()/]+", self._about) if re.search(_STRAY_MARKS, word)]
        self._own_phrases = [*own, *(word for word in marked if tokens(word))]
        self._out_of_role = Words(phrase for phrase in words.out_of_role if not self._is_own(phrase))

    def _is_own(self, phrase: str) -> bool:
        return bool(Words([phrase, " ".join(content_words(phrase))]).find(self._about))

    def _without_own(self, text: str) -> str:
        """Return the text without the persona's name and the phrases that it copies from the persona."""
        return _without(_without(text, self._own_phrases), [self._person.called], re.NOFLAG)

    def _negations(self, text: str) -> int:
        return len(re.findall(self._pack.negation, _plain(text), re.IGNORECASE))

    def tidy(self, text: str) -> str:
        """Return the text as one line, without the speaker label or quotation marks that a model may add."""
        labels = self._pack.labels
        line = re.sub(rf"^({labels['user']}|{labels['assistant']})[:\uff1a]\s*", "", " ".join(text.split()))
        return line[1:-1] if re.fullmatch(r'"[^"]*"', _plain(line)) else line

    def form(self, text: str) -> str | None:
        """Check that a text is long enough, ends as a sentence, has no markup and stays in role."""
        if length(text) < 3:
            return "too_short"
        stray, rest = rf"{_STRAY_MARKS}|\b({'|'.join(self._pack.labels.values())}):", self._without_own(text)
        if not re.search(r"[.!?] ?[\"')]?$", _plain(text)) or re.search(stray, rest):
            return "malformed"
        as_a_model = Words(self._pack.out_of_role).find(rest) and _AS_A_MODEL.search(rest)
        return "out_of_role" if as_a_model or self._out_of_role.find(rest) else None

    def _names_user(self, text: str) -> bool:
        """Return whether the text names the user. The job is ignored, so that a user called Baker can be a baker."""
        name, job = self._person.called, self._person.occupation
        return name.lower() not in _UNAVOIDABLE and bool(Words([name]).find(_without(text, [job])))

    def _addresses(self, text: str) -> bool:
        return bool(self._second_person.find(self._without_own(text)))

    def _as_user(self, text: str, *, may_name: bool = False) -> str | None:
        in_role = self._first_person.find(text) and (may_name or not self._names_user(text))
        return None if in_role and not self._addresses(text) else "out_of_role"

    def bio(self, text: str) -> str | None:
        """Check that a bio is in the user's voice, matches the persona and invents no number."""
        person = self._person
        invented = set(re.findall(r"\d+", text)) - set(re.findall(r"\d+", f"{person.age} {self._about}"))
        seeded = kept(person.occupation, text) == 1 if person.occupation else kept(person.description or "", text)
        named = bool(Words([person.called]).find(self._about))  # if so, the writer's prompt contains the name
        return self._as_user(text, may_name=named) or ("off_topic" if invented or not seeded else None)

    def event(self, text: str, topic: Topic, earlier: Sequence[str]) -> str | None:
        """Check that an event is in the user's voice, is about the topic, adds to the fact and is no repeat."""
        assert topic.stated
        about = Words(topic.stated.words, filter(None, [topic.other or topic.stated.label]))
        if not about.find(text) or not content(text) - content(topic.fact):
            return self._as_user(text) or "off_topic"
        return self._as_user(text) or ("repeats" if _repeats(text, earlier) else None)

    def states(self, text: str, topic: Topic) -> str | None:
        """Check that the text asserts the topic's fact, because questions depend on that fact."""
        assert topic.stated
        # "My boss cycles" does not say that I do.
        subject = Words(["I"]) if topic.fact.startswith("I ") else self._first_person
        stated = any(
            subject.find(clause)
            and Words(topic.stated.words).find(clause)
            and kept(topic.fact, clause) == 1
            and self._negations(clause) == self._negations(topic.fact)
            for clause in _clauses(text)
        )
        return self._as_user(text) if stated else "fact_not_stated"

    def remark(self, text: str, fact: str, forbidden: Words) -> str | None:
        """Check that the text is the planned remark with at most a lead-in, as the key depends on its exact words."""
        words, own = tokens(text), tokens(fact)
        if words[-len(own) :] != own or "?" in _plain(text):
            return "fact_not_stated"
        lead = words[: -len(own)]
        if not set(lead) <= set(tokens(self._pack.lead_ins)):
            return "meaning_changed"
        return "leak" if forbidden.find(" ".join(lead)) else None

    def noting(self, text: str) -> str | None:
        """Check the assistant's reply to a remark. The reply may not ask a question, since nobody will answer."""
        return "wrong_turn" if "?" in _plain(text) else self.reply(text, (), (), to_be_answered=False)

    def opening(self, text: str, topic: Topic, happened: str) -> str | None:
        """Check that a session's first message states the fact and tells of the event that `happened`."""
        news = content(happened) - content(topic.fact)
        return self.states(text, topic) or ("off_topic" if len(news & content(text)) < 0.4 * len(news) else None)

    def keeps(self, text: str, facts: Sequence[Topic]) -> str | None:
        """Check that a message neither denies a fact of its session nor turns a lure into a valid answer."""
        for topic in facts:
            assert topic.stated
            words = Words(topic.stated.words)
            if any(
                words.find(clause) and self._negations(clause) > self._negations(topic.fact)
                for clause in _clauses(text)
            ):
                return "fact_denied"
            if words.find(text) and topic.premise & content(text):
                return "lure_spoiled"
        return None

    def follow_up(self, text: str, earlier: Sequence[str]) -> str | None:
        """Check that a user's later message is in role and on topic, asks no question and is no repeat."""
        out_of_role = self._as_user(text) if self._first_person.find(text) else self._addresses(text)
        if out_of_role or "?" in _plain(text):
            return "out_of_role"
        if not content(text) & content(" ".join(earlier[-2:])) and not re.match(self._pack.yes_or_no, text):
            return "off_topic"
        return "repeats" if _repeats(text, earlier) else None

    def reply(self, text: str, others: Sequence[str], earlier: Sequence[str], to_be_answered: bool) -> str | None:
        """Check that an assistant's message is in role, is no repeat, and asks a question if `to_be_answered`."""
        plain = _plain(text)
        addresses_another = any(re.search(rf", {re.escape(other)}[.!?]", plain) for other in others if other)
        if addresses_another or re.search(self._pack.assistants_life, self._without_own(text), re.IGNORECASE):
            return "out_of_role"
        if to_be_answered and "?" not in plain:
            return "wrong_turn"
        return "repeats" if _repeats(text, earlier) else None

    def rewording(self, text: str, stem: str, other: str) -> str | None:
        """Check that a reworded stem is a single question with the same names and meaning."""
        plain = _plain(text)
        if (
            not plain.endswith("?")
            or plain.count("?") > 1
            or re.search(r"[.!:]\s", plain.replace(self._person.called, ""))
        ):
            return "malformed"
        same_names = self._person.called in text and other in text
        same_sense = self._negations(text) == self._negations(stem) and not self._addresses(text)
        same_sense &= all(bool(Words(group).find(text)) == bool(Words(group).find(stem)) for group in self._pack.senses)
        # The word order must match too, or "Ann's friend Bo" could become "Bo's friend Ann".
        free = content(self._pack.interchangeable)
        same_words = [word for word in stems(stem) if word not in free] == [
            word for word in stems(text) if word not in free
        ]
        return None if same_names and same_sense and same_words else "meaning_changed"
