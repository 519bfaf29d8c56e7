"""A result for people: a table for the terminal, and one self-contained HTML page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from cueforge.evaluate.scoring import is_right
from cueforge.schemas.result import Answer, Result, Row

_LISTED_QUESTIONS = 500


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}".replace("-0.0", "0.0")


def between(pair: tuple[float, float] | None) -> str:
    return f"{percent(pair[0])} to {percent(pair[1])}" if pair else "-"


def _has_pairs(result: Result) -> bool:
    return any(row.paired_accuracy is not None for row in result.rows)


def _cells(row: Row, paired: bool) -> dict[str, str]:
    return {
        "memory": row.memory + " (incomplete)" * row.incomplete,
        "right": f"{row.correct}/{row.questions}",
        "accuracy": between(row.bounds) if row.incomplete else percent(row.accuracy),
        "explicit": percent(row.explicit),
        "implicit": percent(row.implicit),
        "gap": percent(row.gap),
        **({"paired": percent(row.paired_accuracy)} if paired else {}),
        "recall@k": percent(row.recall_at_k),
        "unparsed": str(row.unparsed),
        "errors": str(row.errors),
    }


def _notes(result: Result) -> list[str]:
    skipped = dict.fromkeys(cell for row in result.rows for cell in row.skipped_cells)
    return [
        *result.notes,
        *([f"Memory Avg. skips cells with no questions: {', '.join(skipped)}."] * bool(skipped)),
    ]


def table(result: Result) -> str:
    paired = _has_pairs(result)
    rows = [_cells(row, paired) for row in result.rows]
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    laid = ["  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]) for line in lines]
    legend = "Figures are percentages. Explicit and implicit are Memory Avg., and gap is their difference."
    legend += " Paired is right for both twins, where their answers differ." * paired
    return "\n".join([*laid, "", legend, *_notes(result)])


def html(result: Result, answers: Sequence[Answer]) -> str:
    questions: defaultdict[tuple[str, str], dict[str, Answer]] = defaultdict(dict)
    for answer in answers:
        questions[answer.user, answer.question][answer.memory] = answer
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"percent": percent, "between": between}
    environment.tests["right"] = is_right
    template = environment.from_string((files("cueforge.evaluate") / "report.html").read_text(encoding="utf-8"))
    return template.render(
        result=result,
        notes=_notes(result),
        paired=_has_pairs(result),
        errors=Counter(answer.error for answer in answers if answer.error).most_common(5),
        letters=sorted({*result.expected_letters, *(letter for row in result.rows for letter in row.letters)}),
        questions=list(questions.values())[:_LISTED_QUESTIONS],
        total=len(questions),
    )
