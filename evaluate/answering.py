"""The unit that builds one memory for one user, and answers their questions from it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Evaluate
from cueforge.evaluate.memories import NO_CONTEXT, ORACLE, ORACLE_PERCEIVED, WORDS_ONLY, memory_class
from cueforge.evaluate.memory import Context, Entry
from cueforge.evaluate.oracle import Oracle, true_percepts, true_words
from cueforge.evaluate.perception import (
    HISTORY,
    OPTIONS,
    PERCEPTS,
    Percept,
    as_entries,
    in_words,
    percepts_file,
    pictures_of,
)
from cueforge.evaluate.prompt import answer_request
from cueforge.evaluate.replies import read_choice
from cueforge.models.protocols import ModelError, Models
from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import dump
from cueforge.schemas.history import Question
from cueforge.schemas.result import Answer
from cueforge.schemas.split import WORK, UserFiles
from cueforge.schemas.store import Store

Recall = Callable[[Question], Awaitable[Sequence[Entry]]]


@dataclass(frozen=True)
class Answering:
    user: UserFiles
    memory: str
    asked: tuple[str, ...]
    """Ids of questions."""
    settings: Evaluate
    language: str
    run: Store

    @property
    def name(self) -> str:
        return f"answers/{self.user.id}-{fingerprint(self.memory)[:12]}"

    @property
    def file(self) -> str:
        return f"{WORK}/{self.name}.jsonl"

    def percepts(self, part: str) -> dict[str, Percept]:
        if self.memory == ORACLE:
            return true_percepts(self.user)
        return PERCEPTS.validate_json(self.run.read(percepts_file(part, self.user.id)))

    def questions(self) -> list[Question]:
        by_id = {question.id: question for question in self.user.questions()}
        asked = [by_id[one] for one in self.asked]
        pictures = self.percepts(OPTIONS) if pictures_of(asked) else {}
        return [in_words(question, pictures, self.language) for question in asked]

    def lines(self, outcomes: Sequence[dict[str, Any]]) -> bytes:
        """What came of each question, joined with its key. Only the oracles read a key before this."""
        keys = {key.question: key for key in self.user.gold().keys}
        lines = []
        for question, outcome in zip(self.asked, outcomes, strict=True):
            key = keys[question]
            answer = Answer(
                memory=self.memory,
                user=self.user.id,
                twin_of=self.user.twin_of,
                question=question,
                task=key.task,
                explicitness=key.explicitness,
                unanswerable=key.unanswerable,
                group=key.group,
                expected=key.answer,
                evidence=key.evidence,
                **outcome,
            )
            lines.append(dump("answer", answer, self.file, indent=None))
        return b"".join(lines)

    def all_failed(self, error: str) -> bytes:
        return self.lines([{"status": "error", "error": error}] * len(self.asked))


def _baseline(job: Answering) -> Recall:
    if job.memory not in (NO_CONTEXT, WORDS_ONLY):
        return Oracle(job.user, job.asked, job.percepts(HISTORY), job.language).recall
    entries = true_words(job.user, job.language) if job.memory == WORDS_ONLY else []

    async def recall(question: Question) -> Sequence[Entry]:
        return entries

    return recall


@asynccontextmanager
async def _written(job: Answering, models: Models) -> AsyncIterator[Recall]:
    kind = memory_class(job.memory)
    if kind is None:
        yield _baseline(job)
        return
    memory = kind(Context(job.user.name, job.settings.k, models))
    try:
        for session in as_entries(job.user, job.percepts(HISTORY), job.language):
            await memory.write(session)
        yield memory.recall
    finally:
        await memory.close()


async def answer_all(job: Answering, models: Models, tick: Tick) -> Output:
    async def ask(question: Question, recall: Recall) -> dict[str, Any]:
        try:
            entries = await recall(question)
            reply = await models.answer(
                answer_request(question, entries, job.settings.answer_tokens, job.settings.seed, job.language)
            )
        except Exception as error:  # a memory's own fault fails its question, like a failed call
            cause = str(error) if isinstance(error, ModelError) else f"{type(error).__name__}: {error}"
            return {"status": "error", "error": cause}
        finally:
            tick(job.memory)
        choice = read_choice(reply.text, question.options, reply.cut)
        return {
            "status": "ok" if choice else "unparsed",
            "reply": reply.text,
            "choice": choice,
            "recalled": tuple(dict.fromkeys(round_ for entry in entries for round_ in entry.rounds)),
            "prompt_tokens": reply.prompt_tokens,
            "cut": reply.cut,
        }

    questions = job.questions()
    if job.memory in (ORACLE, ORACLE_PERCEIVED):  # like prompts go together, while their prefix is still cached
        evidence = {key.question: key.evidence for key in job.user.gold().keys}
        questions.sort(key=lambda question: evidence[question.id])
    async with _written(job, models) as recall:
        replies = await together(ask(question, recall) for question in questions)
    by_id = {question.id: outcome for question, outcome in zip(questions, replies, strict=True)}
    outcomes = [by_id[question] for question in job.asked]
    first_error = next((outcome["error"] for outcome in outcomes if "error" in outcome), None)
    return Output({job.file: job.lines(outcomes)}, error=first_error)
