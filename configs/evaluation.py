"""The evaluator's part of the config: a grid of settings, and what they all share."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field, JsonValue

from cueforge.schemas.base import Positive, Record, Text
from cueforge.schemas.result import Audio, Captions, Evidence, IndexKind, Side, Without

T = TypeVar("T")
Several = Annotated[tuple[T, ...], Field(min_length=1)]


class Grid(Record):
    """Each key takes one value or a list, and every combination is a setting. A key left out is that of `evaluate`."""

    memories: Several[Text] | None = None
    captions: Captions | Several[Captions] | None = None
    audio: Audio | Several[Audio] | None = None
    index: IndexKind | Several[IndexKind] | None = None
    evidence: Evidence | Several[Evidence] | None = None
    without: Without | Several[Without] | None = None


class CaptionTokens(Record):
    brief: Positive = 48
    """The most tokens in a brief caption."""
    medium: Positive = 128
    """The most tokens in a medium caption."""
    detailed: Positive = 384
    """The most tokens in a detailed caption."""
    edges: Positive = 24
    """For each close-up. The photo as a whole gets a brief caption."""


class Evaluate(Record):
    memories: Several[Text] = ("no-context", "oracle", "full", "naive-rag")
    """Built-in names, names of entry points, or module:Class."""
    captions: Captions | Several[Captions] | None = None
    """How closely a photo is described. Null means `source` if the data brings captions, and otherwise `brief`."""
    close_ups: Positive = 2
    """For `edges`: how many close-ups of each photo are read."""
    audio: Audio | Several[Audio] | None = None
    """Null means `source` if the data brings words, else `hint` if `models.hear` knows the sounds, else `asr`."""
    index: IndexKind | Several[IndexKind] = "text"
    """What `fusion-rag` searches: the rounds in words, or their typed text, photos and clips."""
    evidence: Evidence | Several[Evidence] = "text"
    """What the answerer gets: captions and transcripts, or the media that it can take."""
    without: Without | Several[Without] = "nothing"
    """What is removed from each history, with its captions and transcripts: images, audio, or all media."""
    grids: tuple[Grid, ...] = ()
    """In place of all the combinations of the six keys above: a list of mappings, each with some of those keys."""

    options: dict[Text, dict[str, JsonValue]] = Field(default_factory=dict)
    """By memory, its own options."""
    k: Positive = 10
    """How many entries of a searching memory the answerer reads."""
    budget: Positive | None = None
    """The most tokens of a memory that the answerer reads. What is cut is counted. Null cuts nothing."""
    tokenizer: Text | None = None
    """A hub repository or a folder with the tokenizer.json that counts tokens. Null means the answerer's own."""
    oracle: Literal["rounds", "sessions"] = "rounds"
    """What the oracles read: the evidence rounds, or their whole sessions."""
    side: Side = "all"
    """Ask only the explicit questions, or only the implicit ones."""
    sample: Positive | None = None
    """Ask only this many questions, drawn in proportion from each task."""
    sample_users: Positive | None = None
    """Ask only about this many users, each with their twin."""
    retrieval_only: bool = False
    """Score what is recalled, and answer nothing."""
    repeats: Positive = 1
    """How often each question is asked. Each repeat has another seed, and turns the options by one place."""
    caption_tokens: CaptionTokens = CaptionTokens()
    """The limit on a caption, by level."""
    answer_tokens: Positive = 64
    """The first limit on an answer or a verdict. One that is cut is asked for again with up to 8,192 tokens."""
    seed: int = 0
    """Draws the samples, is sent with each question, and is shown in the report."""
