"""The unit that makes a user and their twin: all sessions and questions at once, with no barrier between stages."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Generate
from cueforge.factory.files import user_files
from cueforge.factory.keys import Asked, Written, gather, key, sift
from cueforge.factory.made import Made
from cueforge.factory.pictures import Painter
from cueforge.factory.plan import Plan, QuestionPlan, Remark, SessionPlan, Slot
from cueforge.factory.snapshots import Photographer
from cueforge.factory.truth import Truth, arrange, draw_truths
from cueforge.factory.voices import Recorder
from cueforge.factory.writing import Unwritable, Writer
from cueforge.models.protocols import Models
from cueforge.schemas.base import Record
from cueforge.schemas.catalog import Thing
from cueforge.schemas.gold import Drop, Portrait, Profile
from cueforge.schemas.manifest import UserEntry


@dataclass(frozen=True)
class UserJob:
    plan: Plan
    settings: Generate


class Summary(Record):
    entries: tuple[UserEntry, ...]
    drops: tuple[Drop, ...]
    """Once for each entry."""
    remade: dict[str, int]


def roles(settings: Generate) -> tuple[str, ...]:
    return ("write", *["judge"] * settings.judge, "draw", "spot", "speak", "transcribe", "sound", "hear")


def stages(plan: Plan) -> dict[str, int]:
    return {
        "profiles": 1,
        "dialogues": len(plan.sessions),
        "photos": sum(session.photos for session in plan.sessions),
        "voice messages": sum(len(session.voices) for session in plan.sessions),
        "questions": len(plan.questions),
    }


async def make_user(job: UserJob, models: Models, tick: Tick) -> Output:
    return await _Making(job.plan, job.settings, models, tick).run()


class _Making:
    """Lists of media and of sessions have one entry for the user, and one for the twin if there is one."""

    def __init__(self, plan: Plan, settings: Generate, models: Models, tick: Tick) -> None:
        self._plan = plan
        self._tick = tick
        self._both = draw_truths(plan)
        self._truths = self._both[: 1 + settings.twins]
        self._remade: Counter[str] = Counter()
        judge = models.judge if settings.judge else None
        self._writer = Writer(models.write, judge, plan, settings.attempts, self._remade)
        self._painter = Painter(models, plan, settings, self._remade)
        self._photographer = Photographer(models, plan, settings, self._remade)
        self._recorder = Recorder(models, plan, settings, self._remade)
        # By trait. Sessions on one subject are written in order, so that each can follow from the last.
        self._turns = {topic.trait.id: asyncio.Lock() for topic in plan.topics}
        self._events: dict[str, list[str]] = {topic.trait.id: [] for topic in plan.topics}

    async def run(self) -> Output:
        plan = self._plan
        profile = asyncio.ensure_future(self._profile())
        history = asyncio.ensure_future(together(map(self._session, plan.sessions)))
        questions = asyncio.ensure_future(together(map(self._question, plan.questions)))
        portraits = asyncio.ensure_future(together(map(self._portraits, self._truths)))
        await together([profile, history, questions, portraits])
        written = [one for one in history.result() if not isinstance(one, Drop)]
        sides = [[both[side] for both in written] for side in range(len(self._truths))]
        evidence = [gather(plan, sessions) for sessions in sides]
        asked, drops = sift(questions.result(), evidence)
        drops += [one for one in history.result() if isinstance(one, Drop)]
        files: dict[str, bytes] = {}
        entries = []
        for truth, sessions, found, drawn in zip(self._truths, sides, evidence, portraits.result(), strict=True):
            keyed = [(one, key(one, truth, found)) for one in asked]
            entry, own = user_files(plan, truth, profile.result(), sessions, keyed, drawn, drops)
            entries.append(entry)
            files |= own
        summary = Summary(entries=tuple(entries), drops=tuple(drops * len(entries)), remade=self._remade)
        return Output(files, summary.model_dump(mode="json"))

    async def _profile(self) -> Profile:
        profile = await self._writer.profile()
        self._tick("profiles")
        return profile

    async def _portraits(self, truth: Truth) -> list[tuple[Portrait, bytes]]:
        values = [(topic, truth.value(topic)) for topic in self._plan.topics if not topic.in_passing]
        return await together(self._painter.portrait(topic, value) for topic, value in values if value and value.thing)

    async def _session(self, session: SessionPlan) -> list[Written] | Drop:
        drawing = [self._photos(session, session.photo)] if session.photo else []
        drawing += [self._snapshots(round_id, remark) for round_id, remark in session.remarked() if remark.scene]
        photos = asyncio.ensure_future(together(drawing))
        subject = session.topic.trait.id
        try:
            async with self._turns[subject]:
                dialogue = await self._writer.dialogue(session, self._events[subject])
                self._events[subject].append(dialogue.event)
            self._tick("dialogues")
            spoken = await together(
                self._voices(session.round_id(index), dialogue.messages[2 * index], slot)
                for index, slot in session.voices.items()
            )
        except Unwritable as failure:
            return Drop(what="session", trait=subject, reason=failure.reason, detail=str(failure))
        finally:
            await photos
        media = [*photos.result(), *spoken]
        return [Written(session, dialogue, tuple(both[side] for both in media)) for side in range(len(self._truths))]

    async def _photos(self, session: SessionPlan, slot: Slot) -> Sequence[Made]:
        edges = [truth.cue(slot) for truth in self._truths]
        different = list(dict.fromkeys(edges))
        made = await together(self._painter.photo(session, edge) for edge in different)
        self._tick("photos")
        return [made[different.index(edge)] for edge in edges]

    async def _snapshots(self, round_id: str, remark: Remark) -> Sequence[Made]:
        made = await together(self._photographer.sent(round_id, remark, truth) for truth in self._truths)
        self._tick("photos")
        return made

    async def _voices(self, round_id: str, text: str, slot: Slot) -> Sequence[Made]:
        made = await self._recorder.messages(round_id, text, slot, [truth.cue(slot) for truth in self._truths])
        self._tick("voice messages")
        return made

    async def _question(self, question: QuestionPlan) -> Asked:
        choices = arrange(self._plan, question, self._both)
        things = [choice.shown for choice in choices if isinstance(choice.shown, Thing)]
        draw = self._photographer.asked if question.scene else self._painter.options
        pictures = asyncio.ensure_future(draw(question, things))
        wording: str | Unwritable
        try:
            wording = await self._writer.question(question)
        except Unwritable as failure:
            wording = failure
        finally:
            await pictures
        self._tick("questions")
        return Asked(question, wording, choices, pictures.result())
