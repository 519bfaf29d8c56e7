"""The unit that builds one memory for one user, and answers their questions from it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Evaluate
from cueforge.evaluate.memories import ORACLE, memory_class
from cueforge.evaluate.memory import Context, Entry
from cueforge.evaluate.oracle import Oracle
from cueforge.evaluate.perception import PERCEPTS, as_entries, percepts_file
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
    settings: Evaluate
    run: Store

    @property
    def name(self) -> str:
        return f"answers/{self.user.id}-{fingerprint(self.memory)[:12]}"

    @property
    def file(self) -> str:
        return f"{WORK}/{self.name}.jsonl"

    def lines(self, outcomes: Sequence[dict[str, Any]]) -> bytes:
        """What came of each question, joined with its key. Only here, after answering, is a key read."""
        keys = {key.question: key for key in self.user.gold().keys}
        lines = []
        for question, outcome in zip(self.user.questions(), outcomes, strict=True):
            key = keys[question.id]
            answer = Answer(
                memory=self.memory,
                user=self.user.id,
                twin_of=self.user.twin_of,
                question=question.id,
                task=key.task,
                explicitness=key.explicitness,
                unanswerable=key.unanswerable,
                expected=key.answer,
                evidence=key.evidence,
                **outcome,
            )
            lines.append(dump("answer", answer, self.file, indent=None))
        return b"".join(lines)

    def all_failed(self, error: str) -> bytes:
        return self.lines([{"status": "error", "error": error}] * len(self.user.questions()))


async def _nothing(question: Question) -> Sequence[Entry]:
    return ()


@asynccontextmanager
async def _written(job: Answering, models: Models) -> AsyncIterator[Recall]:
    kind = memory_class(job.memory)
    if kind is None:
        yield Oracle(job.user).recall if job.memory == ORACLE else _nothing
        return
    memory = kind(Context(job.user.name, job.settings.k, models))
    try:
        for session in as_entries(job.user, PERCEPTS.validate_json(job.run.read(percepts_file(job.user.id)))):
            await memory.write(session)
        yield memory.recall
    finally:
        await memory.close()


async def answer_all(job: Answering, models: Models, tick: Tick) -> Output:
    async def ask(question: Question, recall: Recall) -> dict[str, Any]:
        try:
            entries = await recall(question.model_copy(update={"extra": {}}))
            reply = await models.answer(
                answer_request(question, entries, job.settings.answer_tokens, job.settings.seed)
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

    async with _written(job, models) as recall:
        outcomes = await together(ask(question, recall) for question in job.user.questions())
    first_error = next((outcome["error"] for outcome in outcomes if "error" in outcome), None)
    return Output({job.file: job.lines(outcomes)}, error=first_error)
