"""A result for people: a table for the terminal, and one self-contained HTML page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from cueforge.evaluate.scoring import is_right
from cueforge.schemas.result import Answer, Result, Row

_LISTED_QUESTIONS = 500
_COLUMNS = ("memory", "right", "accuracy", "explicit", "implicit", "gap", "recall@k", "unparsed", "errors")


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}".replace("-0.0", "0.0")


def between(pair: tuple[float, float] | None) -> str:
    return f"{percent(pair[0])} to {percent(pair[1])}" if pair else "-"


def _cells(row: Row) -> list[str]:
    return [
        row.memory + " (incomplete)" * row.incomplete,
        f"{row.correct}/{row.questions}",
        between(row.bounds) if row.incomplete else percent(row.accuracy),
        *map(percent, (row.explicit, row.implicit, row.gap, row.recall_at_k)),
        str(row.unparsed),
        str(row.errors),
    ]


def _notes(result: Result) -> list[str]:
    skipped = dict.fromkeys(cell for row in result.rows for cell in row.skipped_cells)
    return [
        *result.notes,
        *([f"Memory Avg. skips cells with no questions: {', '.join(skipped)}."] * bool(skipped)),
    ]


def table(result: Result) -> str:
    lines = [list(_COLUMNS), *map(_cells, result.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    laid = ["  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]) for line in lines]
    legend = "Figures are percentages. Explicit and implicit are Memory Avg., and gap is their difference."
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
        errors=Counter(answer.error for answer in answers if answer.error).most_common(5),
        letters=sorted({*result.expected_letters, *(letter for row in result.rows for letter in row.letters)}),
        questions=list(questions.values())[:_LISTED_QUESTIONS],
        total=len(questions),
    )
