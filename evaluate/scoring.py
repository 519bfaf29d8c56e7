"""Scores from answers, with no model call."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from cueforge.evaluate.intervals import interval
from cueforge.schemas.gold import ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION, REFUSAL
from cueforge.schemas.result import Answer, Row, Score, TaskScores

MEMORY_TASKS = (ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION)


def is_right(answer: Answer) -> bool:
    return answer.status == "ok" and answer.choice == answer.expected


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def _interval(answers: Sequence[Answer]) -> tuple[float, float] | None:
    users: defaultdict[str, list[bool]] = defaultdict(list)
    for answer in answers:
        users[answer.twin_of or answer.user].append(is_right(answer))
    return interval([(sum(rights), len(rights)) for rights in users.values()])


def _score(*classes: Sequence[Answer]) -> Score:
    """The mean of each class's accuracy. An empty class leaves it undefined."""
    answers = [answer for part in classes for answer in part]
    value = bounds = spread = None
    if all(classes):
        low = fmean(fmean(map(is_right, part)) for part in classes)
        if any(answer.status == "error" for answer in answers):
            high = fmean(fmean(is_right(one) or one.status == "error" for one in part) for part in classes)
            bounds = low, high
        else:
            value = low
            spreads = [found for part in classes if (found := _interval(part))]
            if len(spreads) == len(classes):
                spread = fmean(found[0] for found in spreads), fmean(found[1] for found in spreads)
    correct = sum(map(is_right, answers))
    return Score(questions=len(answers), correct=correct, value=value, bounds=bounds, interval=spread)


def _task(task: str, answers: Sequence[Answer]) -> TaskScores:
    # A refusal group is never split. One with both sides is on neither: words alone would solve its implicit question.
    sides = {(one.user, one.group, one.explicitness) for one in answers if one.group}
    mixed = {(user, group) for user, group, side in sides if side == "implicit" and (user, group, "explicit") in sides}

    def cell(explicitness: str | None) -> Score:
        some = [one for one in answers if one.task == task]
        if explicitness:
            some = [one for one in some if one.explicitness == explicitness and (one.user, one.group) not in mixed]
        if task != REFUSAL:
            return _score(some)
        return _score([one for one in some if one.unanswerable], [one for one in some if not one.unanswerable])

    return TaskScores(all=cell(None), explicit=cell("explicit"), implicit=cell("implicit"))


def _memory_average(cells: Iterable[Score]) -> float | None:
    values = [cell.value for cell in cells if cell.questions]
    return None if None in values else _mean(value for value in values if value is not None)


def paired_accuracy(answers: Sequence[Answer]) -> float | None:
    """Right for a user and their twin alike, among the questions whose answers differ."""
    originals = {(one.user, one.question): one for one in answers}
    pairs = [
        (twin, original)
        for twin in answers
        if (original := originals.get((twin.twin_of or "", twin.question))) and original.expected != twin.expected
    ]
    if any(one.status == "error" for pair in pairs for one in pair):
        return None
    return _mean(all(map(is_right, pair)) for pair in pairs)


def _recall(answers: Sequence[Answer], k: int) -> float | None:
    judged = [one for one in answers if one.evidence and not one.unanswerable]
    if any(one.status == "error" for one in judged):
        return None
    return _mean(len(set(one.evidence) & set(one.recalled[:k])) / len(set(one.evidence)) for one in judged)


def score(memory: str, answers: Sequence[Answer], k: int | None) -> Row:
    """`k` is None for a memory that does not rank."""
    statuses = Counter(answer.status for answer in answers)
    names = dict.fromkeys([*MEMORY_TASKS, REFUSAL, *sorted({answer.task for answer in answers})])
    tasks = {task: _task(task, answers) for task in names}
    overall = _score(answers)
    explicit = _memory_average(tasks[task].explicit for task in MEMORY_TASKS)
    implicit = _memory_average(tasks[task].implicit for task in MEMORY_TASKS)
    return Row(
        memory=memory,
        questions=len(answers),
        correct=overall.correct,
        unparsed=statuses["unparsed"],
        errors=statuses["error"],
        incomplete=statuses["error"] > 0,
        accuracy=overall.value,
        bounds=overall.bounds,
        interval=overall.interval,
        explicit=explicit,
        implicit=implicit,
        gap=None if explicit is None or implicit is None else explicit - implicit,
        skipped_cells=tuple(
            f"{side} {task}"
            for side in ("explicit", "implicit")
            for task in MEMORY_TASKS
            if not getattr(tasks[task], side).questions
        ),
        paired_accuracy=paired_accuracy(answers),
        k=k,
        recall_at_k=_recall(answers, k) if k else None,
        prompt_tokens=_mean(one.prompt_tokens for one in answers if one.prompt_tokens is not None),
        letters=dict(sorted(Counter(one.choice for one in answers if one.choice).items())),
        tasks=tasks,
    )
