"""The tokens, pictures and audio that a plan needs. The real prompts are built, around placeholders for the replies."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from statistics import fmean
from typing import Any

import numpy as np
from PIL import Image

from cueforge.cluster.spending.forecast import expected_usage
from cueforge.configs.model import Config
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.media.verification import MIDDLE, WHOLE
from cueforge.factory.planning.plan import Plan, SessionPlan
from cueforge.factory.scripts.sources import Source
from cueforge.factory.text import extension
from cueforge.factory.text.judge import verdict
from cueforge.factory.text.outline import Outline
from cueforge.factory.text.prompts import Prompt
from cueforge.factory.text.reader import read
from cueforge.factory.text.session_prompts import ASSISTANT_WORDS, USER_WORDS, outline_prompt, session_prompt
from cueforge.factory.text.writing import Listener, Writer
from cueforge.models.billing.sizes import speech_seconds
from cueforge.models.common import audio
from cueforge.models.common.photos import as_jpeg
from cueforge.models.images.scenery import HEIGHT, WIDTH
from cueforge.models.protocols import ChatReply, ChatRequest, HearRequest, Media, SpotRequest, Turn
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.gold import Box
from cueforge.schemas.records.spending import Usage

EDITS, SCENES = "edits", "scenes"
"""The keys under which a count of calls has the edits that are verified, and the scenes that may hold stray cues."""
_USERS, _SESSIONS = 3, 40  # the most users, and sessions of each, whose prompts are built
_BIO_WORDS, _EVENT_WORDS = 55, 30  # "three or four sentences", and "one or two"
_CHARACTERS_PER_WORD = 1.6  # in Chinese
_GENERATED_SIZE = 1024, 1024


def placeholder(words: int, language: str) -> str:
    """Return a text of this many words, taken from the language's example chats."""
    examples = " ".join(message for chat in language_pack(language).chats for message in chat)
    if language == "zh":
        return "".join(islice(cycle(examples), round(words * _CHARACTERS_PER_WORD)))
    return " ".join(islice(cycle(examples.split()), words))


class _Rehearsal:
    """Builds a sample of the prompts for the writer and the judge, and adds up their usage."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._weight = 1.0
        """How many sessions the current one stands for."""
        self.usage: defaultdict[str, Usage] = defaultdict(Usage)
        self.spoken: list[str] = []

    def count(self, role: str, turns: Sequence[Turn], reply: str) -> str:
        request = ChatRequest(turns=tuple(turns), max_tokens=1)
        usage = expected_usage(self._config.models.spec(role), request, ChatReply(text=reply))
        self.usage[role] += usage * round(100 * self._weight)  # only the mean of a call is used
        return reply

    async def _judge(self, request: ChatRequest) -> ChatReply:
        return ChatReply(text=self.count("judge", request.turns, "None"))

    async def _read(self, role: str, request: ChatRequest) -> ChatReply:
        numbers = re.findall(r"^Question (\d+):", request.turns[-1].text, re.MULTILINE)
        answers = [{"number": int(number), "option": "A", "rounds": [1]} for number in numbers]
        return ChatReply(text=self.count(role, request.turns, json.dumps({"answers": answers})))

    async def user(self, plan: Plan) -> None:
        self._weight = 1
        writer = _ExampleWriter(self, plan)
        for question in plan.questions:
            await writer.question(question)
        by_turns = self._config.generate.writing == "turns"
        outline = Outline((await writer.profile()).bio) if by_turns else self._outline(plan)
        events: defaultdict[str, list[str]] = defaultdict(list)
        for is_padding in (False, True):
            sessions = [session for session in plan.sessions if session.padding == is_padding]
            for session in (sample := sessions[:_SESSIONS]):
                self._weight = len(sessions) / len(sample)
                own = replace(plan, topics=(*plan.topics, session.topic)) if is_padding else plan
                if by_turns:
                    earlier = [] if is_padding else events[session.topic.trait.id]
                    dialogue = await _ExampleWriter(self, own).dialogue(session, earlier, Listener())
                    earlier.append(dialogue.event)
                messages = dialogue.messages if by_turns else await self._whole(own, session, outline)
                if self._config.generate.judge:
                    await verdict(self._judge, own, messages)
                self.spoken += (messages[2 * index] for index in session.voices)

    def _outline(self, plan: Plan) -> Outline:
        plan = replace(plan, sessions=tuple(session for session in plan.sessions if not session.padding))
        bio, event = (placeholder(words, plan.language) for words in (_BIO_WORDS, _EVENT_WORDS))
        draft = {"bio": bio, "events": [{"session": session.id, "event": event} for session in plan.sessions]}
        self.count("write", outline_prompt(plan), json.dumps(draft, ensure_ascii=False))
        return Outline(bio, {session.id: event for session in plan.sessions})

    async def _whole(self, plan: Plan, session: SessionPlan, outline: Outline) -> tuple[str, ...]:
        said, answered = (placeholder(words, plan.language) for words in (USER_WORDS, ASSISTANT_WORDS))
        event, earlier = outline.events.get(session.id), outline.before(session, plan)
        draft = {"rounds": [{"user": said, "assistant": answered}] * session.rounds}
        turns = session_prompt(plan, session, outline.bio, event, earlier, draws_subjects=True)
        self.count("write", turns, json.dumps(draft, ensure_ascii=False))
        messages = (said, answered) * session.rounds
        if not session.padding:
            await read(
                partial(self._read, "judge" if self._config.generate.judge else "write"), plan, session, messages
            )
        return messages


class _ExampleWriter(Writer):
    """A writer that calls no model. Each reply is the longest among its prompt's examples."""

    def __init__(self, rehearsal: _Rehearsal, plan: Plan) -> None:
        no_model: Any = None
        super().__init__(no_model, None, plan, 1, Counter())
        self._rehearsal = rehearsal

    async def _write(self, what: str, at: str, prompt: Prompt, *checks: Any, **limits: Any) -> str:
        example = max((turn.text for turn in prompt.turns if turn.role == "assistant"), key=len)
        return self._rehearsal.count("write", prompt.turns, example)


def _spotting(config: Config, plan: Plan, calls: Mapping[str, int]) -> Usage:
    """Return the verifier's usage for subjects, for edits, and for scenes that may hold a stray cue."""
    is_collage, side = config.models.draw.backend == "collage", config.generate.cue_size
    width, height = (WIDTH, HEIGHT) if is_collage else _GENERATED_SIZE
    photo = Media.of(as_jpeg(Image.new("RGB", (width, height))))
    traits = [topic.trait for topic in plan.topics if topic.trait.things]
    rivals = tuple(thing.name for trait in traits[:1] for thing in trait.things)
    hidden = tuple(thing.name for trait in plan.hidden_in_photos() for thing in trait.things)
    spot = Box(left=0, top=0, right=side * height / width, bottom=side)
    requests = [
        (SpotRequest(image=photo, boxes=(MIDDLE,), names=rivals), calls["spot"] - calls[EDITS]),
        (SpotRequest(image=photo, boxes=(spot,), names=rivals, before=photo), calls[EDITS]),
        (
            SpotRequest(image=photo, boxes=(WHOLE,), names=hidden, anywhere=True),
            0 if is_collage or not hidden else calls[SCENES],
        ),
    ]
    return sum((expected_usage(config.models.spot, request, None) * count for request, count in requests), Usage())


def _of_one_clip(config: Config, plan: Plan, spoken: Sequence[str]) -> dict[str, Usage]:
    """Return the usage of one call for an average voice message, by role."""
    seconds = fmean(map(speech_seconds, spoken))
    padded = audio.pad(np.zeros(round(seconds * audio.RATE)))
    heard = next((topic.trait.values for topic in plan.topics if topic.trait.heard), ())
    hearing = HearRequest(audio=Media.of(audio.encode(padded)), sounds=tuple(one.sound for one in heard if one.sound))
    whole = Usage(calls=1, audio_seconds=len(padded) / audio.RATE)
    return {
        "speak": Usage(calls=1, audio_seconds=seconds, characters=round(fmean(map(len, spoken)))),
        "transcribe": whole,
        "sound": whole,
        "hear": expected_usage(config.models.hear, hearing, None),
    }


async def usage_by_role(
    config: Config, plans: Sequence[Plan], calls: Counter[str], catalog: Catalog, source: Source | None
) -> dict[str, Usage]:
    """Return the usage of these `calls`, by role."""
    rehearsal, new_traits = _Rehearsal(config), 0 if source else config.generate.new_traits
    if source:
        rounds = (
            one for script in source.scripts[: len(plans)] for session in script.sessions for one in session.rounds
        )
        rehearsal.spoken += (one.user for one in rounds if one.spoken)
    else:
        for plan in plans[:_USERS]:
            await rehearsal.user(plan)
    spoken = rehearsal.spoken or [placeholder(USER_WORDS, config.generate.language)]
    sampled = rehearsal.usage | _of_one_clip(config, plans[0], spoken) | {"draw": Usage(calls=1, pictures=1)}
    counts = calls - Counter(write=new_traits)
    found = {role: usage * (counts[role] / usage.calls) for role, usage in sampled.items()}
    found["spot"] = _spotting(config, plans[0], calls)
    if new_traits and any(trait.kind == "habit" and trait.seen for trait in catalog.traits):
        turns = extension.first_turns(catalog, catalog.traits)
        request, reply = ChatRequest(turns=turns, max_tokens=1), ChatReply(text=turns[-2].text)
        found["write"] += expected_usage(config.models.write, request, reply) * new_traits
    return {role: found[role] for role in calls if role in found}
