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
from cueforge.factory.assembly.sessions import SessionMaker
from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.planning.plan import Plan, QuestionPlan
from cueforge.factory.planning.truth import Truth, arrange, draw_truths
from cueforge.factory.text.writing import WritingError
from cueforge.models.common.tokens import Tokenizer, estimate
from cueforge.models.protocols import Models, Rejected
from cueforge.schemas.base import Record, sha256
from cueforge.schemas.records.catalog import Thing
from cueforge.schemas.records.gold import Credit, Drop, Portrait, Profile
from cueforge.schemas.records.manifest import UserEntry

ID = r"(u|dev|test)(\d+)(-twin)?"
"""The pattern of a generated user's id."""


@dataclass(frozen=True)
class UserJob:
    plan: Plan
    settings: Generate
    tokenizer: Tokenizer | None = None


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
    return (*text, "draw", "spot", "speak", "transcribe", "sound", "hear")


def stages(plan: Plan) -> dict[str, int]:
    """Return the number of progress ticks that each stage has for this plan."""
    return {
        "profiles": 1,
        "dialogues": len(plan.sessions),
        "photos": sum(session.photos for session in plan.sessions),
        "voice messages": sum(len(session.voices) for session in plan.sessions),
        "questions": len(plan.questions),
    } | ({"histories padded": 1} if plan.fillers else {})


async def make_user(job: UserJob, models: Models, tick: Tick) -> Output:
    return await _UserMaker(job, models, tick).run()


async def restore_files(job: tuple[UserJob, dict[str, str]], models: Models, tick: Tick) -> Output:
    """Make a user again, and return only the named files whose hashes match the given ones."""
    user, hashes = job
    files = (await make_user(user, models, tick)).files
    return Output({name: data for name, data in files.items() if hashes.get(name) == sha256(data)})


class _UserMaker:
    def __init__(self, job: UserJob, models: Models, tick: Tick) -> None:
        self._plan = job.plan
        self._settings = job.settings
        self._tokens = job.tokenizer or estimate
        self._tick = tick
        self._both = draw_truths(job.plan)
        self._truths = self._both if job.settings.twins else self._both[:1]
        self._remade: Counter[str] = Counter()
        self._maker = SessionMaker(job.plan, self._truths, job.settings, models, tick, self._remade)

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
            drops.append(Drop(what="bio", trait=None, reason=REJECTED))
        files: dict[str, bytes] = {}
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
        profile = await self._maker.writer.profile()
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
            # No other model waits for a stem, so dialogues go first.
            await self._maker.wait_for_events(self._plan.sessions)
            wording = await self._maker.writer.question(question)
        except WritingError as failure:
            wording = failure
        finally:
            await asyncio.wait([pictures])
        self._tick("questions")
        try:
            return FinishedQuestion(question, wording, choices, pictures.result())
        except Rejected as rejection:
            return FinishedQuestion(question, wording, choices, (), rejection)
