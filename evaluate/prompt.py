"""The one answer prompt. The history comes first, so that a user's questions share its prefix."""

from collections.abc import Sequence

from cueforge.evaluate.memory import Entry
from cueforge.models.protocols import ChatRequest, Turn
from cueforge.schemas.history import Question

_INSTRUCTION = (
    "Answer a question about a user from their chat history. What their photos show and what is heard "
    "behind their voice messages count as evidence. Reply with the letter of the best option and nothing else."
)


def with_options(question: Question) -> str:
    return "\n".join([question.text, *(f"{option.letter}. {option.text}" for option in question.options)])


def answer_request(question: Question, entries: Sequence[Entry], max_tokens: int, seed: int) -> ChatRequest:
    lines, day = ["History:"] if entries else [], None
    for entry in entries:
        if entry.date != day:
            day = entry.date
            lines.append(f"[{day or 'undated'}]")
        lines.append(entry.text)
    asked = f"Question{f' on {question.date}' if question.date else ''}: {with_options(question)}"
    text = "\n".join([*lines, "", asked, "Letter:"]).lstrip()
    return ChatRequest(
        turns=(Turn(role="system", text=_INSTRUCTION), Turn(role="user", text=text)),
        max_tokens=max_tokens,
        seed=seed % 2**31,
        choices=tuple(option.letter for option in question.options),
    )
