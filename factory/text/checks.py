"""Checks on the writer's text. Each check returns the reason for a rewrite, or None if the text passes."""

import re
from collections.abc import Sequence

from cueforge.factory.planning.plan import Person, Topic
from cueforge.factory.text.form import FormChecks, ends_a_sentence, plain, without
from cueforge.schemas.base import Language
from cueforge.schemas.words import Words, content, kept, stems, tokens

# Words that can be names, but are too common to forbid.
_UNAVOIDABLE = ("a", "an", "the", "i", "me", "my", "do", "so", "to")


def _clauses(text: str) -> list[str]:
    return re.split(r"(?<=[.!?;])\s|,\s(?:and|but|so)\s", plain(text))


def _repeats(text: str, earlier: Sequence[str]) -> bool:
    return any(kept(text, before) > 0.8 and kept(before, text) > 0.6 for before in earlier)


class Checks(FormChecks):
    """The text checks for one user: those of form and role, and those of what a text says."""

    def __init__(self, language: Language, person: Person) -> None:
        super().__init__(language, person)
        self._first_person, self._second_person = Words(self._pack.first_person), Words(self._pack.second_person)

    def _negations(self, text: str) -> int:
        return len(re.findall(self._pack.negation, plain(text), re.IGNORECASE))

    def _names_user(self, text: str) -> bool:
        """Return whether the text names the user. The job is ignored, so that a user called Baker can be a baker."""
        name, job = self._person.called, self._person.occupation
        return name.lower() not in _UNAVOIDABLE and bool(Words([name]).find(without(text, [job])))

    def _addresses(self, text: str) -> bool:
        return bool(self._second_person.find(self._without_own(text)))

    def _as_user(self, text: str, *, may_name: bool = False) -> str | None:
        """Check the form of a bio or an event, in which the user speaks of themselves to nobody."""
        in_role = self._first_person.find(text) and (may_name or not self._names_user(text))
        return self.form(text) or (None if in_role and not self._addresses(text) else "out_of_role")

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
        return self.user_turn(text) or (None if stated else "fact_not_stated")

    def remark(self, text: str, fact: str, forbidden: Words) -> str | None:
        """Check that the text is the planned remark with at most a lead-in, as the key depends on its exact words."""
        if fault := self.user_turn(text):
            return fault
        if not ends_a_sentence(text):  # a round's remarks are joined into one message
            return "unfinished"
        words, own = tokens(text), tokens(fact)
        if words[-len(own) :] != own or "?" in plain(text):
            return "fact_not_stated"
        lead = words[: -len(own)]
        if not set(lead) <= set(tokens(self._pack.lead_ins)):
            return "meaning_changed"
        return "leak" if forbidden.find(" ".join(lead)) else None

    def noting(self, text: str) -> str | None:
        """Check the assistant's reply to a remark. The reply may not ask a question, since nobody will answer."""
        return "wrong_turn" if "?" in plain(text) else self.reply(text, (), (), to_be_answered=False)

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
        """Check that a user's later message is a valid turn, is on topic and is no repeat."""
        if fault := self.user_turn(text):
            return fault
        if not content(text) & content(" ".join(earlier[-2:])) and not re.match(self._pack.yes_or_no, text):
            return "off_topic"
        return "repeats" if _repeats(text, earlier) else None

    def reply(self, text: str, others: Sequence[str], earlier: Sequence[str], to_be_answered: bool) -> str | None:
        """Check that an assistant's message is a valid turn and no repeat, and asks a question if `to_be_answered`."""
        if fault := self.assistant_turn(text, others):
            return fault
        if to_be_answered and "?" not in plain(text):
            return "wrong_turn"
        return "repeats" if _repeats(text, earlier) else None

    def rewording(self, text: str, stem: str, other: str) -> str | None:
        """Check that a reworded stem is a single question with the same names and meaning."""
        if fault := self.form(text):
            return fault
        line = plain(text)
        if (
            not line.endswith("?")
            or line.count("?") > 1
            or re.search(r"[.!:]\s", line.replace(self._person.called, ""))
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
