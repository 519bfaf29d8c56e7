"""Converting a finished user to the files of a split."""

from collections.abc import Sequence

from cueforge.factory.assembly.keys import FinishedQuestion, FinishedSession
from cueforge.factory.planning.plan import Plan, Topic
from cueforge.factory.planning.truth import Truth
from cueforge.schemas.documents import dump
from cueforge.schemas.records.gold import Drop, Event, Fact, Gold, Key, Portrait, Profile, Remark, Thread
from cueforge.schemas.records.history import Message, Round, Session
from cueforge.schemas.records.manifest import UserEntry
from cueforge.schemas.split import PUBLIC, USER_FILES, count
from cueforge.schemas.words import contains


def user_files(
    plan: Plan,
    truth: Truth,
    profile: Profile,
    written: Sequence[FinishedSession],
    with_keys: Sequence[tuple[FinishedQuestion, Key]],
    portraits: Sequence[tuple[Portrait, bytes]],
    drops: Sequence[Drop],
) -> tuple[UserEntry, dict[str, bytes]]:
    """Return a user's manifest entry, and the user's files by path."""
    generated = [item for session in written for item in session.media]
    generated += [item for asked, _ in with_keys for item in asked.pictures]
    sessions, media = [_session(session) for session in written], [item.medium for item in generated]
    questions = [asked.question() for asked, _ in with_keys]
    documents = {
        "dialogue": sessions,
        "medium": media,
        "question": questions,
        "profile": profile,
        "event": [_event(session) for session in written],
        "gold": Gold(
            keys=tuple(key for _, key in with_keys),
            facts=tuple(_fact(topic, truth) for topic in plan.topics),
            media=tuple(item.truth for item in generated),
            portraits=tuple(portrait for portrait, _ in portraits),
            threads=tuple(_thread(topic, written) for topic in plan.topics if topic.rule),
            drops=tuple(drops),
        ),
    }
    files = {f"{PUBLIC}/{medium.path}": item.data for medium, item in zip(media, generated, strict=True)}
    files |= {f"gold/{portrait.path}": jpeg for portrait, jpeg in portraits}
    files |= {f"gold/{item.truth.track.path}": item.track for item in generated if item.truth.track}
    files |= {f"gold/{item.truth.scene.path}": item.scene.jpeg for item in generated if item.truth.scene and item.scene}
    for schema, document in documents.items():
        name = USER_FILES[schema].format(truth.user)
        files[name] = dump(schema, document, name)
    twin_of = plan.user if truth.user != plan.user else None
    counts = count(sessions, media, questions)
    return UserEntry(id=truth.user, name=plan.person.called, twin_of=twin_of, counts=counts), files


def _session(written: FinishedSession) -> Session:
    plan, messages = written.plan, written.dialogue.messages
    rounds = []
    for index in range(plan.rounds):
        sent = tuple(item.truth.medium for item in written.media if item.truth.round == plan.round_id(index))
        said = Message(role="user", text=None if index in plan.voices else messages[2 * index], media=sent)
        answered = Message(role="assistant", text=messages[2 * index + 1])
        rounds.append(Round(id=plan.round_id(index), messages=(said, answered)))
    return Session(id=plan.id, date=plan.date, rounds=tuple(rounds))


def _event(written: FinishedSession) -> Event:
    plan = written.plan
    return Event(
        session=plan.id,
        date=plan.date,
        place=plan.place.id,
        trait=plan.topic.trait.id,
        text=written.dialogue.event,
        padding=plan.padding,
    )


def _thread(topic: Topic, written: Sequence[FinishedSession]) -> Thread:
    assert topic.rule
    remarks = []
    for session in written:
        for index, held in session.plan.remarks.items():
            message = session.dialogue.messages[2 * index]
            remarks += [
                Remark(
                    round=session.plan.round_id(index),
                    text=remark.text if contains(message, remark.text) else message,
                    claim=remark.claim,
                    days_ago=remark.days_ago,
                )
                for remark in held
                if remark.topic is topic
            ]
    return Thread(trait=topic.trait.id, rule=topic.rule, remarks=tuple(remarks))


def _fact(topic: Topic, truth: Truth) -> Fact:
    value = truth.value(topic)
    return Fact(
        trait=topic.trait.id,
        explicitness="explicit" if topic.explicit else "implicit",
        options=tuple(option.id for option in topic.options),
        value=value and value.id,
    )
