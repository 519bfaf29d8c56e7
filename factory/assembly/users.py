"""The unit that makes a user and their twin: all sessions and questions at once, with no barrier between stages."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Generate
from cueforge.factory.assembly.files import user_files
from cueforge.factory.assembly.keys import FinishedQuestion, collect_evidence, filter_questions, key
from cueforge.factory.assembly.length import session_tokens
from cueforge.factory.assembly.padding import padded
from cueforge.factory.assembly.script import script_of
from cueforge.factory.assembly.sessions import SessionMaker
from cueforge.factory.planning.plan import Plan, QuestionPlan
from cueforge.factory.planning.truth import Truth, arrange, draw_truths
from cueforge.factory.scripts.reading import ScriptAuthor
from cueforge.factory.text.author import Author, WritingError
from cueforge.factory.text.sessions import SessionAuthor
from cueforge.factory.text.turns import TurnAuthor
from cueforge.models.common.tokens import Tokenizer, estimate
from cueforge.models.protocols import Models, Rejected
from cueforge.schemas.base import Record, sha256
from cueforge.schemas.documents import dump
from cueforge.schemas.records.catalog import Thing
from cueforge.schemas.records.gold import Credit, Drop, Portrait, Profile
from cueforge.schemas.records.manifest import UserEntry
from cueforge.schemas.records.script import Script
from cueforge.schemas.split import SCRIPT

ID = r"(u|dev|test)(\d+)(-twin)?"
"""The pattern of a generated user's id."""


@dataclass(frozen=True)
class UserJob:
    plan: Plan
    settings: Generate
    tokenizer: Tokenizer | None = None
    script: Script | None = None
    """The script that has the words, in a re-roll."""
    draws_subjects: bool = True
    """Whether a photo is sure to show its session's subject, so that the words may say that it does."""


class Summary(Record):
    entries: tuple[UserEntry, ...]
    drops: tuple[Drop, ...]
    """The drops, repeated for each of the `entries`."""
    remade: dict[str, int]
    scene_credits: tuple[Credit, ...] = ()
    photos_without_subject: int = 0


def roles(settings: Generate) -> tuple[str, ...]:
    """Return the model roles that making a user needs."""
    text = ("write", "judge") if settings.judge else ("write",)
    return (*(() if settings.script else text), "draw", "spot", "speak", "transcribe", "sound", "hear")


def stages(plan: Plan) -> dict[str, int]:
    """Return the number of progress ticks that each stage has for this plan."""
    sessions = [session for session in plan.sessions if not session.padding]
    return {
        "profiles": 1,
        "dialogues": len(sessions),
        "photos": sum(session.photos for session in sessions),
        "voice messages": sum(len(session.voices) for session in sessions),
        "questions": len(plan.questions),
    } | ({"histories padded": 1} if plan.fillers else {})


async def make_user(job: UserJob, models: Models, tick: Tick) -> Output:
    return await _UserMaker(job, models, tick).run()


async def restore_files(job: tuple[UserJob, dict[str, str]], models: Models, tick: Tick) -> Output:
    """Make a user again, and return only the named files whose hashes match the given ones."""
    user, hashes = job
    files = (await make_user(user, models, tick)).files
    return Output({name: data for name, data in files.items() if hashes.get(name) == sha256(data)})


def _author(job: UserJob, models: Models, remade: Counter[str]) -> Author:
    if job.script:
        return ScriptAuthor(job.script, job.plan)
    settings = job.settings
    judge = models.judge if settings.judge else None
    if settings.writing == "turns":
        return TurnAuthor(models.write, judge, job.plan, settings.attempts, remade)
    return SessionAuthor(models.write, judge, job.plan, settings.attempts, remade, draws_subjects=job.draws_subjects)


class _UserMaker:
    def __init__(self, job: UserJob, models: Models, tick: Tick) -> None:
        self._plan = job.plan
        self._settings = job.settings
        self._tokens = job.tokenizer or estimate
        self._tick = tick
        self._both = draw_truths(job.plan)
        self._truths = self._both if job.settings.twins else self._both[:1]
        self._remade: Counter[str] = Counter()
        self._author = _author(job, models, self._remade)
        self._maker = SessionMaker(job.plan, self._truths, self._author, job.settings, models, tick, self._remade)

    async def run(self) -> Output:
        plan = self._plan
        profile = asyncio.ensure_future(self._profile())
        history = asyncio.ensure_future(together(map(self._maker.session, plan.sessions)))
        questions = asyncio.ensure_future(together(map(self._question, plan.questions)))
        portraits = asyncio.ensure_future(together(map(self._portraits, self._truths)))
        await together([profile, history, questions, portraits])
        written = [session for session in history.result() if not isinstance(session, Drop)]
        if plan.fillers:
            written = await padded(plan, self._settings, written, self._maker.session, self._tokens, self._remade)
            self._tick("histories padded")
        versions = [[both[side] for both in written] for side in range(len(self._truths))]
        evidence = [collect_evidence(plan, sessions) for sessions in versions]
        asked, drops = filter_questions(questions.result(), evidence)
        drops += [session for session in history.result() if isinstance(session, Drop)]
        if profile.result().bio is None:
            drops.append(Drop(what="bio", trait=None, reason=self._author.no_bio))
        name = SCRIPT.format(plan.user)
        files = {name: dump("script", script_of(plan, profile.result(), versions[0], asked), name)}
        entries = []
        for truth, sessions, found, drawn in zip(self._truths, versions, evidence, portraits.result(), strict=True):
            with_keys = [(question, key(question, truth, found)) for question in asked]
            entry, own = user_files(plan, truth, profile.result(), sessions, with_keys, drawn, drops)
            tokens = sum(session_tokens(session, self._tokens) for session in sessions)
            entries.append(entry.model_copy(update={"tokens": tokens}))
            files |= own
        media = [medium for session in versions[0] for medium in session.media]
        media += [picture for question in asked for picture in question.pictures]
        summary = Summary(
            entries=tuple(entries),
            drops=tuple(drops * len(entries)),
            remade=self._remade,
            scene_credits=tuple(
                dict.fromkeys(credit for medium in media if medium.scene for credit in medium.scene.credits)
            ),
            photos_without_subject=sum(session.lacks_subject for sessions in versions for session in sessions),
        )
        return Output(files, summary.model_dump(mode="json"))

    async def _profile(self) -> Profile:
        profile = await self._author.profile()
        self._tick("profiles")
        return profile

    async def _portraits(self, truth: Truth) -> list[tuple[Portrait, bytes]]:
        values = [(topic, truth.value(topic)) for topic in self._plan.topics if not topic.in_passing]
        portrait = self._maker.pictures.portrait
        drawn = await together(portrait(topic, value) for topic, value in values if value and value.thing)
        return [result for result in drawn if result]

    async def _question(self, question: QuestionPlan) -> FinishedQuestion:
        choices = arrange(self._plan, question, self._both)
        things = [choice.shown for choice in choices if isinstance(choice.shown, Thing)]
        draw = self._maker.thread_photos.asked if question.scene else self._maker.pictures.options
        pictures = asyncio.ensure_future(draw(question, things))
        wording: str | WritingError
        try:
            wording = await self._author.question(question)
        except WritingError as failure:
            wording = failure
        finally:
            await asyncio.wait([pictures])
        self._tick("questions")
        try:
            return FinishedQuestion(question, wording, choices, pictures.result())
        except Rejected as rejection:
            return FinishedQuestion(question, wording, choices, (), rejection)
