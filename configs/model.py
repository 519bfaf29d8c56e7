"""The config: every key, its default and its meaning."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from cueforge.schemas.base import Count, Date, Record, Share, Text

Positive = Annotated[int, Field(ge=1)]


class ModelSpec(Record):
    """A model, and how to run it. Roles with equal specs share one pool."""

    backend: Text
    """A built-in backend, or module:Class."""
    name: Text | None = None
    """A hub repository, a local folder, or the endpoint's name for the model."""
    revision: Text | None = None
    precision: Literal["auto", "fastest", "float32", "bfloat16", "int8"] = "auto"
    """For `transformers`. auto: bfloat16 if the device has it, else float32. fastest: int8 on an x86 CPU."""
    base_url: str | None = Field(default=None, pattern=r"^https?://[^/@?#\s]+(/[^?#\s]*)?$")
    """An OpenAI-compatible endpoint, usually ending in /v1. It may hold no password or query."""
    api_key_env: str = Field(default="OPENAI_API_KEY", pattern=r"^[A-Z][A-Z0-9_]*$")
    """The name of the environment variable that holds the endpoint's key."""
    options: dict[str, JsonValue] = Field(default_factory=dict)
    """For `openai`, more fields for each request's body. For your own backend, whatever it reads."""

    replicas: Positive = 1
    cpus: float = Field(default=0, ge=0)
    """Cores reserved for a replica. With 0 and no GPU, the models on a node take turns with all its cores."""
    gpus: float = Field(default=0, ge=0)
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


_CHAT = ModelSpec(backend="transformers", name="HuggingFaceTB/SmolLM2-1.7B-Instruct")
_WHISPER = ModelSpec(backend="whisper", name="openai/whisper-tiny")


class Roles(Record):
    write: ModelSpec = _CHAT
    """Writes profiles, events, dialogues and the wording of questions."""
    judge: ModelSpec | None = None
    """Reads each dialogue for hints at what must stay unsaid. Null means the writer."""
    answer: ModelSpec = _CHAT
    draw: ModelSpec = ModelSpec(backend="collage")
    speak: ModelSpec = ModelSpec(backend="piper", name="rhasspy/piper-voices")
    sound: ModelSpec = ModelSpec(backend="synth")
    """Makes background sounds."""
    spot: ModelSpec = ModelSpec(backend="siglip", name="google/siglip-base-patch16-224")
    """Verifies the cues in photos."""
    hear: ModelSpec = _WHISPER
    """Names background sounds."""
    transcribe: ModelSpec = _WHISPER
    see: ModelSpec = ModelSpec(backend="vision", name="HuggingFaceTB/SmolVLM-256M-Instruct")
    """Captions photos."""
    embed: ModelSpec = ModelSpec(backend="sentence", name="sentence-transformers/all-MiniLM-L6-v2")


class Explicit(Record):
    """What each user talks about."""

    habits: Count = 2
    """Each has a Long Pattern and a Personalized Recommendation question."""
    people: Count = 1
    """Each has an Entity Recall question, as has each item."""
    items: Count = 1
    refusals: Count = 1
    """Each is a refusal question with three companions, which take three more traits."""


class Implicit(Record):
    """What only each user's media show."""

    seen: Count = 1
    """Habits that show at the edge of photos."""
    heard: Count = 1
    """Habits that sound behind voice messages."""
    items: Count = 1
    refusals: Count = 1


class Generate(Record):
    users: Positive = 2
    sessions: Positive = 12
    rounds: Positive = 2
    """In each session. A round is a message and its reply."""
    explicit: Explicit = Explicit()
    implicit: Implicit = Implicit()
    recurrences: Positive = 3
    """In how many sessions each implicit cue occurs."""
    start: Date = date(2025, 1, 1)
    days: int = Field(default=365, ge=1, le=36500)
    catalog: Text | None = None
    """A YAML or JSON catalog in place of the built-in one. In a config file, relative to that file."""
    cue_size: float = Field(default=0.24, ge=0.05, le=0.28)
    """An edge cue's longer side, as a share of the photo's height."""
    cue_db: float = Field(default=-12, ge=-40, le=0)
    """A background sound's level against the speech."""
    attempts: Positive = 8
    """How often one text or one medium is made before it is given up."""
    max_dropped: Share = 0.25
    """If a larger share of the planned questions is dropped, the split is not finished."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        said, shown = self.explicit, self.implicit
        topics = said.habits + said.people + said.items + 3 * said.refusals
        if not topics:
            raise ValueError("sessions need something to be about; set explicit.habits to 1 or more")
        # A session has at most one photo, and each of its rounds may be spoken.
        photos = (shown.seen + shown.items + 2 * shown.refusals) * self.recurrences
        clips = (shown.heard + 2 * shown.refusals) * self.recurrences
        needed = max(topics, photos, -(-clips // self.rounds), self.recurrences if clips else 0)
        if self.sessions < needed:
            raise ValueError(f"these traits and recurrences need {needed} sessions; raise sessions or lower them")
        if self.days < self.sessions:
            raise ValueError(f"each session has a day of its own; raise days to {self.sessions} or more")
        return self


class Evaluate(Record):
    memories: tuple[Text, ...] = Field(default=("no-context", "oracle", "full", "naive-rag"), min_length=1)
    """Built-in names, or module:Class."""
    k: Positive = 10
    """How many rounds a searching memory recalls."""
    audio: Literal["asr", "hint"] = "hint"
    """asr: a transcript. hint: also what is heard behind it."""
    caption_tokens: Positive = 64
    answer_tokens: Positive = 64
    """The limit on an endpoint's reply. Raise it for a model that thinks first."""
    seed: int = 0
    """Sent with each question, and shown in the report."""


class Cluster(Record):
    workers: Positive = 1
    units_per_worker: Positive = 16


class Config(Record):
    """A run of Cueforge. Every key has a default."""

    seed: int = 0
    """The split's seed. It regenerates the answers, so it is stored only with the gold."""
    generate: Generate = Generate()
    evaluate: Evaluate = Evaluate()
    models: Roles = Roles()
    cluster: Cluster = Cluster()
