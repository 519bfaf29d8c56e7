"""`generate --dry-run`: what a config plans, and the calls and money that this needs. No model is loaded or called."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cueforge.cluster.spending.forecast import forecast_lines
from cueforge.configs.model import Config, Generate
from cueforge.factory.assembly.length import picture_tokens
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.common.seeds import seed_of_part
from cueforge.factory.forecast_usage import EDITS, SCENES, placeholder, usage_by_role
from cueforge.factory.media.screening import traits_to_screen
from cueforge.factory.planner import Planner
from cueforge.factory.planning.fillers import filler_sessions
from cueforge.factory.planning.people import load_personas
from cueforge.factory.planning.plan import Plan, Scene, SessionPlan
from cueforge.factory.planning.truth import Truth, draw_truths
from cueforge.factory.scripts.sources import source_for
from cueforge.factory.tasks.registry import may_be_subject
from cueforge.factory.text.session_prompts import ASSISTANT_WORDS, USER_WORDS
from cueforge.models.common.tokens import estimate
from cueforge.models.images.scenery import HEIGHT, WIDTH
from cueforge.models.registry import assume
from cueforge.schemas.io.store import Location
from cueforge.schemas.records.catalog import Thing

_CAVEAT = (
    "Calls are first attempts. A failed check adds more, and identical requests are made once. The table "
    "below has further calls to spot: one for stray cues in a scene that is not a collage and, at an endpoint, one for "
    "the scene of each edit. Values that screening rules out may change the traits, and so does the seed."
)
_PADDING = (
    "The amount of padding is a guess, from {} tokens a message and {} a photo. Longer messages or larger photos need "
    "fewer sessions."
)
_REPLIES = {
    "turns": "It takes a reply to be as long as its prompt's longest example.",
    "sessions": "It takes the messages to be as long as the writer is asked to make them.",
}
_MESSAGE_TOKENS, _PHOTO_TOKENS = 25, picture_tokens(WIDTH, HEIGHT)


def _message_tokens(settings: Generate) -> int:
    if settings.writing == "turns":
        return _MESSAGE_TOKENS
    return estimate(placeholder(USER_WORDS + ASSISTANT_WORDS, settings.language)) // 2


def _guessed_tokens(session: SessionPlan, message_tokens: int) -> int:
    messages = 2 * len(session.talk) + len(session.remarked()) + len(session.remarks)
    return messages * message_tokens + session.photos * _PHOTO_TOKENS


def with_padding(plan: Plan, settings: Generate) -> Plan:
    """Return the plan with as many padding sessions as are likely to fit."""
    if not (settings.history_tokens and plan.fillers):
        return plan
    size = partial(_guessed_tokens, message_tokens=_message_tokens(settings))
    sessions, room = list(plan.sessions), settings.history_tokens - sum(map(size, plan.sessions))
    for session in filler_sessions(plan, settings):
        room -= size(session)
        if room < 0:
            break
        sessions.append(session)
    return replace(plan, sessions=tuple(sessions))


def counts(plans: Sequence[Plan], settings: Generate) -> Counter[str]:
    """Count the planned users, sessions, media and questions, twins included."""
    found: Counter[str] = Counter()
    for plan in plans:
        found["users"] += 1
        had = {topic.trait.id for topic in plan.topics}
        found.update({f"users with the trait {name}": int(name in had) for name in settings.prefer_traits})
        for session in plan.sessions:
            found.update({"sessions": 1, "rounds": session.rounds})
            if session.padding:
                found["sessions of padding"] += 1
            found.update({"photos": session.photos, "voice messages": len(session.voices)})
        for question in plan.questions:
            side = "explicit" if question.topic.explicit else "implicit"
            found.update({"questions": 1, "option pictures": len(question.things)})
            if question.shown:
                found["stem pictures"] += 1
            found[f"  {question.task}, {side}, {'image' if question.things else 'text'} options"] += 1
    copies = 2 if settings.twins else 1
    return Counter({name: count * copies for name, count in found.items()})


def _thread_photos(plan: Plan, truths: Sequence[Truth]) -> set[tuple[Scene | None, Thing | None]]:
    """Return the distinct photos that a plan's threads need, as pairs of a scene and a thing."""
    sent = [remark for session in plan.sessions for _, remark in session.remarked() if remark.scene]
    asked = [
        (question.scene, thing)
        for question in plan.questions
        if question.scene
        for thing in (*question.things, question.shown)
        if thing
    ]
    return {*asked, *((remark.scene, truth.shown(remark).thing) for remark in sent for truth in truths)}


def _text_calls(plans: Sequence[Plan], settings: Generate) -> Counter[str]:
    found = Counter({"write": settings.new_traits})
    for plan in plans:
        found.update(write=1 + len(plan.questions))
        for session in plan.sessions:
            found.update(write=1, judge=int(settings.judge and bool(plan.secrets)))
            if settings.writing == "turns":
                found.update(write=2 * len(session.talk) + len(session.remarked()) + len(session.remarks))
            elif not session.padding:  # the reader
                found["judge" if settings.judge else "write"] += 1
    return found


def calls(plans: Sequence[Plan], settings: Generate) -> Counter[str]:
    """Estimate the number of model calls for each role, counting first attempts only."""
    return Counter({role: count for role, count in _calls(plans, settings).items() if role not in (EDITS, SCENES)})


def _calls(plans: Sequence[Plan], settings: Generate) -> Counter[str]:
    found = Counter[str]() if settings.script else _text_calls(plans, settings)
    traits = traits_to_screen(plans).values()
    for trait in traits:
        values, positions = len(trait.values), 2 if may_be_subject(trait, settings) else 1
        if trait.heard:
            found.update(sound=values, hear=values)
        else:  # a person or a pet is drawn in the scene, and any other thing is added to a shared scene
            scenes = 0 if trait.kind in ("person", "pet") else positions
            found.update(draw=values * positions + scenes, spot=values * positions)
            found[EDITS] += values * scenes
    found["speak"] += any(trait.heard for trait in traits)
    for plan in plans:
        truths = draw_truths(plan)[: 2 if settings.twins else 1]
        portraits = {
            value.thing
            for topic in plan.topics
            for truth in truths
            if not topic.in_passing and (value := truth.value(topic))
        }
        portraits |= {session.subject for session in plan.sessions if session.photo}
        pictures = len(portraits - {None}) + sum(
            len(question.things) for question in plan.questions if not question.scene
        )
        thread_photos = _thread_photos(plan, truths)
        pictures += len(thread_photos)
        scenes = len({scene for scene, _ in thread_photos})
        found.update({"draw": scenes, SCENES: scenes, EDITS: len(thread_photos)})
        reencoded = sum(len(question.things) for question in plan.questions if question.scene)
        found.update(draw=pictures, spot=pictures + reencoded)
        for session in plan.sessions:
            if session.photo:
                cues = len({truth.cue(session.photo) for truth in truths} - {None})
                found.update(draw=1 + (cues or 1), spot=cues + bool(session.subject))
                found.update({EDITS: cues, SCENES: 1})
            for slot in session.voices.values():
                sounds = len({truth.cue(slot) for truth in truths} - {None})
                found.update(speak=1, transcribe=1, sound=sounds + bool(slot.neutral), hear=sounds)
    return +found


def forecast(config: Config, split: Location | None = None) -> str:
    """Return the text that `generate --dry-run` prints. `split` is a split to re-roll."""
    settings = config.generate
    source, seed = source_for(settings, split), seed_of_part(config.seed or 0, settings.part)
    catalog = source.catalog if source else load_catalog(settings.catalog, settings.language)
    plans = Planner(catalog, settings, seed, personas=() if source else load_personas(settings), source=source).plans()
    message_tokens = _message_tokens(settings)
    bare = max(sum(_guessed_tokens(session, message_tokens) for session in plan.sessions) for plan in plans)
    plans = [with_padding(plan, settings) for plan in plans]
    planned = counts(plans, settings)
    kinds = sorted(name for name in planned if name.startswith(" "))
    names = [name for name in planned if name not in kinds and name != "questions"]
    lines = ["Planned, twins included:" if settings.twins else "Planned:"]
    lines += [f"{planned[name]:>9}  {name}" for name in (*names, "questions", *kinds)]
    lines += ["Model calls:"]
    for role, count in calls(plans, settings).items():
        spec = config.models.spec(role)
        lines.append(f"{count:>9}  {role} ({': '.join(filter(None, (spec.backend, spec.name)))})")
    lines.append(_CAVEAT)
    if source:
        lines.append(f"The words are those of {source.name}, so no writer is called.")
    elif settings.history_tokens:
        lines += [
            _PADDING.format(message_tokens, _PHOTO_TOKENS),
            f"Before padding, a history has about {bare} tokens.",
        ]
    usage = asyncio.run(usage_by_role(config, plans, _calls(plans, settings), catalog, source))
    entries = [model.spent(role, usage[role]) for role, model in assume(config.models, usage).items()]
    return "\n".join([*lines, *forecast_lines(entries, [] if source else [_REPLIES[settings.writing]])])
