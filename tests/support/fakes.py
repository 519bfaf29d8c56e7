"""One deterministic fake for every role. Its media carry what they show, so it can really perceive them."""

import asyncio
import io
import json
import os
import re
import signal
import time
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import trained
import whole_sessions
from PIL import Image

from cueforge.cluster.units import Output, together
from cueforge.configs.model import ModelSpec
from cueforge.evaluate import Entry, Memory
from cueforge.evaluate.perception import edges
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.catalog.loading import load_catalog
from cueforge.models import protocols as p
from cueforge.models.backend import Backend, Prepared, Voice
from cueforge.models.common import audio
from cueforge.models.common.batching import Batching
from cueforge.models.sounds.synth import LIBRARY
from cueforge.schemas.base import fingerprint
from cueforge.schemas.records.gold import Box
from cueforge.schemas.records.manifest import ModelCard

ROLES = p.ROLES
SOUNDS = list(LIBRARY)
# A byte of speech is a block with two tones, one for each of its halves. A sound is a chord above them.
BLOCK = 160
TONES = np.sin(2 * np.pi * np.outer(np.arange(5, 37), np.arange(BLOCK)) / BLOCK).reshape(2, 16, BLOCK)
CHORD = 3200  # the samples after which a sound repeats
SUBJECT, EDGE = Box(left=0.3, top=0.3, right=0.7, bottom=0.7), Box(left=0, top=0.7, right=0.2, bottom=0.9)
# By language: words that no trait uses, and what the fake writer makes of three of them.
DETAILS = {
    "en": ("drawer", "ladder", "envelope", "mirror", "carpet", "staircase", "curtain", "doorway", "pocket"),
    "zh": ("抽屉", "梯子", "信封", "镜框", "地毯", "台阶", "窗帘", "门槛", "衣兜"),
}
SENTENCES = {
    "en": {
        "bio": "I'm this: {given}.",
        "event": "{fact} I found a {0} and a {1} by the {2}.",
        "aside": "By the way, {fact} I saw a {0}.",
        "remark": "By the way, {fact}",
        "noting": "Noted, marvellous {0} mover.",
        "follow_up": "I moved the {topic} beside my {0} and {1}.",
        "reply": "Lovely {topic}! Was a {0} near the {1} or the {2}?",
        "closing": "Enjoy the {topic}, marvellous {0} mover.",
    },
    "zh": {
        "bio": "我是{given}。",
        "event": "{fact} 我发现了{0}和{1}挨着{2}。",
        "aside": "对了。{fact} 我瞧见了{0}。",
        "remark": "对了。{fact}",
        "noting": "记下了。祝{0}顺利。",
        "follow_up": "我把{topic}挪到了{0}和{1}旁边。",
        "reply": "好一个{topic}。{0}靠近{1}还是{2}?",
        "closing": "祝{topic}和{0}一切顺利。",
    },
}
KINDS = {
    one.instruction.splitlines()[0]: (code, kind)
    for code in DETAILS
    for kind, one in language_pack(code).prompts.items()
}

NEW_TRAIT = {
    "id": "relic",
    "question": "Which old device does {name} treasure?",
    "recommendation_question": "Which gift would suit {name}'s old device?",
    "places": ["study", "living room"],
    "rests_on": "furniture",
    "cue_type": "direct",
    "values": [
        {
            "label": name,
            "fact": f"I treasure {name}",
            "words": [name.split()[1]],
            "object": name,
            "object_in_language": name,
            "size": 25,
            "emoji": emoji,
            "recommendation": f"spare parts for {name}",
        }
        for name, emoji in (("an abacus", "🧮"), ("a fax", "📠"), ("a pager", "📟"), ("a steelyard", "⚖️"))
    ],
}


def kind_of(request):
    """Which of the factory's prompts it is, if any."""
    return KINDS.get(request.turns[0].text.split("\n")[0], ("", ""))[1]


def write(request):
    (language, kind), given = KINDS[request.turns[0].text.split("\n")[0]], request.turns[-1].text
    labelled = dict(re.findall(r"^(\w+): (.*)$", given, re.MULTILINE))
    fact, today = (labelled.get(language_pack(language).labels[name]) for name in ("fact", "today"))
    if kind not in SENTENCES[language]:
        return {"opening": today, "rewording": given, "proofreading": given, "judge": "None"}[kind]
    topic = [None, *re.findall("|".join(DETAILS[language]), given.splitlines()[-1])][-1]
    details = Random(request.seed).sample(DETAILS[language], 3)
    return SENTENCES[language][kind].format(*details, given=given, fact=fact, topic=topic)


def answer(request):
    """The option that shares the most words with the history, or else the first."""
    history, _, question = request.turns[-1].text.rpartition("\n\n")
    options = re.findall(r"^([A-Z])\. (.*)$", question, re.MULTILINE)
    if not request.choices or not options:  # a memory's own prompt
        return "none"
    seen = set(re.findall(r"\w{4}", " ".join(word[:4] for word in re.findall(r"\w+", history.lower()))))
    return max(options, key=lambda option: sum(w[:4] in seen for w in re.findall(r"\w{4,}", option[1])))[0]


def picture_of(what):
    """A JPEG that carries what it shows. All have the same size, which would otherwise give that away."""
    file = io.BytesIO()
    Image.linear_gradient("L").resize((16, 16)).save(file, "JPEG", comment=json.dumps(what).ljust(200))
    return file.getvalue()


def position(box):
    return "edge" if box.left == 0 and box.right < 1 else "subject"


def shown(media):
    return json.loads(Image.open(io.BytesIO(media.read())).info["comment"])


@cache
def chord(sound):
    """The three frequencies of a sound's id, in cycles per CHORD."""
    return tuple(sorted(Random(sound).sample(range(850, 1150), 3)))


@cache
def known_sounds():
    """The names of the library's sounds and the built-in catalog's, by their chords."""
    built_in = [value.sound for trait in load_catalog(None).traits for value in trait.values if value.sound]
    return {chord(one.id): one.name for one in built_in} | {chord(one): name for one, (name, _) in LIBRARY.items()}


class Fake(Backend):
    """Options: log (a file of calls), delay, blind_to and lacks (names, ids), fail_while (a file), say, senses."""

    roles = ROLES
    completes = True

    @classmethod
    def prepare(cls, spec, assets):
        genders = ("female", "male")
        voices = tuple(Voice(id=f"{one}-{n}", gender=one, languages=("en", "zh")) for one in genders for n in (1, 2))
        card = ModelCard(backend=spec.backend, name=spec.name or "fake")
        cannot, senses = spec.options.get("lacks", ()), spec.options.get("senses", ("image", "audio"))
        return Prepared(card=card, voices=voices, cannot=frozenset(cannot), senses=frozenset(senses))

    async def __call__(self, request):
        options = self.spec.options
        await asyncio.sleep(options.get("delay", 0) * Random(fingerprint(request)).random())
        if "fail_while" in options and Path(options["fail_while"]).exists():
            text = request.turns[-1].text if isinstance(request, p.ChatRequest) else type(request).__name__
            if Path(options["fail_while"]).read_text() in text:
                raise p.ModelError("the fake is down")
        if "log" in options:
            with Path(options["log"]).open("a") as log:
                call = {
                    "key": fingerprint(request),
                    "pid": os.getpid(),
                    "at": time.time(),
                    "request": request.model_dump(mode="json"),
                }
                log.write(json.dumps(call) + "\n")
        return getattr(self, type(request).__name__)(request)

    def _pick(self, name, among):
        known = name in among and name not in self.spec.options.get("blind_to", ())
        return p.Pick(name=name if known else None)

    def _sensed(self, one):
        if one.kind == "image":
            return " ".join(filter(None, (shown(one.media)["subject"], shown(one.media)["edge"])))
        said = self.TranscribeRequest(p.TranscribeRequest(audio=one.media)).text
        return f"{said} {self.HearRequest(p.HearRequest(audio=one.media)).name}"

    def EncodeRequest(self, request):
        media = [p.Shown(kind=kind, media=one) for kind, one in request if kind != "text" and one]
        return self.EmbedRequest(p.EmbedRequest(text=" ".join([request.text, *map(self._sensed, media)])))

    def CompletionRequest(self, request):
        return trained.completed(request)

    def ChatRequest(self, request):
        turn = request.turns[-1]
        if text := trained.m3_agent([one.text for one in request.turns]):
            return p.ChatReply(text=text)
        if turn.text.startswith(edges.PROMPT):  # a close-up has pixels alone
            return p.ChatReply(text="The main object is a stripe and it is grey.")
        if turn.shown and not request.choices:  # only a detailed caption reaches the edge
            what = shown(turn.shown[0].media)
            edge = f" In a corner is {what['edge']}." if what["edge"] and "in detail" in turn.text else ""
            return p.ChatReply(text=f"A picture of {what['subject'] or 'a place'}.{edge}")
        if turn.shown:
            text = "".join(part if isinstance(part, str) else self._sensed(part) for part in turn.parts())
            request = request.model_copy(update={"turns": (p.Turn(role="user", text=text),)})
        if record := whole_sessions.kind_of(request):
            return p.ChatReply(text=json.dumps(record(request)))
        if request.json_schema:
            return p.ChatReply(text=json.dumps(NEW_TRAIT))
        text = self.spec.options.get("say") or (write(request) if kind_of(request) else answer(request))
        return p.ChatReply(text=text, prompt_tokens=len(request.turns[-1].text.split()))

    def DrawRequest(self, request):
        what = {"subject": request.subject and request.subject.name, "edge": None, "seed": request.seed}
        spot = None
        if space := request.space:
            left = (1 - space.share) / 2 if space.central else 0
            spot = Box(left=left, top=1 - space.share, right=left + space.share, bottom=1)
        return p.Picture(jpeg=picture_of(what), subject=request.subject and SUBJECT, spot=spot, exact=True)

    def EditRequest(self, request):
        what = shown(request.scene) | {position(request.spot): request.thing.name}
        return p.Picture(jpeg=picture_of(what), edge=request.spot)

    def SpotRequest(self, request):
        return self._pick(shown(request.image)[position(request.boxes[0])], request.names)

    def DetectRequest(self, request):
        """It finds what options.detects lists, in every photo: a name, and whether it is at the edge."""
        listed = self.spec.options.get("detects", {}).items()
        found = [p.Detection(name=name, score=1, box=EDGE if at_edge else SUBJECT) for name, at_edge in listed]
        return p.Detections(found=found)

    def SpeakRequest(self, request):
        text = np.frombuffer(request.text.encode(), np.uint8).astype(int)
        turn = 5 * np.arange(len(text))  # so that the echoes of a repeated tone do not add up
        return p.Clip(wav=audio.encode((TONES[0, (text + turn) % 16] + TONES[1, (text // 16 + turn) % 16]).ravel()))

    def TranscribeRequest(self, request):
        samples = audio.decode(request.audio.read())
        blocks = samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)
        tones = np.abs(np.fft.rfft(blocks))[:, 5:37].reshape(-1, 2, 16)
        strengths = tones.max(axis=2).sum(axis=1)
        tones = tones[strengths > 0.5 * strengths.max(initial=0)]
        low, high = (tones.argmax(axis=2).T - 5 * np.arange(len(tones))) % 16
        return p.Transcript(text=bytes((16 * high + low).tolist()).decode(errors="ignore"))

    def SoundRequest(self, request):
        phases = 2 * np.pi * np.outer(chord(request.sound.id), np.arange(CHORD)) / CHORD
        period = np.sin(phases + request.seed % 1000).sum(axis=0)
        return p.Clip(wav=audio.encode(np.resize(period, round(request.seconds * audio.RATE))))

    def HearRequest(self, request):
        spectrum = np.abs(np.fft.rfft(audio.decode(request.audio.read())[2048:], CHORD))
        names = {chord(one.id): one.name for one in request.sounds} or known_sounds()
        return self._pick(names.get(tuple(sorted(850 + spectrum[850:1150].argsort()[-3:]))), names.values())

    def RerankRequest(self, request):
        query, text = (set(re.findall(r"\w{4,}", one.lower())) for one in (request.query, request.text))
        return p.Relevance(score=len(query & text))

    def EmbedRequest(self, request):
        vector = np.full(64, 1e-3)
        for word in re.findall(r"\w{4,}", request.text.lower()):
            vector[int(fingerprint(word), 16) % 64] += 1
        return p.Embedding(vector=(vector / np.linalg.norm(vector)).tolist())


class Unloadable(Fake):
    async def loaded(self):
        raise MemoryError("no room")


class Deaf(Fake):
    def TranscribeRequest(self, request):
        return p.Transcript(text="mumble")


class Counting(Fake):
    """It reports the tokens that it reads and writes, as the real backends do: one for each word."""

    def ChatRequest(self, request):
        reply = super().ChatRequest(request)
        read = sum(len(turn.text.split()) for turn in request.turns)
        return reply.model_copy(update={"prompt_tokens": read, "output_tokens": len(reply.text.split())})

    def EmbedRequest(self, request):
        return super().EmbedRequest(request).model_copy(update={"prompt_tokens": len(request.text.split())})


class Filtered(Fake):
    """Its content filter rejects requests that hold options.banned: all of them, or the first options.times."""

    rejections = 0

    async def __call__(self, request):
        options = self.spec.options
        if options["banned"] in repr(request) and self.rejections < options.get("times", float("inf")):
            self.rejections += 1
            raise p.Rejected("the content filter declined it")
        return await super().__call__(request)


class Alarmed(Fake):
    """Its scenes may hold anything, and as a verifier it sees a stray cue in most of them."""

    def DrawRequest(self, request):
        return super().DrawRequest(request).model_copy(update={"exact": False})

    def SpotRequest(self, request):
        if request.anywhere and Random(str(shown(request.image)["seed"])).random() < 0.8:
            return p.Pick(name=request.names[0])
        return super().SpotRequest(request)


def fake_models(**options):
    spec = ModelSpec(backend="fakes:Fake", options=options)
    return p.Models(**dict.fromkeys(ROLES, Fake(spec, Fake.prepare(spec, frozenset()).card)))


def fake_config(**options):
    return {
        "extends": "demo",
        "seed": 0,
        "models": {role: {"backend": "fakes:Fake", "options": options} for role in ROLES},
    }


def calls(log):
    """The calls in a fake's log, without those whose line is unfinished.

    The last line may still be being written. A killed process may also leave half a line, which the next call follows.
    """
    lines = log.read_text().split("\n")[:-1] if log.exists() else []
    return [json.loads(line[line.rindex('{"key": "') :]) for line in lines]


class Latest(Memory):
    """A user's own memory: the last round, and whatever else it was handed."""

    async def write(self, session):
        self.last = session[-1]

    async def recall(self, question):
        return [self.last, Entry(f"{self.context.user} {question.extra}")]


class Looking(Latest):
    """Looks closely at every photo, and keeps nothing of it."""

    roles = ("see",)

    async def write(self, session):
        await super().write(session)
        for photo in (one for entry in session for one in entry.media if one.kind == "image"):
            await self.context.see("Describe it in detail.", [photo])


class Broken(Latest):
    async def write(self, session):
        raise KeyError("no room")


class FailsOnce(Latest):
    """Of a user and their twin, only the second to be created fails, and only one question."""

    created = 0

    def __init__(self, context):
        super().__init__(context)
        type(self).created += 1
        self.fails = self.created == 2

    async def recall(self, question):
        if self.fails:
            self.fails = False
            raise KeyError("no room")
        return await super().recall(question)


class Batches(Batching):
    """Replies with the size of the batch that the request was in. A batch takes options.delay seconds."""

    roles = ROLES

    def load(self):
        time.sleep(3)

    def run(self, requests):
        if any(request.text == "bad" for request in requests):
            raise ValueError("a bad request")
        time.sleep(self.spec.options.get("delay", 0))
        return [p.Embedding(vector=(len(requests),))] * len(requests)


async def embed_texts(texts, models, tick):
    replies = await together(models.embed(p.EmbedRequest(text=text)) for text in texts)
    return Output(summary=[reply.vector[0] for reply in replies])


async def fail(job, models, tick):
    return 1 / 0


async def kill_own_process(job, models, tick):
    os.kill(os.getpid(), signal.SIGKILL)


async def kill_own_process_three_times(file, models, tick):
    with file.open("a") as tries:
        tries.write("x")
    if len(file.read_text()) <= 3:
        await kill_own_process(file, models, tick)
    return Output()
