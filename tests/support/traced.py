"""The planner's implicit questions, with small media whose traces can be rigged. No text is written.

A photo is noise with a patch of other noise in a box, and a clip is bursts of noise over a hum. How rough the patch is,
and how steady the hum, depend on the value, as they would in an honest split.
"""

import io
import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np
import soundfile
from PIL import Image

from cueforge.audit.common.subjects import Item
from cueforge.audit.solvers.forensics import clip_traces, photo_traces
from cueforge.audit.solvers.traces import Traced, judge_traces
from cueforge.configs.loading import load_config
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.truth import arrange, draw_truths
from cueforge.models.common import audio
from cueforge.models.common.edits import as_box
from cueforge.schemas import Key
from cueforge.schemas.records.gold import Cue

LETTERS = "ABCD"
WIDTH, HEIGHT, SIDE = 96, 64, 16


@dataclass(frozen=True)
class Rig:
    trace: str | None = None
    """What gives the answer away: quality, box, length or gain."""
    by: str = "value"
    """What the trace depends on: the value, or the right letter of the trait's first question."""
    bare: tuple[str, ...] = ()
    """The senses whose media get nothing neutral in place of a cue."""


def _look(rng, value):
    return zlib.crc32(value.id.encode()) / 2**32 if value else rng.random()


def _photo(rng, value, steps, bare):
    scene = rng.normal(128, rng.uniform(5, 40), (HEIGHT, WIDTH))
    left, top = rng.choice([0, WIDTH - SIDE]), 8 * steps.get("box", rng.integers(6)) % (HEIGHT - SIDE)
    if not bare:
        scene[top : top + SIDE, left : left + SIDE] = rng.normal(128, 5 + 35 * _look(rng, value), (SIDE, SIDE))
    file, quality = io.BytesIO(), 90 - 3 * steps.get("quality", 0)
    Image.fromarray(scene.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=quality)
    box = None if bare else as_box((left, top, left + SIDE, top + SIDE), (WIDTH, HEIGHT))
    return photo_traces(file.getvalue(), box)


def _clip(rng, value, steps, bare):
    seconds = 0.3 + 0.05 * steps["length"] if "length" in steps else rng.uniform(0.3, 0.6)
    speech = rng.laplace(size=int(seconds * audio.RATE))
    hum = np.maximum(np.sin(np.linspace(0, 2 * np.pi, 3200)) + 2 * _look(rng, value), 0.05) * rng.normal(size=3200)
    mixed, file = audio.mix(speech, hum, -50 if bare else -12), io.BytesIO()
    peak = 0.8 - 0.05 * steps.get("gain", 0)
    soundfile.write(file, peak * mixed / np.abs(mixed).max(), audio.RATE, "PCM_16", format="WAV")
    return clip_traces(file.getvalue())


def _media(plan, truth, letters, rig):
    for session in plan.sessions:
        for at, slot in {"photo": session.photo, **session.voices}.items():
            if slot is None:
                continue
            name, value, sense = f"{session.id}:{at}", truth.cue(slot), "seen" if at == "photo" else "heard"
            steps, cue = {}, None
            if value:
                trait = slot.topic.trait
                steps = {rig.trace: trait.values.index(value) if rig.by == "value" else letters[trait.id]}
                cue = Cue(trait=trait.id, role="edge", description=value.id, verified=True)
            rng = np.random.default_rng(plan.seed_at(name) % 2**63)  # twins share their scenes and their speech
            traces = (_photo if sense == "seen" else _clip)(rng, value, steps, not value and sense in rig.bare)
            yield Traced(truth.user, plan.user, name, sense, traces, cue)


@cache
def _catalog():
    return load_catalog(None)


def traced(rig, users=10, seed=0, **implicit):
    """Return the uncorrected checks `traces` and `traces-mark-cues` of the `cpu` preset, rigged so."""
    changes = [("generate.users", users), ("generate.sessions", 20), ("generate.plain_photos", 2)]
    settings = load_config("cpu", [*changes, ("generate.implicit", implicit)]).generate
    items, media = [], []
    for plan in Planner(_catalog(), settings, seed).plans():
        truths = draw_truths(plan)
        asked = [(one, arrange(plan, one, truths)) for one in plan.questions if not one.topic.explicit]
        for truth in truths:
            right = [[choice.value for choice in choices].index(truth.answer(one.topic)) for one, choices in asked]
            letters = {one.topic.trait.id: at for (one, _), at in reversed([*zip(asked, right, strict=True)])}
            media += (own := list(_media(plan, truth, letters, rig)))
            for (question, choices), at in zip(asked, right, strict=True):
                topic, group = question.topic, question.topic.group
                key = Key(
                    question=question.id,
                    task=question.task,
                    explicitness="implicit",
                    answer=LETTERS[at],
                    unanswerable=topic.unanswerable,
                    group=group and group.id,
                    trait=topic.trait.id,
                    evidence_media=[one.id for one in own if one.cue and one.cue.trait == topic.trait.id],
                )
                options = tuple(getattr(choice.shown, "name", choice.shown) for choice in choices)
                side = "mixed" if group and group.subtype == "implicit_overclaim" else "implicit"
                items.append(Item(truth.user, plan.user, question.stem, options, key, side))
    return judge_traces(items, _catalog(), media)
