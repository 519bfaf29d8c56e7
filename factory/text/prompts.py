"""The prompts for the writer and the judge.

Each kind of prompt always starts with the same instruction and examples, so a small model has a pattern to follow and
that prefix is computed once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from cueforge.factory.catalog.language import language_pack, phrased
from cueforge.factory.planning.plan import Person, SessionPlan, Topic
from cueforge.models.protocols import Turn
from cueforge.schemas.base import Language
from cueforge.schemas.records.catalog import Trait

# How many of a session's latest messages the writer reads. The checks, not this window, keep facts consistent.
_WINDOW = 8


@dataclass(frozen=True)
class Prompt:
    turns: tuple[Turn, ...]
    max_tokens: int


def secret_names(trait: Trait) -> Sequence[str]:
    """Return the names of a trait that the judge must treat as secret.

    An item is listed by its name, because its labels, such as colours, are not secret on their own.
    """
    if trait.kind == "item":
        return trait.words[:1] or [value.words[0] for value in trait.values]
    return [value.label for value in trait.values]


class Prompts:
    def __init__(self, language: Language) -> None:
        self._pack = language_pack(language)
        self._labels = self._pack.labels
        self.stop = tuple(f"\n{self._labels[speaker]}" for speaker in ("user", "assistant"))

    def _prompt(self, kind: str, ask: str, examples: Sequence[tuple[str, str]] = ()) -> Prompt:
        pattern = self._pack.prompts[kind]
        turns = [Turn(role="system", text=pattern.instruction)]
        for given, written in examples or pattern.examples:
            turns += [Turn(role="user", text=given), Turn(role="assistant", text=written)]
        return Prompt((*turns, Turn(role="user", text=ask)), pattern.max_tokens)

    def _fields(self, **fields: str | None) -> str:
        return "\n".join(f"{self._labels[name]}: {text}" for name, text in fields.items() if text)

    def bio(self, person: Person) -> Prompt:
        age = f"{self._labels['age']} {person.age}" if person.age else None
        return self._prompt(
            "bio", ", ".join(filter(None, (age, person.occupation, person.temperament, person.description)))
        )

    def event(self, person: Person, session: SessionPlan, earlier: Sequence[str]) -> Prompt:
        ask = self._fields(
            about=person.description,
            job=person.occupation,
            fact=f"{session.topic.fact}.",
            earlier=" ".join(earlier),
            month=self._pack.months[session.date.month - 1],
            place=phrased(session.place),
            event=session.occasion,
        )
        return self._prompt("event", ask)

    def opening(self, topic: Topic, happened: str) -> Prompt:
        return self._prompt("opening", self._fields(fact=f"{topic.fact}.", today=happened))

    def aside(self, topic: Topic) -> Prompt:
        return self._prompt("aside", self._fields(fact=f"{topic.fact}."))

    def remark(self, text: str) -> Prompt:
        return self._prompt("remark", self._fields(fact=f"{text}."))

    def noting(self, message: str) -> Prompt:
        return self._prompt("noting", message)

    def _transcript(self, messages: Sequence[str]) -> str:
        speakers = self._labels["user"], self._labels["assistant"]
        return "\n".join([f"{speakers[index % 2]}: {text}" for index, text in enumerate(messages)][-_WINDOW:])

    def next_message(self, messages: Sequence[str], last: bool) -> Prompt:
        """Return the prompt for the message after `messages`, by the speaker whose turn it is."""
        if len(messages) % 2 == 0:
            kind, shown = "follow_up", 2
        else:
            kind, shown = ("closing", 3) if last else ("reply", 1)
        examples = [(self._transcript(chat[:shown]), chat[shown]) for chat in self._pack.chats]
        return self._prompt(kind, self._transcript(messages), examples)

    def rewording(self, stem: str) -> Prompt:
        return self._prompt("rewording", stem)

    def proofreading(self, stem: str) -> Prompt:
        return self._prompt("proofreading", stem)

    def judge(self, secrets: Sequence[Trait], messages: Sequence[str]) -> Prompt:
        """Return the judge's prompt. It lists all values alike, so the verdict cannot depend on which is true."""
        listed = "\n".join(f"- {', '.join(secret_names(trait))}" for trait in secrets)
        prompt = self._prompt("judge", "\n".join(messages))
        system = Turn(role="system", text=prompt.turns[0].text.replace("{secrets}", listed))
        return Prompt((system, *prompt.turns[1:]), prompt.max_tokens)
