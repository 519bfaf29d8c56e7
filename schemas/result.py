"""The records that an evaluation writes."""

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
    """The cost of a stage as if it ran alone. Calls that were shared or replayed from the journal count in full."""

    calls: Count = 0
    uncounted: Count = 0
    """The number of calls for which the model reported no token counts."""
    prompt_tokens: Count = 0
    output_tokens: Count = 0
    model_seconds: Seconds = 0
    """The time spent in model calls. For an embedded model, each call adds its share of its batches' time. For an
    endpoint or vLLM, each call adds its latency."""
    own_seconds: Seconds = 0
    """The wall time during which no model call was pending, minus the time spent waiting behind other stages."""
    served: tuple[Text, ...] = Field(default=(), exclude_if=lambda names: not names)
    """The sorted names of the models that an endpoint reported using instead of the requested model."""

    def __add__(self, other: Self) -> Self:
        sums = {name: value + getattr(other, name) for name, value in self}
        return type(self)(**sums | {"served": tuple(sorted({*self.served, *other.served}))})


class Verdict(Record):
    """A judge's verdict on a free-text reply."""

    score: Share
    status: Literal["ok", "unparsed", "too_long"]
    """`too_long` scores 0, because the benchmark does not judge replies of this length. `unparsed` counts as an
    error."""
    reply: str | None = None
    cost: Cost = Cost()


class SentMedium(Record):
    """A photo or a clip that the answerer received directly, not as a caption or transcript."""

    kind: Modality
    sha256: str


class RecalledEntry(Record):
    """An entry that a memory returned, as it appeared in the prompt."""

    number: Count
    """The entry's number, unique among the answers about one user under one setting."""
    rounds: tuple[Text, ...] = ()
    date: str | None = None
    parts: tuple[str | SentMedium, ...] | None = None
    """The entry's whole text, with the media that were sent. Null if the entry is a single round without media, exactly
    as in the split."""


class Answer(Record):
    """One line of answers.jsonl: one question under one setting, with everything that scoring needs."""

    setting: Text
    memory: Text
    user: Slug
    twin_of: Slug | None
    question: Text
    repeat: Count = 0
    task: TaskName
    subtype: Text | None = None
    """The subtype of the question's task, if the source benchmark gives one."""
    explicitness: Explicitness | None
    """Null if the question is neither explicit nor implicit, or if its refusal group has questions of both kinds."""
    unanswerable: bool
    options: Count = 4
    scoring: Scoring | None = None
    """The scoring rules for a free-text question. Null for a question with options."""
    expected: Text
    """The right option's letter, as shown in this repeat, or the right text."""
    refusal: Text | None = None
    """The letter of the refusal option, if there is one. For a free-text question, the refusal phrase."""
    evidence: tuple[Text, ...]
    history_tokens: Count | None = None
    """The history's length in tokens, if the split's manifest gives it."""
    history_rounds: Count | None = None
    cue_area: Share | None = None
    """The mean fraction of a photo's area that the question's cues cover."""
    cue_decibels: float | None = None
    """The mean level of the question's sound cues, relative to the speech."""
    cue_count: Positive | None = None
    """The number of media in the history that contain the question's cue."""
    status: Literal["ok", "unparsed", "error", "unasked"]
    """`unasked` means that the run did only retrieval."""
    reply: str | None = None
    """The model's reply, with its thinking removed."""
    choice: Text | None = None
    """The letter that was parsed from the reply. For a free-text question, the reply's text."""
    verdict: Verdict | None = None
    error: str | None = None
    cut: bool = False
    """Whether the reply was truncated at its token limit. A truncated reply counts as an error."""
    person: Positive | None = None
    """The number of the participant who answered. Each participant's answer counts as one repeat of the question."""
    seconds: Seconds | None = None
    """The time that the participant took to answer."""

    recalled: tuple[Text, ...] = ()
    """The ids of the rounds in the prompt."""
    composed: tuple[str, ...] = ()
    """The first 25 entries in the prompt that are not verbatim rounds, each truncated to 500 characters."""
    read: tuple[tuple[Count, Count], ...] | None = None
    """The entries in the prompt, in order, as inclusive ranges of entry numbers. Null if the entries were not
    stored."""
    entries: tuple[RecalledEntry, ...] = ()
    """The entries in `read` that are on no earlier line for this user and setting, so each entry is stored once."""
    ranking: tuple[Text | None, ...] = ()
    """The rounds that a ranking memory returned, best first, with null for an entry that adds no new round. The list
    may be longer than k."""
    tokens_read: Count = 0
    """The number of tokens in the text of the entries in the prompt."""
    over_budget: Count = 0
    """The number of entries that were left out to fit the token budget."""
    sent: dict[Modality, Count] = Field(default_factory=dict)
    """The number of media that the answerer received directly, by modality."""
    unsent: dict[Modality, Count] = Field(default_factory=dict)
    """The number of media that should have been sent directly but were sent as text, by modality. Such a medium has no
    file, or the answerer does not support its modality."""
    cue: CueStage | None = None
    """The furthest stage that an implicit question's cue reached. Null if the gold names no cue, or if the setting
    never receives the cue."""
    recalling: Cost = Cost()
    answering: Cost = Cost()


class Tally(Record):
    count: Count
    of: Count


class Setting(Record):
    """One point of the evaluation grid. A key is null if it does not affect the memory."""

    setting: Text
    """The setting's name, which is unique in a run."""
    memory: Text
    captions: Captions | None = None
    audio: Audio | None = None
    index: IndexKind | None = None
    evidence: Evidence = "text"
    without: Without = "nothing"
    """What is removed from the history."""
    k: Positive | None = None


class Origin(Record):
    """The models, code and notes of a run that apply to one row."""

    roles: tuple[Text, ...]
    """The roles in the run's `models` that the row uses."""
    code: str = ""
    """The source of a memory that is not built in: its package's version, or the hash of its source code."""
    notes: tuple[Text, ...] = ()
    """The notes of the run that stay with this row when other rows are added or replaced."""


class Setup(Setting):
    """A setting, with the facts that are known before any question is asked."""

    origin: Origin | None = None
    """Null for a human baseline, and for a row that was stored without an origin."""
    indexed: dict[Literal["text", "image", "audio"], Count] = Field(default_factory=dict)
    """The number of items embedded while the memory was written, by modality. A caption counts as text."""
    cues_kept: dict[Modality, Tally] = Field(default_factory=dict)
    """How many of the implicit cues in the perceived media are named in their caption, by modality."""
    events: dict[Text, Count] = Field(default_factory=dict)
    """The memory's own counters, such as reflections made, unparsable replies and declined calls."""
    perceiving: Cost = Cost()
    writing: Cost = Cost()


Side = Literal["all", "explicit", "implicit"]
Figure = Literal["accuracy", "explicit", "implicit", "gap", "paired_accuracy", "recall_at_k"]
Trace = Literal["not_perceived", "not_retrieved", "not_used", "untraced"]
Signed = Annotated[float, Field(ge=-1, le=1)]


class Estimate(Record):
    """A proportion, or a difference of two. A repeated question counts once, with the mean of its repeats."""

    value: Signed | None
    """Null if there are no questions, if any answer is an error, or if the questions were not asked."""
    interval: tuple[Signed, Signed] | None
    """The 95% confidence interval, with users as the independent units. Null with fewer than two users."""
    questions: Count
    users: Count
    """The number of independent users; a user and their twin count as one. For a mean over several cells, the smallest
    number in any cell."""
    reliable: bool
    """Whether there is an interval and it is based on at least 10 users."""


class Constant(Record):
    """The best score that is reached by giving the same reply to every question."""

    reply: Text
    value: Share


class Measured(Estimate):
    """An estimate of a free-text measure, with its constant-reply baseline."""

    constant: Constant


class FreeText(Record):
    """The scores on free-text questions, which have no options."""

    scoring: Scoring
    overall: dict[Measure, Estimate]
    """The mean over questions. The first measure is the benchmark's main one."""
    task_mean: dict[Measure, Estimate]
    """The unweighted mean over tasks."""
    tasks: dict[str, dict[Measure, Measured]]
    subtypes: dict[str, dict[str, dict[Measure, Measured]]] = Field(default_factory=dict)
    """The scores by task, then by subtype. Questions without a subtype are left out."""


class Score(Estimate):
    replies: Count
    """The number of replies: questions times repeats."""
    correct: Count
    """The number of correct replies."""
    bounds: tuple[Share, Share] | None
    """If some replies are errors: the value if all of those were wrong, and the value if all were right."""
    constant: Constant | None
    """The constant-reply baseline. Null unless every question has options."""


class TaskScores(Record):
    all: Score
    explicit: Score
    implicit: Score


class Refusals(Record):
    refused: Estimate
    """The refusal rate on unanswerable questions."""
    false_refusals: Estimate
    """The refusal rate on answerable questions that have a refusal option."""


class Cutoff(Record):
    """The retrieval scores for the first k places of the ranking."""

    k: Positive
    recall: Estimate
    precision: Estimate
    any_found: Estimate
    """The fraction of questions with at least some of their evidence within the cut-off."""
    all_found: Estimate
    ndcg: Estimate


class Retrieval(Record):
    questions: Count
    """The number of questions that were scored."""
    unanswerable: Count
    """The number of unanswerable questions. They are not scored, because their evidence is a lure."""
    without_evidence: Count
    """The number of answerable questions that have no evidence rounds. They are not scored."""
    cutoffs: tuple[Cutoff, ...]


class LetterBias(Record):
    """A comparison of the chosen letters with the right letters, over the replies that could be parsed."""

    expected: dict[str, Count]
    favoured: Text | None
    """The letter with the largest excess: the times that it was chosen, minus the times that it was right."""
    excess: Share
    """The favoured letter's excess, as a fraction of the replies."""
    p: Share | None
    """The p-value: the probability that any letter deviates this much by chance, with users as the independent units.
    Null with fewer than two users."""
    reliable: bool


class Reached(Record):
    """The modalities that reached the memory's index, and those that reached the answerer."""

    index: tuple[Literal["text", "image", "audio"], ...]
    answerer: tuple[Literal["text", "image", "audio"], ...]


class Point(Estimate):
    """The accuracy on the questions in one bin of an axis, or the main measure if all questions are free text."""

    at: float
    """The mean position of the bin's questions on the axis."""


class People(Record):
    """Statistics on the participants of a human baseline."""

    count: Positive
    shared: Count
    """The number of questions that two or more participants answered. `agreement` and `alpha` use these questions."""
    agreement: Share | None
    """The fraction of pairs of answers to the same question that agree."""
    alpha: float | None
    """Krippendorff's alpha for nominal answers: 1 is full agreement, and 0 is chance agreement."""
    median_seconds: Seconds


class Row(Setup):
    """One setting's scores."""

    answerer: Text | None = None
    """The answering model's name, `people` for a human baseline, or `none` if the run did only retrieval."""
    captioner: Text | None = None
    """The captioning model's name, `source` for the data's own captions, or `none` if no model described a photo. Null
    if the row uses no captions."""
    questions: Count
    """The number of distinct questions."""
    replies: Count
    """The number of replies: questions times repeats. `correct`, `unparsed`, `errors` and `unasked` count replies."""
    correct: Count
    unparsed: Count
    errors: Count
    unasked: Count
    incomplete: bool
    accuracy: Share | None
    bounds: tuple[Share, Share] | None
    interval: tuple[Share, Share] | None
    reliable: bool
    """Whether `interval` exists and is based on at least 10 users."""
    explicit: Share | None
    """Memory Avg. over explicit questions."""
    implicit: Share | None
    gap: Signed | None
    skipped_cells: tuple[Text, ...]
    """The cells (pairs of explicitness and task) that have no questions. Memory Avg. leaves them out."""
    paired_accuracy: Share | None
    recall_at_k: Share | None
    estimates: dict[Figure, Estimate]
    """The row's figures of the same names, each with its confidence interval."""
    tasks: dict[str, TaskScores]
    free_text: FreeText | None
    refusals: dict[Side, Refusals]
    retrieval: dict[Side, Retrieval] | None
    """The retrieval scores. Null for a setting with no k."""
    traces: dict[Trace, Count]
    """The number of wrong replies to implicit questions, by the stage at which the cue was lost."""
    curves: dict[Axis, tuple[Point, ...]] = Field(default_factory=dict)
    people: People | None = None
    """Statistics on the participants, if the row is a human baseline."""
    letters: dict[str, Count]
    """How often each letter was chosen."""
    letter_bias: LetterBias | None
    prompt_tokens: float | None
    """The mean prompt length, over the answering calls for which the model reported token counts."""
    tokens_read: float | None
    """The mean number of recalled tokens, over the replies without an error. `over_budget`, `sent` and `unsent` are
    totals over the same replies."""
    over_budget: Count
    sent: dict[Modality, Count]
    unsent: dict[Modality, Count]
    reached: Reached
    recalling: Cost
    answering: Cost
    judging: Cost


class Difference(Record):
    """The scores of the first setting minus those of the second, paired by question."""

    first: Text
    second: Text
    runs: tuple[Text, Text] | None = None
    """The run of each setting, if the two are from different runs."""
    accuracy: Estimate
    explicit: Estimate
    implicit: Estimate
    recall_at_k: Estimate | None
    """Null unless both settings have the same k."""
    free_text: dict[Measure, Estimate]
    """The difference in each free-text measure that both settings have."""


class Head(Record):
    """The facts about a run that are known before it is scored."""

    kind: Literal["run"]
    format_version: Literal[1]
    source: Text
    split_hash: Sha256
    users: Count
    """The number of users that the questions were about."""
    settings: dict[str, JsonValue]
    models: dict[str, ModelCard]
    expected_letters: dict[str, Count]
    notes: tuple[Text, ...] = ()


class Result(Head):
    """A run's result.json. All rows share the split, the questions, and the settings and models that affect them."""

    rows: tuple[Row, ...] = Field(min_length=1)
    differences: tuple[Difference, ...] = ()
    """The difference between each pair of rows."""
