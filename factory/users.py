"""The unit that makes one user: all their sessions and questions at once, with no barrier between stages."""

import asyncio
from collections import Counter
from dataclasses import dataclass

from cueforge.cluster.units import Output, Tick, together
from cueforge.configs.model import Generate
from cueforge.factory.keys import Written, settle
from cueforge.factory.media import Made, Studio
from cueforge.factory.plan import Plan, QuestionPlan, SessionPlan
from cueforge.factory.planner import draw_implicit, plan_user
from cueforge.factory.writing import Unwritable, Writer
from cueforge.models.backend import Voice
from cueforge.models.protocols import Models
from cueforge.schemas.base import Record
from cueforge.schemas.catalog import Catalog, Value
from cueforge.schemas.documents import dump
from cueforge.schemas.gold import Drop, Event, Fact, Gold, Profile
from cueforge.schemas.history import Message, Round, Session
from cueforge.schemas.manifest import UserEntry
from cueforge.schemas.split import PUBLIC, USER_FILES, count

ROLES = ("write", "draw", "spot", "speak", "transcribe", "sound", "hear")


@dataclass(frozen=True)
class UserJob:
    catalog: Catalog
    settings: Generate
    voices: tuple[Voice, ...]
    seed: int
    index: int

    def plan(self) -> Plan:
        return plan_user(self.catalog, self.settings, self.voices, self.seed, self.index)


class Summary(Record):
    entry: UserEntry
    drops: tuple[Drop, ...]
    remade: dict[str, int]


def stages(plan: Plan) -> dict[str, int]:
    return {
        "profiles": 1,
        "messages": sum(2 * session.rounds for session in plan.sessions),
        "photos": sum(session.edge is not None for session in plan.sessions),
        "voice messages": sum(len(session.sounds) for session in plan.sessions),
        "questions": len(plan.questions),
    }


async def make_user(job: UserJob, models: Models, tick: Tick) -> Output:
    plan = job.plan()
    return await build_user(plan, draw_implicit(plan, job.seed), job.settings, models, tick)


async def build_user(plan: Plan, values: dict[str, Value], settings: Generate, models: Models, tick: Tick) -> Output:
    remade: Counter[str] = Counter()
    writer = Writer(models.write, plan, settings.attempts, remade)
    studio = Studio(models, plan, values, settings, remade)

    async def profile() -> Profile:
        written = await writer.profile()
        tick("profiles")
        return written

    async def medium(session: SessionPlan, index: int | None = None, text: str = "") -> Made:
        if index is None:
            made = await studio.photo(session)
        else:
            made = await studio.voice_message(session.round_id(index), text, session.sounds[index])
        tick("photos" if index is None else "voice messages")
        return made

    async def session(planned: SessionPlan) -> Written | Drop:
        photos = asyncio.ensure_future(together([medium(planned)] if planned.edge else []))
        try:
            dialogue = await writer.dialogue(planned, lambda: tick("messages"))
            spoken = await together(medium(planned, i, dialogue.messages[2 * i]) for i in sorted(planned.sounds))
        except Unwritable as failure:
            return Drop(what="session", trait=planned.topic.trait.id, reason=failure.reason, detail=str(failure))
        finally:
            await photos
        return Written(planned, dialogue, (*photos.result(), *spoken))

    async def question(planned: QuestionPlan) -> str | Unwritable:
        try:
            return await writer.question(planned)
        except Unwritable as failure:
            return failure
        finally:
            tick("questions")

    who = asyncio.ensure_future(profile())
    history = asyncio.ensure_future(together(map(session, plan.sessions)))
    wordings = asyncio.ensure_future(together(map(question, plan.questions)))
    await together([who, history, wordings])
    written = [one for one in history.result() if isinstance(one, Written)]
    questions, keys, drops = settle(plan, values, written, wordings.result())
    drops += [one for one in history.result() if isinstance(one, Drop)]
    made = [one for kept in written for one in kept.media]
    sessions, media = [_session(one) for one in written], [one.medium for one in made]
    documents = {
        "dialogue": sessions,
        "medium": media,
        "question": questions,
        "profile": who.result(),
        "event": [_event(one) for one in written],
        "gold": Gold(
            keys=tuple(keys),
            facts=_facts(plan, values),
            media=tuple(one.truth for one in made),
            drops=tuple(drops),
        ),
    }
    files = {f"{PUBLIC}/{one.medium.path}": one.data for one in made}
    for schema, document in documents.items():
        name = USER_FILES[schema].format(plan.user)
        files[name] = dump(schema, document, name)
    entry = UserEntry(id=plan.user, name=plan.person.first_name, counts=count(sessions, media, questions))
    return Output(files, Summary(entry=entry, drops=tuple(drops), remade=remade).model_dump(mode="json"))


def _session(written: Written) -> Session:
    plan, messages = written.plan, written.dialogue.messages
    rounds = []
    for index in range(plan.rounds):
        sent = tuple(one.medium.id for one in written.media if one.truth.round == plan.round_id(index))
        said = Message(role="user", text=None if index in plan.sounds else messages[2 * index], media=sent)
        answered = Message(role="assistant", text=messages[2 * index + 1])
        rounds.append(Round(id=plan.round_id(index), messages=(said, answered)))
    return Session(id=plan.id, date=plan.date, rounds=tuple(rounds))


def _event(written: Written) -> Event:
    plan = written.plan
    return Event(
        session=plan.id,
        date=plan.date,
        place=plan.place,
        trait=plan.topic.trait.id,
        text=written.dialogue.event,
    )


def _facts(plan: Plan, values: dict[str, Value]) -> tuple[Fact, ...]:
    return tuple(
        Fact(
            trait=topic.trait.id,
            explicitness="explicit" if topic.explicit else "implicit",
            options=tuple(option.id for option in topic.options),
            value=value.id if (value := topic.stated or values.get(topic.trait.id)) else None,
        )
        for topic in plan.topics
    )
