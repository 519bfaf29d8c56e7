"""Asking the answerer one question, with the entries that a memory recalled for it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cueforge.cluster.units import report_reply
from cueforge.cluster.whole_replies import whole_reply
from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.answering.history import History, pictures_of
from cueforge.evaluate.common.memory import Attachment, Entry
from cueforge.evaluate.common.meter import metering
from cueforge.evaluate.common.prompt import Piece, answer_request
from cueforge.evaluate.parsing.choice import read_choice
from cueforge.models.protocols import Chat, ChatReply, ChatRequest, Rejected
from cueforge.schemas.records.history import Modality, Question


def fault_of(reply: ChatReply, role: str) -> str | None:
    """Return an error message if a reply is truncated or empty and so cannot be scored, or else None."""
    if reply.cut:
        return (
            f"the reply of models.{role} is cut at its token limit. If models.{role}.options sets max_tokens or "
            "max_completion_tokens, raise that; otherwise raise evaluate.answer_tokens to 16000 or more"
        )
    return None if reply.text else f"the reply of models.{role} is empty, or holds only thinking"


def within(budget: int | None, entries: Sequence[Entry], ranked: bool, tokens: Callable[[str], int]) -> list[Entry]:
    """Return the whole entries that fit the token budget: the first ones if `ranked`, otherwise the last ones."""
    kept = []
    for entry in entries if ranked else reversed(entries):
        if budget is not None and (budget := budget - tokens(entry.text)) < 0:
            break
        kept.append(entry)
    return kept if ranked else kept[::-1]


def ranking(entries: Sequence[Entry]) -> tuple[str | None, ...]:
    """Return the entries' round ids in rank order, each once. An entry with no new round takes one rank, as None."""
    places: list[str | None] = []
    for entry in entries:
        places += [one for one in dict.fromkeys(entry.rounds) if one not in places] or [None]
    return tuple(places)


def turned(question: Question, places: int) -> tuple[Question, dict[str, str]]:
    """Return the question with its options rotated by `places`, and a map from each old letter to its new letter."""
    letters = [option.letter for option in question.options]
    moved = {letter: letters[(index + places) % len(letters)] for index, letter in enumerate(letters)}
    options = [option.model_copy(update={"letter": moved[option.letter]}) for option in question.options]
    options.sort(key=lambda option: letters.index(option.letter))
    return question.model_copy(update={"options": tuple(options)}), moved


class _Prompt(NamedTuple):
    request: ChatRequest
    question: Question
    """The question as the answerer sees it."""
    sent: list[Attachment]
    unsent: Counter[Modality]


@dataclass(frozen=True)
class Asker:
    """A helper that builds the prompt for a question and sends it to the answerer.

    `senses` are the modalities that the answerer gets as files. None means that the evidence is text only.
    """

    history: History
    config: Evaluate
    language: str
    free_instruction: str
    senses: frozenset[Modality] | None
    answerer: Chat

    def _prompt(self, question: Question, read: Sequence[Entry], repeat: int) -> _Prompt:
        entries: list[Sequence[Piece]] = [(entry.text,) for entry in read]
        pictures, unsent = {}, Counter[Modality]()
        if self.senses is not None:
            for index, entry in enumerate(read):
                entries[index], stay = self.history.with_media(entry, self.senses)
                unsent += stay
            offered = pictures_of([question])
            files = self.history.files if "image" in self.senses else {}
            pictures = {image: files[image] for image in offered if image in files}
            unsent.update("image" for image in offered if image not in pictures)
        shown, _ = turned(self.history.worded(question, pictures), repeat)
        dated = [(entry.date, pieces) for entry, pieces in zip(read, entries, strict=True)]
        limit, seed = self.config.answer_tokens, self.config.seed + repeat
        request = answer_request(shown, dated, pictures, limit, seed, self.language, self.free_instruction)
        sent = [piece for pieces in entries for piece in pieces if isinstance(piece, Attachment)]
        return _Prompt(request, shown, sent, unsent)

    async def accepts(self, question: Question, read: Sequence[Entry], repeat: int) -> bool:
        """Return whether the answerer's content filter accepts this prompt. The call counts toward no answer's cost."""
        try:
            with metering():
                await self.answerer(self._prompt(question, read, repeat).request)
        except Rejected:
            return False
        return True

    async def ask(
        self, question: Question, read: Sequence[Entry], repeat: int
    ) -> tuple[dict[str, Any], list[Attachment]]:
        """Ask the question, and return the answer's fields and the media that were sent."""
        request, shown, sent, unsent = self._prompt(question, read, repeat)
        with metering() as meter:
            reply = await whole_reply(self.answerer, request)
        outcome: dict[str, Any]
        if fault := fault_of(reply, "answer"):
            outcome = {"status": "error", "error": fault, "choice": None}
        elif choice := (read_choice(reply.text, shown.options, shown.text) if shown.options else reply.text):
            outcome = {"status": "ok", "choice": choice}
        else:
            outcome, fault = {"status": "unparsed", "choice": None}, f"no answer is in {reply.text[:200]!r}"
        report_reply("answer", fault)
        return outcome | {
            "reply": reply.text,
            "cut": reply.cut,
            "sent": Counter(one.kind for one in request.turns[-1].shown),
            "unsent": unsent,
            "answering": meter.cost,
        }, sent
