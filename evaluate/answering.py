"""The unit that builds one memory for one user, and answers their questions from it."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cache
from itertools import islice
from typing import Any

from cueforge.cluster.units import Output, Tick, in_turn, one_by_one, together
from cueforge.evaluate.asking import Asker, ranking, within
from cueforge.evaluate.grid import removed
from cueforge.evaluate.history import History, pictures_of
from cueforge.evaluate.jobs import Answering, Place
from cueforge.evaluate.judge import judge
from cueforge.evaluate.memories import WORDS_ONLY
from cueforge.evaluate.memory import Attachment, Context, Entry
from cueforge.evaluate.meter import Meter, metered, metering
from cueforge.evaluate.rules import RULES
from cueforge.evaluate.tracing import Tracer
from cueforge.models.protocols import Models
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.history import Question
from cueforge.schemas.result import Cost, Setup

Recall = Callable[[Question], Awaitable[Sequence[Entry]]]
_COMPOSED_ENTRIES, _COMPOSED_LETTERS = 25, 500


async def answer_all(job: Answering, models: Models, tick: Tick) -> Output:
    async with in_turn():
        answerer = _Answerer(job, models, tick)
    return await answerer.run()


def _failure(error: Exception) -> dict[str, Any]:
    cause = str(error) if isinstance(error, CueforgeError) else f"{type(error).__name__}: {error}"
    return {"status": "error", "error": cause}


class _Answerer:
    def __init__(self, job: Answering, models: Models, tick: Tick) -> None:
        self._job = job
        self._tick = tick
        self._stray = Meter()
        self._models = metered(models, self._stray)
        self._tokens = cache(job.tokens)
        self._percepts = job.percepts()
        self._evidence = job.evidence()
        self._history = History(job.user, self._percepts, job.language, RULES[job.scoring].names_photos, job.gone())
        self._verbatim = {entry.text for session in self._history.sessions for entry in session}
        self._keys = {key.question: key for key in job.user.gold().keys}
        self._seen: dict[str, set[str]] = {}
        self._tracers = {
            one: Tracer(job.user, self._percepts, (job.senses_of(one) or set()) - removed(one), self._seen)
            for one in job.settings
        }
        self._events: Counter[str] = Counter()
        self._writing = Meter()
        self._outcomes: dict[Place, dict[str, Any]] = {}

    async def run(self) -> Output:
        job = self._job
        questions = job.questions()
        if self._evidence:  # like prompts go together, while their prefix is still cached
            questions.sort(key=lambda question: sorted(self._evidence[question.id]))
        async with self._written(questions) as recall:
            await one_by_one(self._answer(question, recall) for question in questions)
        setups = [
            Setup.model_validate(
                setting.model_dump()
                | {
                    "indexed": self._writing.embedded,
                    "cues_kept": self._tracers[setting].kept() if setting.audio else {},
                    "events": self._events,
                    "perceiving": sum((percept.cost for percept in self._percepts.values()), Cost()),
                    "writing": self._writing.cost + self._stray.cost,
                }
            ).model_dump(mode="json")
            for setting in job.settings
        ]
        error = next((outcome["error"] for outcome in self._outcomes.values() if "error" in outcome), None)
        return Output({job.file: job.lines(self._outcomes.__getitem__)}, [*setups], error)

    async def _baseline(self, question: Question) -> Sequence[Entry]:
        entries = [entry for session in self._history.sessions for entry in session]
        if self._job.memory == WORDS_ONLY:
            return entries
        return [entry for entry in entries if entry.rounds[0] in self._evidence.get(question.id, ())]

    @asynccontextmanager
    async def _written(self, questions: Sequence[Question]) -> AsyncIterator[Recall]:
        job, files = self._job, self._history.files
        if job.plugin is None:
            yield self._baseline
            return
        kind, options = job.plugin.load()
        context = Context(
            job.user.name,
            job.config.k,
            self._models,
            options=options,
            language=job.language,
            budget=job.config.budget,
            index=job.settings[0].index or "text",
            encodes=job.encodes,
            tokens=self._tokens,
            _pictures={image: files[image] for image in pictures_of(questions) & files.keys()},
            _events=self._events,
            _seen=self._seen,
        )
        memory = None
        try:
            with metering() as self._writing:
                memory = kind(context)
                for session in self._history.sessions:
                    await memory.write(list(session))
            yield memory.recall
        finally:
            if memory is not None:
                await memory.close()

    def _composed(self, read: Sequence[Entry]) -> tuple[str, ...]:
        own = (entry.text for entry in read if entry.text not in self._verbatim)
        return tuple(text[:_COMPOSED_LETTERS] for text in islice(own, _COMPOSED_ENTRIES))

    async def _answer(self, question: Question, recall: Recall) -> None:
        job, key = self._job, self._keys[question.id]
        try:
            with metering() as meter:
                found = await recall(self._history.worded(question))
            if not isinstance(found, Sequence) or not all(isinstance(entry, Entry) for entry in found):
                raise CueforgeError(f"{job.memory}.recall must return a list of Entry objects")
            k = job.settings[0].k
            offered = found[:k]
            read = within(job.config.budget if job.plugin else None, offered, bool(k), self._tokens)
            recalled = {
                "recalled": tuple(dict.fromkeys(round_ for entry in read for round_ in entry.rounds)),
                "composed": self._composed(read),
                "ranking": ranking(found) if k else (),
                "tokens_read": sum(self._tokens(entry.text) for entry in read),
                "over_budget": len(offered) - len(read),
            }
        except Exception as error:  # a memory's own fault fails its question, like a failed call
            self._outcomes |= dict.fromkeys(job.places(question.id), _failure(error))
            return

        async def ask(place: Place) -> None:
            outcome: dict[str, Any] = {"status": "unasked"}
            sent: list[Attachment] = []
            if not job.config.retrieval_only:
                senses = job.senses_of(place.setting)
                asker = Asker(
                    self._history, job.config, job.language, job.free_instruction, senses, self._models.answer
                )
                try:
                    outcome, sent = await asker.ask(question, read, place.repeat)
                    if job.judged and not question.options and (reply := outcome["choice"]):
                        outcome["verdict"] = await judge(
                            self._models.judge, job.scoring, question.text, key, reply, job.config.answer_tokens
                        )
                except Exception as error:
                    outcome |= _failure(error)
            cue = self._tracers[place.setting].stage(key, read, sent)
            cost = Cost() if place.repeat else meter.cost
            self._outcomes[place] = recalled | outcome | {"cue": cue, "recalling": cost}
            self._tick(place.setting.setting)

        await together(map(ask, job.places(question.id)))
