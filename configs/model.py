"""The config: every key, its default and its meaning."""

import math
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from cueforge.configs.evaluation import Evaluate
from cueforge.schemas.base import Count, Date, Language, Positive, Record, Share, Text

Url = Annotated[str, Field(pattern=r"^https?://[^/@?#\s]+(/[^?#\s]*)?$")]


class ModelSpec(Record):
    """A model, and how to run it. Roles with equal specs share one pool."""

    backend: Text
    """A built-in backend, or module:Class."""
    name: Text | None = None
    """A hub repository, a local folder, or the endpoint's name for the model."""
    revision: Text | None = None
    """A hub repository's branch, tag or commit. Null is its main branch, but a tested commit for SigLIP and the small
    SmolLM2 models. For an endpoint, a label: change it when the model changes."""
    precision: Literal["auto", "fastest", "float32", "bfloat16", "int8"] = "auto"
    """For `transformers` and `vision`. fastest: int8 on an x86 CPU. auto: float32, or for `transformers`
    bfloat16 if the device has it."""
    base_url: Url | None = None
    """An OpenAI-compatible endpoint, usually ending in /v1. It may hold no password or query."""
    mirrors: tuple[Url, ...] = ()
    """More endpoints with the same model and key. They share the requests, and may change between runs."""
    api_key_env: str | None = Field(default=None, pattern=r"^[A-Z][A-Z0-9_]*$")
    """The name of the environment variable that holds the key of the endpoint and its mirrors. With null,
    OPENAI_API_KEY is sent only to OpenAI and to the host in OPENAI_BASE_URL."""
    options: dict[str, JsonValue] = Field(default_factory=dict)
    """The backend's own options. For `openai`, also more fields for each request's body."""

    replicas: Positive | None = None
    """Null means as many as the cluster has room for. For an endpoint it is the clients of each, and null is one."""
    cpus: float = Field(default=0, ge=0)
    """Cores reserved for a replica. With 0 and no GPU, the models on a node take turns with all its cores."""
    gpus: float = Field(default=0, ge=0)
    """GPUs reserved for a replica: a share of one, or a whole number on one node."""
    concurrency: Positive = 24
    """The most requests that a replica works on at once."""
    batch_tokens: Positive = 256
    """The most tokens in one forward pass."""
    cache_tokens: Positive = 8192
    """The most tokens kept for prefix reuse, and as many again for running requests."""
    timeout: float = Field(default=300, gt=0)
    """Seconds to wait for an endpoint's reply."""
    retries: Count = 4
    """For an endpoint's rate limits, server errors and time-outs."""

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.mirrors and not self.base_url:
            raise ValueError("mirrors stand beside base_url; set that to one of them")
        if self.gpus > 1 and self.gpus % 1:
            raise ValueError("a replica cannot hold parts of several GPUs; set gpus to a whole number, or below 1")
        return self

    def endpoints(self) -> list[Self]:
        """The spec once for each endpoint, or just once."""
        return [self.model_copy(update={"base_url": url, "mirrors": ()}) for url in (self.base_url, *self.mirrors)]


_CHAT = ModelSpec(backend="transformers", name="HuggingFaceTB/SmolLM2-1.7B-Instruct")
_WHISPER = ModelSpec(backend="whisper", name="openai/whisper-tiny")


class Roles(Record):
    write: ModelSpec = _CHAT
    """Writes profiles, events, dialogues and the wording of questions."""
    judge: ModelSpec | None = None
    """Finds hints in dialogues, and marks free-text replies. Null means the writer and the answerer."""
    answer: ModelSpec = _CHAT
    """Answers the questions, and is the language model of every memory."""
    draw: ModelSpec = ModelSpec(backend="collage")
    """Makes photos, portraits and the pictures in questions."""
    speak: ModelSpec = ModelSpec(backend="piper", name="rhasspy/piper-voices")
    """Speaks the voice messages."""
    sound: ModelSpec = ModelSpec(backend="synth")
    """Makes background sounds."""
    spot: ModelSpec = ModelSpec(backend="siglip", name="google/siglip-base-patch16-224")
    """Verifies the cues in photos."""
    hear: ModelSpec = _WHISPER
    """Names background sounds."""
    transcribe: ModelSpec = _WHISPER
    """Puts speech into words, for the factory's check and for the evaluator."""
    see: ModelSpec = ModelSpec(backend="vision", name="HuggingFaceTB/SmolVLM-256M-Instruct")
    """Captions photos."""
    embed: ModelSpec = ModelSpec(backend="sentence")
    """Embeds text. With no name, `sentence` takes an English or a multilingual MiniLM, by the split's language."""
    encode: ModelSpec = ModelSpec(backend="joint", name="google/siglip-base-patch16-224")
    """Embeds text, photos and clips for the multimodal index."""
    rerank: ModelSpec = ModelSpec(backend="cross-encoder", name="cross-encoder/ms-marco-MiniLM-L6-v2")
    """Scores a text against a question."""

    def spec(self, role: str) -> ModelSpec:
        return getattr(self, role) or self.write


class Explicit(Record):
    """What each user talks about."""

    habits: Count = 2
    """Stated habits. Each has a Long Pattern and a Personalized Recommendation question."""
    people: Count = 1
    """People close to the user. Each has an Entity Recall question, as has each pet, item and detail."""
    pets: Count = 0
    """The user's own animals."""
    items: Count = 1
    """Things that the user owns and names."""
    details: Count = 0
    """At most this many more things are said in passing about each person and pet."""
    refusals: Count = 1
    """Each is a refusal question with three companions, about four asides. Seven subtypes take turns."""


class Implicit(Record):
    """What only each user's media show."""

    seen: Count = 1
    """Habits that show at the edge of photos."""
    heard: Count = 1
    """Habits that sound behind voice messages."""
    items: Count = 1
    """Things that the user owns, and that show at the edge of photos."""
    refusals: Count = 1
    """Each is a refusal question with three companions, about four more habits. Two subtypes take turns."""


class Tasks(Record):
    """Questions beyond CUE-Mem's, for each user. They rest on remarks that the user makes in passing."""

    updates: Count = 0
    """Habits that change or are corrected three times. Each has a Knowledge Update question."""
    conflicts: Count = 0
    """Conflict Detection questions: which of four statements has the user taken back?"""
    temporal: Count = 0
    """Questions on the order of events and on their dates, in turn."""
    counting: Count = 0
    """Questions that count events over four sessions."""
    shared_photos: Count = 0
    """Questions that ask which of four photos the user sent."""
    labels: Count = 0
    """Questions that show a new picture of one of four things, for which the user taught made-up words."""
    pictured_entities: Count = 0
    """Questions about something that the text calls "this one", and only a photo names."""
    other_homes: Count = 0
    """More seen habits. A wrong option's cue is in a friend's home as often as the right one's is in the user's."""


_FEWEST_TOKENS = 5  # in an average message


class Generate(Record):
    users: Positive = 2
    """How many users to make, not counting twins."""
    twins: bool = False
    """Each user also gets a twin, with the same words and questions but other implicit values."""
    language: Language = "en"
    """Of the dialogues and the questions. It also picks the built-in catalog."""
    part: Literal["all", "dev", "test"] = "all"
    """dev and test share no user, trait, cut-out, sound or voice."""
    personas: Text | None = None
    """A file of your own users: a table (.csv, .tsv, .txt), one description a line (.txt), or records (.yaml, .json,
    .jsonl). In a config file, relative to that file."""
    catalog: Text | None = None
    """A YAML or JSON catalog in place of the built-in one. In a config file, relative to that file."""
    prefer_traits: tuple[Text, ...] = ()
    """Ids of traits that each user gets before any other of their kind, and as implicit ones where there is room."""
    new_traits: Count = 0
    """How many habits the writer adds to the catalog."""
    explicit: Explicit = Explicit()
    implicit: Implicit = Implicit()
    tasks: Tasks = Tasks()
    image_options: Share = 0
    """Among the questions whose options can be pictured, the share that is also asked with pictures."""

    sessions: Positive = 15
    """In each history, before any padding."""
    rounds: Positive = 2
    """In each session. A round is a message and its reply."""
    start: Date = date(2025, 1, 1)
    """The first day on which a session may fall."""
    days: int = Field(default=365, ge=1, le=36500)
    """Over how many days the sessions are spread."""
    history_tokens: Positive | None = None
    """Pad each history with more sessions, up to this many tokens of words and photos, such as 32768 or 262144."""
    tokenizer: Text | None = None
    """A hub repository or a folder with the tokenizer.json that measures histories. Null means an estimate."""

    recurrences: Positive = 3
    """In how many sessions each implicit cue occurs."""
    sound_rounds: Positive = 1
    """Behind how many of a session's voice messages its sound is heard."""
    cue_size: float = Field(default=0.24, ge=0.05, le=0.28)
    """An edge cue's longer side, as a share of the photo's height."""
    cue_db: float = Field(default=-12, ge=-40, le=0)
    """A background sound's mean level against the speech."""
    cue_db_spread: float = Field(default=2, ge=0, le=10)
    """Each clip's level lies within this many decibels of cue_db."""
    decoy_objects: int = Field(default=0, ge=0, le=3)
    """For each seen trait, how many wrong options' cues occur, once each."""
    decoy_sounds: int = Field(default=0, ge=0, le=3)
    """The same for each heard trait."""
    plain_photos: Count = 0
    """Photos with no implicit cue, for each user."""
    plain_voice_messages: Count = 0
    """Voice messages with no sound behind them, for each user."""

    judge: bool = True
    """Whether the judge reads each dialogue, after the check for give-away words."""
    attempts: Positive = 8
    """How often one text or one medium is made before it is given up."""
    max_dropped: Share = 0.25
    """If a larger share is dropped, of all planned questions or of one kind, the split is not finished."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        said = self.explicit
        if not said.habits + said.people + said.pets + said.items:
            raise ValueError("sessions need something to be about; set explicit.habits to 1 or more")
        if (self.decoy_objects or self.decoy_sounds) and self.recurrences < 2:
            raise ValueError("a cue must occur more often than its decoys; raise recurrences to 2 or more")
        if self.new_traits and self.part != "all":
            raise ValueError(
                "two runs would invent different traits, so dev and test could overlap; extend the catalog once "
                "with part: all, and name that split's gold/catalog.json as the catalog of both"
            )
        if self.days < self.sessions:
            raise ValueError(f"each session has a day of its own; raise days to {self.sessions} or more")
        if self.history_tokens and self.history_tokens < (least := _FEWEST_TOKENS * 2 * self.rounds * self.sessions):
            raise ValueError(
                f"history_tokens counts tokens, and these sessions hold over {least} before any padding; raise it, "
                "as to 32768 for 32K, or lower sessions or rounds"
            )
        if self.sessions < (needed := max(self._threads(), default=(0, 0))[0]):
            raise ValueError(
                f"a question under tasks has its remarks in {needed} different sessions; raise sessions to {needed} "
                "or more, or lower tasks or recurrences"
            )
        # With an odd number of implicit refusal groups, users differ in which subtype they have more of.
        for overclaims in {self.implicit.refusals // 2, -(-self.implicit.refusals // 2)}:
            self._check_room(overclaims, self.implicit.refusals - overclaims)
        return self

    def _threads(self) -> list[tuple[int, int]]:
        """The most remarks of each thread, and how many of them have a photo."""
        tasks, homes = self.tasks, 2 * self.recurrences
        said = tasks.updates + tasks.conflicts + tasks.temporal + tasks.counting
        shown = [1] * tasks.shared_photos + [4] * tasks.labels + [2] * tasks.pictured_entities
        return [(4, 0)] * said + [(size, size) for size in shown + [homes] * tasks.other_homes]

    def remark_rounds(self) -> int:
        """How many rounds of each session are kept for remarks. One holds up to three, and one photo."""
        remarks, photos = (sum(thread[part] for thread in self._threads()) for part in (0, 1))
        return math.ceil(max(remarks / 3, photos) / self.sessions)

    def opening_photos(self, overclaims: int, swaps: int) -> int:
        """How many sessions open with a photo, given the implicit refusal groups of each subtype."""
        cued = (self.implicit.seen + self.implicit.items) * (self.recurrences + self.decoy_objects)
        return cued + (overclaims + 2 * swaps) * self.recurrences + self.plain_photos

    def _check_room(self, overclaims: int, swaps: int) -> None:
        """One photo at most opens a session. A round holds one aside, never its first, or else one voice message."""
        said, shown, often = self.explicit, self.implicit, self.recurrences
        heard, photos = often + self.decoy_sounds, self.opening_photos(overclaims, swaps)
        sounds = shown.heard * heard + 2 * swaps * often
        topics = said.habits + said.people + said.pets + said.items
        if self.sessions < (needed := max(topics, photos, heard if shown.heard else often if sounds else 0)):
            raise ValueError(f"these traits and recurrences need {needed} sessions; raise sessions or lower them")
        asides = 4 * said.refusals + 3 * overclaims + said.details * (said.people + said.pets)
        needed = self.remark_rounds() + max(
            math.ceil(asides / self.sessions) + max(1, math.ceil(sounds / self.sessions) * self.sound_rounds),
            math.ceil((asides + sounds * self.sound_rounds + self.plain_voice_messages) / self.sessions),
        )
        if self.rounds < needed:
            raise ValueError(
                f"these tasks, refusals, details and voice messages need {needed} rounds; raise rounds or sessions, "
                "or lower them"
            )


class Cluster(Record):
    workers: Positive | None = None
    """Processes that run units. Null means one for every four CPUs of a node, and at least one on each."""
    units_per_worker: Positive = 32
    """How many units, such as making one user, a worker runs at once."""
    patience: float = Field(default=600, gt=0)
    """Seconds to wait for a node, when those that could hold a model are lost."""
    rebalance: float = Field(default=60, gt=0)
    """Seconds between moves of replicas from idle models to those with a queue."""


class Config(Record):
    """A run of Cueforge. Every key has a default."""

    seed: int | None = None
    """The split's seed. It regenerates the answers, so it is stored only with the gold. Null means the seed that the
    output already has, or else 128 random bits."""
    generate: Generate = Generate()
    evaluate: Evaluate = Evaluate()
    models: Roles = Roles()
    cluster: Cluster = Cluster()
