"""What an evaluation writes."""

from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue

from cueforge.schemas.base import Count, Positive, Record, Sha256, Share, Slug, TaskName, Text
from cueforge.schemas.gold import Explicitness
from cueforge.schemas.history import Modality
from cueforge.schemas.manifest import ModelCard

Captions = Literal["brief", "medium", "detailed", "edges", "source"]
Audio = Literal["asr", "hint", "split", "source"]
IndexKind = Literal["text", "multimodal"]
Evidence = Literal["text", "media"]
Without = Literal["nothing", "images", "audio", "media"]
CueStage = Literal["not_perceived", "not_retrieved", "shown"]
Seconds = Annotated[float, Field(ge=0)]
Scoring = Literal["overlap", "Mem-Gallery", "LoCoMo", "MEMLENS", "LongMemEval"]
Measure = Literal["f1", "bleu_1", "exact_match", "judge"]
Axis = Literal["history_tokens", "history_rounds", "cue_area", "cue_decibels", "cue_count"]
CUTOFFS = (1, 3, 5, 10, 25)


class Cost(Record):
    """What a stage would cost on its own: a call that was shared or replayed counts all the same."""

    calls: Count = 0
    uncounted: Count = 0
    """Calls whose model reported no tokens."""
    prompt_tokens: Count = 0
    output_tokens: Count = 0
    model_seconds: Seconds = 0
    """For an embedded model, each call's share of its batches. For an endpoint or vLLM, each call's latency."""
    own_seconds: Seconds = 0
    """Wall time with no model call outstanding, less the time that it queued behind other stages."""
    served: tuple[Text, ...] = Field(default=(), exclude_if=lambda names: not names)
    """The models that an endpoint said it used in place of the one that was asked for, sorted."""

    def __add__(self, other: Self) -> Self:
        sums = {name: value + getattr(other, name) for name, value in self}
        return type(self)(**sums | {"served": tuple(sorted({*self.served, *other.served}))})


class Verdict(Record):
    """A judge's, on a free-text reply."""

    score: Share
    status: Literal["ok", "unparsed", "too_long"]
    """too_long scores 0: the benchmark judges no reply of this length. unparsed counts as an error."""
    reply: str | None = None
    cost: Cost = Cost()


class SentMedium(Record):
    """A photo or a clip that the answerer got as it is, and not in words."""

    kind: Modality
    sha256: str


class RecalledEntry(Record):
    """An entry that a memory returned, as it stood in the prompt."""

    number: Count
    """Unique among the answers about one user under one setting."""
    rounds: tuple[Text, ...] = ()
    date: str | None = None
    parts: tuple[str | SentMedium, ...] | None = None
    """Its whole text, with the media that were sent. Null for one round with no media, exactly as the split has it."""


class Answer(Record):
    """One line of answers.jsonl: one question under one setting, with all that scoring needs."""

    setting: Text
    memory: Text
    user: Slug
    twin_of: Slug | None
    question: Text
    repeat: Count = 0
    task: TaskName
    subtype: Text | None = None
    """Of its task, where the source benchmark gives one."""
    explicitness: Explicitness | None
    """Null if it is neither. So is every question of a refusal group that has both kinds."""
    unanswerable: bool
    options: Count = 4
    scoring: Scoring | None = None
    """For a question with no options: whose rules score it."""
    expected: Text
    """The right option's letter, as shown in this repeat, or the right text."""
    refusal: Text | None = None
    """The letter of the option that refuses, if there is one, or the phrase that does."""
    evidence: tuple[Text, ...]
    history_tokens: Count | None = None
    """As the split's manifest counts them, if it does."""
    history_rounds: Count | None = None
    cue_area: Share | None = None
    """The mean share of their photos that the question's cues cover."""
    cue_decibels: float | None = None
    """The mean level of its cues against the speech."""
    cue_count: Positive | None = None
    """How many of the history's media hold its cue."""
    status: Literal["ok", "unparsed", "error", "unasked"]
    """unasked: the run only retrieved."""
    reply: str | None = None
    """Without the model's thinking."""
    choice: Text | None = None
    """The letter that was read from the reply, or its text."""
    verdict: Verdict | None = None
    error: str | None = None
    cut: bool = False
    """The reply reached its token limit, so it is an error."""
    person: Positive | None = None
    """The number of the participant who gave it. Each one who answered a question is a repeat of it."""
    seconds: Seconds | None = None
    """How long they took."""

    recalled: tuple[Text, ...] = ()
    """Ids of the rounds in the prompt."""
    composed: tuple[str, ...] = ()
    """The first 25 entries in the prompt that are no round as it was written, each cut to 500 characters."""
    read: tuple[tuple[Count, Count], ...] | None = None
    """The entries in the prompt, in order, as ranges of their numbers, first to last. Null if they were not stored."""
    entries: tuple[RecalledEntry, ...] = ()
    """Those of `read` that no earlier line holds for this user and setting. So each entry is stored once."""
    ranking: tuple[Text | None, ...] = ()
    """Of a memory that ranks: its rounds, best first, with null for an entry that is no round. It may pass k."""
    tokens_read: Count = 0
    """The text of the entries in the prompt."""
    over_budget: Count = 0
    """Entries that the budget cut."""
    sent: dict[Modality, Count] = Field(default_factory=dict)
    """Media that reached the answerer as such."""
    unsent: dict[Modality, Count] = Field(default_factory=dict)
    """Media that should have, and went as words: they have no file, or the answerer cannot take them."""
    cue: CueStage | None = None
    """How far an implicit question's cue came. Null if the gold names no cue, or the setting is never given it."""
    recalling: Cost = Cost()
    answering: Cost = Cost()


class Tally(Record):
    count: Count
    of: Count


class Setting(Record):
    """One point of the grid. A key is null where it has no bearing on the memory."""

    setting: Text
    """Its name, which is unique in a run."""
    memory: Text
    captions: Captions | None = None
    audio: Audio | None = None
    index: IndexKind | None = None
    evidence: Evidence = "text"
    without: Without = "nothing"
    """What is removed from the history."""
    k: Positive | None = None


class Origin(Record):
    """What a row was made with, among the things that its run lists."""

    roles: tuple[Text, ...]
    """Those of the run's `models` that it uses."""
    code: str = ""
    """Where a memory that is not Cueforge's own comes from: a package's version, or the hash of its source."""
    notes: tuple[Text, ...] = ()
    """Those of the run's notes that stay with this row when other rows are added or replaced."""


class Setup(Setting):
    """What is known of a setting before any question is asked."""

    origin: Origin | None = None
    """Null for people, and for a row that was stored without it."""
    indexed: dict[Literal["text", "image", "audio"], Count] = Field(default_factory=dict)
    """What was embedded while the memory was written. A caption is text."""
    cues_kept: dict[Modality, Tally] = Field(default_factory=dict)
    """Among the implicit cues in the perceived media, those that their caption names."""
    events: dict[Text, Count] = Field(default_factory=dict)
    """What the memory counted: reflections made, replies that it could not read, declined calls, and the like."""
    perceiving: Cost = Cost()
    writing: Cost = Cost()


Side = Literal["all", "explicit", "implicit"]
Figure = Literal["accuracy", "explicit", "implicit", "gap", "paired_accuracy", "recall_at_k"]
Trace = Literal["not_perceived", "not_retrieved", "not_used", "untraced"]
Signed = Annotated[float, Field(ge=-1, le=1)]


class Estimate(Record):
    """A share, or a difference of two. A question that was repeated counts once, with the mean of its repeats."""

    value: Signed | None
    """Null with no questions, with errors among them, or if they were not asked."""
    interval: tuple[Signed, Signed] | None
    """95%, with users as the independent units. It needs two of them."""
    questions: Count
    users: Count
    """Independent ones: a twin counts with their user. For a mean of several cells, the fewest in any."""
    reliable: bool
    """There is an interval, and it rests on at least 10 users."""


class Constant(Record):
    """The best that one reply to every question scores."""

    reply: Text
    value: Share


class Measured(Estimate):
    constant: Constant


class FreeText(Record):
    """The questions with no options."""

    scoring: Scoring
    overall: dict[Measure, Estimate]
    """The mean over questions. The first measure is the benchmark's main one."""
    task_mean: dict[Measure, Estimate]
    """The unweighted mean over tasks."""
    tasks: dict[str, dict[Measure, Measured]]
    subtypes: dict[str, dict[str, dict[Measure, Measured]]] = Field(default_factory=dict)
    """By task, then by subtype. A question with no subtype is in none."""


class Score(Estimate):
    replies: Count
    """Questions times repeats."""
    correct: Count
    """Among the replies."""
    bounds: tuple[Share, Share] | None
    """With errors: the value if all of them were wrong, and if all were right."""
    constant: Constant | None
    """Null unless every question has options."""


class TaskScores(Record):
    all: Score
    explicit: Score
    implicit: Score


class Refusals(Record):
    refused: Estimate
    """Among the unanswerable questions."""
    false_refusals: Estimate
    """Among the answerable questions that offer a refusal."""


class Cutoff(Record):
    k: Positive
    recall: Estimate
    precision: Estimate
    any_found: Estimate
    """The share of questions with some of their evidence within the cut-off."""
    all_found: Estimate
    ndcg: Estimate


class Retrieval(Record):
    questions: Count
    """Those that were scored."""
    unanswerable: Count
    """Left out, since their evidence is a lure's."""
    without_evidence: Count
    """Answerable, and left out."""
    cutoffs: tuple[Cutoff, ...]


class LetterBias(Record):
    """The chosen letters against the right ones, among the replies that could be read."""

    expected: dict[str, Count]
    favoured: Text | None
    """The letter that is chosen most in excess of how often it is right."""
    excess: Share
    """As a share of the replies."""
    p: Share | None
    """That any letter is as far off by chance, with users as the independent units. It needs two of them."""
    reliable: bool


class Reached(Record):
    index: tuple[Literal["text", "image", "audio"], ...]
    answerer: tuple[Literal["text", "image", "audio"], ...]


class Point(Estimate):
    """The accuracy on the questions in one bin of an axis, or the main measure if all are free text."""

    at: float
    """Their mean place on the axis."""


class People(Record):
    count: Positive
    shared: Count
    """Questions that two or more of them answered. The next two are taken on these."""
    agreement: Share | None
    """The share of the pairs of answers to one question that are the same."""
    alpha: float | None
    """Krippendorff's, for nominal answers: 1 is full agreement, and 0 is what chance gives."""
    median_seconds: Seconds


class Row(Setup):
    """One setting's scores."""

    answerer: Text | None = None
    """The name of its model, `people`, or `none` if the run only retrieved."""
    captioner: Text | None = None
    """The name of its model, `source`, or `none` if no model described a photo. Null if the row reads no captions."""
    questions: Count
    """Distinct ones."""
    replies: Count
    """Questions times repeats. The next four count among these."""
    correct: Count
    unparsed: Count
    errors: Count
    unasked: Count
    incomplete: bool
    accuracy: Share | None
    bounds: tuple[Share, Share] | None
    interval: tuple[Share, Share] | None
    reliable: bool
    """Of `interval`."""
    explicit: Share | None
    """Memory Avg. over explicit questions."""
    implicit: Share | None
    gap: Signed | None
    skipped_cells: tuple[Text, ...]
    """Cells with no questions, which Memory Avg. leaves out."""
    paired_accuracy: Share | None
    recall_at_k: Share | None
    estimates: dict[Figure, Estimate]
    """The figures of the same names, with their intervals."""
    tasks: dict[str, TaskScores]
    free_text: FreeText | None
    refusals: dict[Side, Refusals]
    retrieval: dict[Side, Retrieval] | None
    """Null for a setting with no k."""
    traces: dict[Trace, Count]
    """The wrong replies to implicit questions, by where the cue was lost."""
    curves: dict[Axis, tuple[Point, ...]] = Field(default_factory=dict)
    people: People | None = None
    """Of a human baseline."""
    letters: dict[str, Count]
    """How often each letter was chosen."""
    letter_bias: LetterBias | None
    prompt_tokens: float | None
    """The mean over the answering calls whose model counted them."""
    tokens_read: float | None
    """The mean over the replies with no error. The next three are totals over them."""
    over_budget: Count
    sent: dict[Modality, Count]
    unsent: dict[Modality, Count]
    reached: Reached
    recalling: Cost
    answering: Cost
    judging: Cost


class Difference(Record):
    """One setting less another, question by question."""

    first: Text
    second: Text
    runs: tuple[Text, Text] | None = None
    """Where each is from, if they are of different runs."""
    accuracy: Estimate
    explicit: Estimate
    implicit: Estimate
    recall_at_k: Estimate | None
    """Null unless both have the same k."""
    free_text: dict[Measure, Estimate]
    """Under each measure that both have."""


class Head(Record):
    """What is known of a run before it is scored."""

    kind: Literal["run"]
    format_version: Literal[1]
    source: Text
    split_hash: Sha256
    users: Count
    """How many were asked about."""
    settings: dict[str, JsonValue]
    models: dict[str, ModelCard]
    expected_letters: dict[str, Count]
    notes: tuple[Text, ...] = ()


class Result(Head):
    """A run's result.json. Its rows share the split, the questions, and the settings and models that bear on them."""

    rows: tuple[Row, ...] = Field(min_length=1)
    differences: tuple[Difference, ...] = ()
    """Between every two rows."""
