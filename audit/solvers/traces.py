"""A solver that guesses from traces of editing and mixing alone, and how well they mark the media with a cue."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from statistics import fmean
from string import ascii_uppercase
from typing import NamedTuple

from cueforge.audit.checks.cues import as_option, rests_on_cues
from cueforge.audit.checks.structure import refusal_texts
from cueforge.audit.common.chance import Trial, against_chance
from cueforge.audit.common.folds import CROSS_VALIDATION, TOO_FEW_FAMILIES
from cueforge.audit.common.subjects import Item, Subject, traits_of
from cueforge.audit.common.verdicts import blind, measured, verdict, with_interval
from cueforge.audit.solvers.forensics import Measured, Traces, clip_traces, photo_traces
from cueforge.audit.solvers.nearest import Example, cross_validated
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import Check, Figure
from cueforge.schemas.records.catalog import Catalog, Trait
from cueforge.schemas.records.gold import REFUSAL, Cue, MediumTruth

SOLVER, DETECTOR = "traces", "traces-mark-cues"
# It learns, and gets only the implicit questions, so 10 users cannot rule out the other solvers' smaller margin.
_MARGIN = 0.20
_SEEN, _HEARD = "seen", "heard"
_MEDIA = {_SEEN: "photos", _HEARD: "clips"}


class Traced(NamedTuple):
    """A photo or a clip of a user's history, with its traces."""

    user: str
    family: str
    id: str
    sense: str
    measured: Measured
    cue: Cue | None
    """The cue at its edge or in its background."""


def _measure(subject: Subject, truth: MediumTruth, store: Store) -> Traced:
    data, is_photo = subject.read(truth.medium, store), subject.media[truth.medium].kind == "image"
    traces = photo_traces(data, truth.edited) if is_photo else clip_traces(data)
    cue = next((cue for cue in truth.cues if cue.role != "subject"), None)
    return Traced(subject.id, subject.family, truth.medium, _SEEN if is_photo else _HEARD, traces, cue)


def _balanced_accuracy(with_cue: Sequence[Trial], without: Sequence[Trial]) -> Figure:
    """Return the mean of the two accuracies. Its interval is the mean of theirs, which errs on the wide side."""
    first, second = (against_chance(trials, CROSS_VALIDATION) for trials in (with_cue, without))
    interval = None
    if first.interval and second.interval:
        interval = (first.interval[0] + second.interval[0]) / 2, (first.interval[1] + second.interval[1]) / 2
    value, families = (first.value + second.value) / 2, min(first.families, second.families)
    return Figure(value=value, n=first.n + second.n, families=families, chance=0.5, interval=interval)


def _detect(media: Sequence[Traced]) -> tuple[Check, Counter[tuple[str, str]]]:
    """Tell media with a cue from those without. Return the check, and how many seem to have one, by user and sense."""
    parts, sentences, marked = {}, [], Counter[tuple[str, str]]()
    for sense, noun in _MEDIA.items():
        some = [medium for medium in media if medium.sense == sense]
        if any(len({medium.family for medium in some if bool(medium.cue) == cued}) < 2 for cued in (False, True)):
            continue
        cued, labels = [1 if medium.cue else 0 for medium in some], {"presence of a cue": (0, 1)}
        sizes = Counter(cued)
        examples = [
            Example(medium.family, medium.measured.of_file | medium.measured.of_cue, labels, right, 1 / sizes[right])
            for medium, right in zip(some, cued, strict=True)
        ]
        trials = defaultdict(list)
        for medium, right, guess in zip(some, cued, cross_validated(examples)[0], strict=True):
            trials[right].append(Trial(medium.family, medium.id, str(right), 2, guess == right))
            marked[medium.user, sense] += guess
        parts[f"implicit/{sense}"] = figure = _balanced_accuracy(trials[1], trials[0])
        sentences.append(f"{with_interval(figure)} percent on {figure.n} {noun}")
    if not parts:
        return verdict(DETECTOR, "not_applicable", "Too few users have media both with and without a cue."), marked
    message = f"Traces tell media with a cue from those without at {', and '.join(sentences)}; chance is 50.0."
    return measured(DETECTOR, "measured", message, max(parts.values(), key=lambda part: part.value), parts), marked


def _example(item: Item, traces: Traces, **labels: Sequence[Hashable]) -> Example:
    return Example(item.family, traces, labels, ascii_uppercase.index(item.key.answer))


def _about_value(item: Item, trait: Trait, evidence: Sequence[Traced]) -> Example:
    """Return the question with the mean traces of its evidence, which the solver is spared from finding."""
    traces = {name: fmean(one.measured.of_file[name] for one in evidence) for name in evidence[0].measured.of_file}
    if trait.heard:
        traces["gain of the background"] = fmean((one.cue and one.cue.decibels) or 0 for one in evidence)
    ranks = {text: rank for rank, value in enumerate(trait.values) for text in as_option(value)}
    offered = [ranks.get(option, option) for option in item.options]
    letters = [(item.key.task, letter) for letter in range(len(offered))]  # a trait's tasks share their evidence
    return _example(item, traces, letter=letters, value=[(trait.id, rank) for rank in offered], rank=offered)


def _questions(
    items: Sequence[Item], traits: Mapping[str, Trait], media: Sequence[Traced], marked: Counter[tuple[str, str]]
) -> Iterator[tuple[str, Item, Example]]:
    """Yield each implicit question that traces could answer, after the name of its part."""
    by_id, refusals = {(medium.user, medium.id): medium for medium in media}, refusal_texts(items)
    sent = Counter((medium.user, medium.sense) for medium in media)
    for item in items:
        if item.side != "implicit" or not (trait := traits.get(item.key.trait or "")):
            continue
        sense = _HEARD if trait.heard else _SEEN
        if item.key.group:  # naming its evidence, or saying that there is none, would give the refusal away
            traces: Traces = {}
            for counted, noun in _MEDIA.items():
                traces[f"number of {noun}"] = sent[item.user, counted]
                traces[f"number of {noun} that seem to have a cue"] = marked[item.user, counted]
            labels = [(sense, option in refusals) for option in item.options]
            yield REFUSAL, item, _example(item, traces, refusal=labels)
        elif rests_on_cues(item.key):
            found = (by_id.get((item.user, medium)) for medium in item.key.evidence_media)
            if evidence := [medium for medium in found if medium and medium.sense == sense]:
                yield sense, item, _about_value(item, trait, evidence)


def _solve(questions: Sequence[tuple[str, Item, Example]]) -> Check:
    if not questions:
        return verdict(SOLVER, "not_applicable", "The split has no question for this solver.")
    if len({item.family for _, item, _ in questions}) < 2:
        return verdict(SOLVER, "inconclusive", TOO_FEW_FAMILIES)
    trials, rules = {}, []
    for part in sorted({part for part, _, _ in questions}):
        items, examples = zip(*((item, example) for name, item, example in questions if name == part), strict=True)
        guesses, rule = cross_validated(examples)
        name = f"implicit/{part}"
        trials[name] = [item.trial(ascii_uppercase[guess]) for item, guess in zip(items, guesses, strict=True)]
        rules.append(f"on {name}, it mostly guesses {rule}")
    whole = against_chance([trial for some in trials.values() for trial in some], CROSS_VALIDATION)
    parts = {name: against_chance(some, CROSS_VALIDATION) for name, some in trials.items()}
    if len(parts) == 1:  # the only part's test would repeat the overall test
        parts = {name: part.model_copy(update={"p": None}) for name, part in parts.items()}
    return blind(SOLVER, whole, parts, margin=_MARGIN).model_copy(update={"findings": tuple(rules)})


def judge_traces(items: Sequence[Item], catalog: Catalog, media: Sequence[Traced]) -> list[Check]:
    """Return the solver's check and the detector's, given the measured media."""
    detector, marked = _detect(media)
    return [_solve(list(_questions(items, traits_of(catalog), media, marked))), detector]


def trace_checks(subjects: Sequence[Subject], catalog: Catalog | None, store: Store) -> list[Check]:
    if not catalog:
        return [verdict(name, "not_applicable", "The split has no catalog of cues.") for name in (SOLVER, DETECTOR)]
    media = [_measure(subject, truth, store) for subject in subjects for truth in subject.sent()]
    return judge_traces([item for subject in subjects for item in subject.items], catalog, media)
