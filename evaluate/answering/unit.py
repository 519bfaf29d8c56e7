"""The unit that builds one memory for one user, and answers their questions from it."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from typing import Any

from cueforge.cluster.units import Output, Tick, cpu_section, gather_staggered, together
from cueforge.evaluate.answering.asking import Asker, ranking, within
from cueforge.evaluate.answering.declined import Declined
from cueforge.evaluate.answering.errors import described, innermost, located
from cueforge.evaluate.answering.history import History, pictures_of
from cueforge.evaluate.answering.jobs import Answering, Place
from cueforge.evaluate.answering.judge import judge
from cueforge.evaluate.answering.recall_log import RecallLog
from cueforge.evaluate.answering.refused_entries import LEFT_OUT, RefusedEntries, content_of
from cueforge.evaluate.answering.tracing import Tracer, withheld
from cueforge.evaluate.common.memory import Attachment, Context, Entry, Memory
from cueforge.evaluate.common.meter import Meter, metered, metering
from cueforge.evaluate.common.stopwatch import watch_loop
from cueforge.evaluate.memories import WORDS_ONLY
from cueforge.evaluate.planning.grid import removed
from cueforge.evaluate.plugins.lookup import Plugin
from cueforge.evaluate.scoring.rules import RULES
from cueforge.models.protocols import ModelError, Models, Rejected
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.records.answer import Cost
from cueforge.schemas.records.history import Modality, Question
from cueforge.schemas.records.result import Setup

Recall = Callable[[Question], Awaitable[Sequence[Entry]]]
_COMPOSED_ENTRIES, _COMPOSED_LETTERS = 25, 500


async def answer_all(job: Answering, models: Models, tick: Tick) -> Output:
    """Build the job's memory, answer its questions under each of its settings, and return the answers file."""
    watch_loop()
    async with cpu_section():
        answerer = _Answerer(job, models, tick)
    return await answerer.run()


def _failure(error: Exception) -> dict[str, Any]:
    return {"status": "error", "error": described(error)}


def _prompt_id(place: Place) -> str:
    """Return the id of a prompt. Each repeat has its own id, since repeats can leave out different entries."""
    return f"{place.question}/{place.repeat}"


@contextmanager
def _code_of(memory: type[Memory]) -> Iterator[None]:
    """Raise any exception from a memory's code as an error that gives its file and line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise CueforgeError(located(error, memory)) from error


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
        self._log = RecallLog(self._history)
        self._verbatim = {entry.text for session in self._history.sessions for entry in session}
        self._keys = {key.question: key for key in job.user.gold().keys}
        self._seen: dict[str, set[str]] = {}
        self._tracers = {
            one: Tracer(
                job.user, self._percepts, (job.senses_of(one) or set()) - removed(one), self._seen, withheld(one)
            )
            for one in job.settings
        }
        self._events: Counter[str] = Counter()
        if declined := sum(percept.declined for percept in self._percepts.values()):
            self._events["media that a model declined to describe"] = declined
        self._declined = Declined(self._models, self._events)
        self._refused: defaultdict[frozenset[Modality] | None, RefusedEntries] = defaultdict(RefusedEntries)
        """The entries that the answerer's content filter rejected, by the modalities that are sent as files.

        They are tracked separately because a filter may reject a photo but accept its caption.
        """
        self._left_out: defaultdict[str, set[Hashable]] = defaultdict(set)
        """The entries that were left out of prompts because of the content filter, by setting."""
        self._writing = Meter()
        self._outcomes: dict[Place, dict[str, Any]] = {}

    async def run(self) -> Output:
        job = self._job
        questions = job.questions()
        if self._evidence:  # send similar prompts together, while their shared prefix is still cached
            questions.sort(key=lambda question: sorted(self._evidence[question.id]))
        try:
            if job.plugin:
                await self._answer_from(job.plugin, questions)
            else:
                await gather_staggered(self._answer(question, self._baseline) for question in questions)
        except CueforgeError as fault:  # creating, writing or closing the memory failed; the twin's may still work
            for question in questions:
                self._fail(question, fault)
            return Output({job.file: job.all_failed(str(fault))}, [], str(fault))
        setups = [
            Setup.model_validate(
                setting.model_dump()
                | {
                    "indexed": self._writing.embedded,
                    "cues_kept": self._tracers[setting].kept() if setting.audio else {},
                    "events": self._events | Counter({LEFT_OUT: len(self._left_out[setting.setting])}),
                    "perceiving": sum((percept.cost for percept in self._percepts.values()), Cost()),
                    "writing": self._writing.cost + self._stray.cost,
                }
            ).model_dump(mode="json")
            for setting in job.settings
        ]
        error = next((outcome["error"] for outcome in self._outcomes.values() if "error" in outcome), None)
        lines = job.lines(
            lambda place: self._outcomes[place] | self._log.fields(place.setting.setting, _prompt_id(place))
        )
        return Output({job.file: lines}, [*setups], error)

    def _settle(self, place: Place, outcome: dict[str, Any]) -> None:
        if place not in self._outcomes:
            self._tick(f"{place.setting.setting} failed" if "error" in outcome else place.setting.setting)
        self._outcomes[place] = outcome

    def _fail(self, question: Question, error: Exception) -> None:
        for place in self._job.places(question.id):
            self._settle(place, _failure(error))

    async def _baseline(self, question: Question) -> Sequence[Entry]:
        entries = [entry for session in self._history.sessions for entry in session]
        if self._job.memory == WORDS_ONLY:
            return entries
        return [entry for entry in entries if entry.rounds[0] in self._evidence.get(question.id, ())]

    def _context(self, options: Any, questions: Sequence[Question]) -> Context:
        job, files = self._job, self._history.files
        return Context(
            job.opaque_id(),
            job.config.k,
            self._declined.models,
            options=options,
            language=job.language,
            budget=job.config.budget,
            index=job.settings[0].index or "text",
            encodes=job.encodes,
            tokens=self._tokens,
            name=job.user.name,
            _as_words=job.as_words,
            _pictures={image: files[image] for image in pictures_of(questions) & files.keys()},
            _events=self._events,
            _seen=self._seen,
        )

    async def _answer_from(self, plugin: Plugin, questions: Sequence[Question]) -> None:
        """Create the memory, write the history to it, answer every question from it, and close it."""
        kind, options = plugin.load()
        context, memory = self._context(options, questions), None

        async def recall(question: Question) -> Sequence[Entry]:
            assert memory is not None
            with _code_of(kind):
                return await memory.recall(question)

        try:
            with metering() as self._writing, _code_of(kind):
                memory = kind(context)
                for session in self._history.sessions:
                    await self._write(memory, session)
            self._declined.check()
            self._declined.writing = False
            await gather_staggered(self._answer(question, recall) for question in questions)
            self._declined.check()
        except BaseException:
            if memory is not None:
                with suppress(Exception):  # report the original error, not an error from close()
                    await memory.close()
            raise
        with _code_of(kind):
            await memory.close()

    async def _write(self, memory: Memory, session: Sequence[Entry]) -> None:
        """Write one session. If a declined model call makes the memory raise, only the rest of that session is lost."""
        declined_before = self._declined.count
        try:
            await memory.write(list(session))
        except Exception as error:
            cause = innermost(error)
            worth_repeating = isinstance(cause, ModelError) and not isinstance(cause, Rejected)
            if worth_repeating or self._declined.count == declined_before:
                raise
            self._events["sessions not written in full, after a declined call"] += 1

    def _composed(self, read: Sequence[Entry]) -> tuple[str, ...]:
        own = (entry.text for entry in read if entry.text not in self._verbatim)
        return tuple(text[:_COMPOSED_LETTERS] for text in islice(own, _COMPOSED_ENTRIES))

    def _record(self, place: Place, read: Sequence[Entry]) -> dict[str, Any]:
        """Log the entries of a prompt, and return the answer's fields that describe them."""
        self._log.add(place.setting.setting, _prompt_id(place), read, self._job.senses_of(place.setting))
        return {
            "recalled": tuple(dict.fromkeys(round_ for entry in read for round_ in entry.rounds)),
            "composed": self._composed(read),
            "tokens_read": sum(self._tokens(entry.text) for entry in read),
        }

    async def _ask(
        self, question: Question, entries: Sequence[Entry], place: Place
    ) -> tuple[Sequence[Entry], dict[str, Any], list[Attachment]]:
        """Return the entries that the content filter accepted, the answer's fields, and the media that were sent."""
        job, senses = self._job, self._job.senses_of(place.setting)
        asker = Asker(self._history, job.config, job.language, job.free_instruction, senses, self._models.answer)
        read, (outcome, sent) = await self._refused[senses].ask(
            entries,
            partial(asker.ask, question, repeat=place.repeat),
            partial(asker.accepts, question, repeat=place.repeat),
        )
        if len(read) < len(entries):
            self._left_out[place.setting.setting] |= set(map(content_of, entries)) - set(map(content_of, read))
            outcome |= self._record(place, read)
        return read, outcome, sent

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
            ranked = {"ranking": ranking(found) if k else (), "over_budget": len(offered) - len(read)}
            recalled = {place: ranked | self._record(place, read) for place in job.places(question.id)}
        except Exception as error:  # an error in the memory's code fails this question, as a failed call does
            self._fail(question, error)
            return

        async def ask(place: Place) -> None:
            outcome: dict[str, Any] = {"status": "unasked"}
            sent: list[Attachment] = []
            kept: Sequence[Entry] = read
            if not job.config.retrieval_only:
                try:
                    kept, outcome, sent = await self._ask(question, read, place)
                    if job.judged and not question.options and (reply := outcome["choice"]):
                        outcome["verdict"] = await judge(
                            self._models.judge, job.scoring, question.text, key, reply, job.config.answer_tokens
                        )
                except Exception as error:
                    outcome |= _failure(error)
            cue = self._tracers[place.setting].stage(key, kept, sent)
            cost = Cost() if place.repeat else meter.cost
            self._settle(place, recalled[place] | outcome | {"cue": cue, "recalling": cost})

        await together(map(ask, job.places(question.id)))
