"""Formatting a result as tables for the terminal, and the wording that these tables share with the HTML report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import wrap

from cueforge.evaluate.report.labels import made_with
from cueforge.evaluate.scoring.matrix import RELIABLE_USERS
from cueforge.evaluate.scoring.rules import deciding
from cueforge.schemas.records.result import Difference, Estimate, Measure, People, Result, Row, Side, Tally

UNRELIABLE = f"* With fewer than {RELIABLE_USERS} independent users, an interval is unreliable."
MEASURES: dict[Measure, str] = {"f1": "F1", "bleu_1": "BLEU-1", "exact_match": "exact match", "judge": "the judge"}
_NAMES = ("setting", "side", "task", "first", "second")

Line = dict[str, str]


def percent(share: float | None) -> str:
    text = "-" if share is None else f"{100 * share:.1f}"
    return "0.0" if text == "-0.0" else text


def between(pair: tuple[float, float] | None) -> str:
    return f"{percent(pair[0])} to {percent(pair[1])}" if pair else "-"


def span(estimate: Estimate) -> str:
    """Format an estimate's interval in percent, with a star if the interval is unreliable."""
    return between(estimate.interval) + "*" * bool(estimate.interval and not estimate.reliable)


def whole(number: float | None) -> str:
    return "-" if number is None else f"{number:.0f}"


def tally(kept: Tally | None) -> str:
    return f"{kept.count}/{kept.of}" if kept else "-"


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items()) or "-"


def has_replies(result: Result) -> bool:
    """Return whether the answerer was asked, which is False for a retrieval-only run."""
    return not (result.settings.get("retrieval_only") or any(row.unasked for row in result.rows))


def has_memory_average(result: Result) -> bool:
    return any(row.estimates[side].questions for row in result.rows for side in ("explicit", "implicit"))


def leading(row: Row) -> tuple[str, Estimate]:
    """Return the name and the estimate of the score that plots show.

    That score is the benchmark's main measure if every question is free text, and otherwise accuracy.
    """
    measure, estimate = next(iter(row.free_text.overall.items()), (None, None)) if row.free_text else (None, None)
    if measure and estimate and estimate.questions == row.questions:
        return "The judge's score" if measure == "judge" else MEASURES[measure], estimate
    return "Accuracy", row.estimates["accuracy"]


def implicit_replies(row: Row) -> int:
    return sum(scores.implicit.replies for scores in row.tasks.values())


def is_traced(row: Row) -> bool:
    """Return whether any wrong implicit answer was traced to the stage where its cue was lost."""
    return sum(row.traces.values()) > row.traces["untraced"]


def _of_people(people: People) -> str:
    who = "One person" if people.count == 1 else f"{people.count} people"
    took = f"{who} answered, in a median of {people.median_seconds:.1f} s a question."
    if people.agreement is None:
        return f"{took} No question has two answers, so their agreement is unknown."
    alpha = "undefined" if people.alpha is None else f"{people.alpha:.2f}"
    return (
        f"{took} On the {people.shared} questions with two answers or more, {percent(people.agreement)}% of pairs "
        f"agree, and Krippendorff's alpha is {alpha}."
    )


def main_measure(result: Result) -> Measure | None:
    """Return the benchmark's main measure, or None unless all questions are free text and accuracy uses another."""
    if result.expected_letters or not has_replies(result) or not (text := result.rows[0].free_text):
        return None
    main = next(iter(text.overall))
    return None if main == deciding(text.scoring) else main


def notes(result: Result) -> list[str]:
    found = [*(_of_people(row.people) for row in result.rows if row.people), *result.notes]
    if (users := min(row.estimates["accuracy"].users for row in result.rows)) < RELIABLE_USERS:
        found.append(f"With fewer than {RELIABLE_USERS} independent users ({users}), intervals are unreliable (*).")
    if has_replies(result) and (text := result.rows[0].free_text):
        whose = "Free text is scored by word overlap" if text.scoring == "overlap" else f"Scores are {text.scoring}'s"
        found.append(f"{whose}. Accuracy counts a free-text reply as right by {MEASURES[deciding(text.scoring)]}.")
    skipped = dict.fromkeys(cell for row in result.rows for cell in row.skipped_cells)
    if skipped and has_replies(result) and has_memory_average(result):
        found.append(f"Memory Avg. skips cells with no questions: {', '.join(skipped)}.")
    if repeated := next((row for row in result.rows if row.replies > row.questions), None):
        found.append(f"Counts are of {repeated.replies} replies to {repeated.questions} repeated questions.")
    return found


def _laid(lines: Sequence[Line], optional: Iterable[str] = ()) -> list[str]:
    """Return the lines as aligned columns under a header. An `optional` column is left out if it is empty."""
    names = list(dict.fromkeys(name for line in lines for name in line))
    empty = {name for name in optional if all(line.get(name, "-") == "-" for line in lines)}
    columns = []
    for name in names:
        cells = [name, *(line.get(name, "-") for line in lines)]
        align, width = str.ljust if name in _NAMES else str.rjust, max(map(len, cells))
        columns += [[align(cell, width) for cell in cells]] * (name not in empty)
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]


def row_name(row: Row) -> str:
    return row.setting + " (incomplete)" * row.incomplete


def _sides(questions: Mapping[Side, int]) -> list[Side]:
    """Return the sides that have questions. Include `all` only if some questions are neither explicit nor implicit."""
    besides = questions["all"] - questions["explicit"] - questions["implicit"]
    return [side for side, count in questions.items() if (besides if side == "all" else count)]


def _main(result: Result) -> list[str]:
    main = main_measure(result)
    lines = [
        {
            "setting": row_name(row),
            **({MEASURES[main]: percent(row.free_text.overall[main].value)} if main and row.free_text else {}),
            "right": f"{row.correct}/{row.replies}",
            "accuracy": between(row.bounds) if row.incomplete else percent(row.accuracy),
            "95% interval": span(row.estimates["accuracy"]),
            "explicit": percent(row.explicit),
            "implicit": percent(row.implicit),
            "gap": percent(row.gap),
            "paired": percent(row.paired_accuracy),
            "unparsed": str(row.unparsed),
            "errors": str(row.errors),
        }
        for row in result.rows
    ]
    averaged = has_memory_average(result)
    legend = ["Figures are percentages."]
    legend[0] += " Explicit and implicit are Memory Avg., and gap is their difference." * averaged
    if any(row.paired_accuracy is not None for row in result.rows):
        legend.append("Paired is right for both twins, where their answers differ.")
    return [*_laid(lines, ["95% interval", "paired", *["explicit", "implicit", "gap"] * (not averaged)]), "", *legend]


def _searches(result: Result) -> list[str]:
    """Return the table that replaces the main table in a retrieval-only run."""
    lines = [
        {
            "setting": row_name(row),
            "questions": str(row.questions),
            "k": whole(row.k),
            "recall@k": percent(row.recall_at_k),
            "95% interval": span(row.estimates["recall_at_k"]),
            "errors": str(row.errors),
        }
        for row in result.rows
    ]
    return [*_laid(lines, ["95% interval"]), "", "Figures are percentages. No question was put to an answerer."]


def _retrieval(row: Row) -> Iterator[Line]:
    if row.retrieval:
        for side in _sides({side: found.questions for side, found in row.retrieval.items()}):
            yield {"setting": row.setting, "side": side} | {
                f"@{cutoff.k}": f"{percent(cutoff.recall.value)}/{percent(cutoff.precision.value)}"
                for cutoff in row.retrieval[side].cutoffs
            }


def _reading(row: Row) -> Line:
    return {
        "setting": row.setting,
        "tokens read": whole(row.tokens_read),
        "accuracy": percent(row.accuracy),
        "photo cues kept": tally(row.cues_kept.get("image")),
        "sound cues kept": tally(row.cues_kept.get("audio")),
        "over budget": str(row.over_budget or "-"),
        "media sent": str(sum(row.sent.values()) or "-"),
        "unsent": str(sum(row.unsent.values()) or "-"),
    }


def _refusals(row: Row) -> Line:
    sides = _sides({side: one.refused.questions + one.false_refusals.questions for side, one in row.refusals.items()})
    return {"setting": row.setting} | {
        side: f"{percent(one.refused.value)} / {percent(one.false_refusals.value)}"
        for side, one in row.refusals.items()
        if side in sides
    }


def _free_text(row: Row) -> Iterator[Line]:
    if text := row.free_text:
        for task, found in (("all", text.overall), ("mean of tasks", text.task_mean)):
            yield {"setting": row.setting, "task": task} | {
                MEASURES[key]: percent(one.value) for key, one in found.items()
            }
        for task, whole_task in text.tasks.items():
            parts = {f"  {subtype}": scores for subtype, scores in text.subtypes.get(task, {}).items()}
            for name, scores in ({task: whole_task} | parts).items():
                yield {"setting": row.setting, "task": name} | {
                    MEASURES[key]: f"{percent(one.value)} ({percent(one.constant.value)})"
                    for key, one in scores.items()
                }


def _blocks(result: Result) -> Iterator[tuple[str, list[str]]]:
    rows = result.rows
    if has_replies(result) and (written := [line for row in rows for line in _free_text(row)]):
        yield "Free text, with the best constant answer's score in brackets", _laid(written)
    if ranked := [line for row in rows for line in _retrieval(row)]:
        yield "Recall/precision, by cut-off", _laid(ranked)
    if any(row.cues_kept or row.over_budget or row.sent or row.unsent for row in rows):
        lines = [_reading(row) for row in rows]
        yield "What was read", _laid(lines, lines[0])
    if traced := [row for row in rows if is_traced(row)]:
        lines = [
            {"setting": row.setting} | {trace.replace("_", " "): str(count) for trace, count in row.traces.items()}
            for row in traced
        ]
        yield "Wrong implicit answers, by where the cue was lost", _laid(lines)
    if has_replies(result) and any(row.refusals["all"].refused.questions for row in rows):
        yield "Refusals / false refusals", _laid([_refusals(row) for row in rows])
    if counted := [f"{row.setting}: {listed(row.events)}" for row in rows if row.events]:
        yield "What the memories counted", [line for one in counted for line in wrap(one, 110, subsequent_indent="  ")]


def table(result: Result) -> str:
    """Return the whole report of a result as text for the terminal."""
    lines = _main(result) if has_replies(result) else _searches(result)
    remarks = notes(result)
    shown = [row.estimates["accuracy" if has_replies(result) else "recall_at_k"] for row in result.rows]
    if any(one.interval and not one.reliable for one in shown) and not any("(*)" in note for note in remarks):
        lines.append(UNRELIABLE)
    lines.append(labels := made_with(result))
    for title, block in _blocks(result):
        lines += ["", title, *block, labels]
    return "\n".join([*lines, *[""] * bool(remarks), *remarks])


def differences_table(found: Sequence[Difference], results: Mapping[str, Result] | None = None) -> str:
    """Return the differences as text, with a block for each pair of runs. `results` has the runs' results, by URL."""

    def cell(estimate: Estimate | None) -> str:
        if estimate is None or not estimate.interval:
            return percent(estimate.value if estimate else None)
        return f"{percent(estimate.value)} ({span(estimate)})"

    blocks = []
    for runs in dict.fromkeys(one.runs for one in found):
        lines = [
            {
                "first": one.first,
                "second": one.second,
                "accuracy": cell(one.accuracy),
                "explicit": cell(one.explicit),
                "implicit": cell(one.implicit),
                "recall@k": cell(one.recall_at_k if one.accuracy.value is None else None),
            }
            | {MEASURES[key]: cell(lead) for key, lead in one.free_text.items()}
            for one in found
            if one.runs == runs
        ]
        first, second = (f" (of {run})" for run in runs) if runs else ("", "")
        title = f"The first{first} less the second{second}, in points, with 95% intervals"
        unreliable = any(text.endswith("*)") for line in lines for text in line.values())
        labels = [f"{run}: {made_with(results[run])}" for run in runs] if runs and results else []
        blocks.append("\n".join([title, *_laid(lines, lines[0]), *[UNRELIABLE] * unreliable, *labels]))
    return "\n\n".join(blocks)
