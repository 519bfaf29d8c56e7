"""One run, or several, as one self-contained HTML page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from cueforge.evaluate.report.labels import made_with
from cueforge.evaluate.report.plots import members, plots
from cueforge.evaluate.report.table_files import in_words
from cueforge.evaluate.report.tables import Runs, Table
from cueforge.evaluate.report.terminal import (
    MEASURES,
    UNRELIABLE,
    between,
    has_memory_average,
    has_replies,
    implicit_replies,
    is_traced,
    listed,
    main_measure,
    notes,
    percent,
    span,
    tally,
    whole,
)
from cueforge.evaluate.scoring.matrix import is_right
from cueforge.evaluate.scoring.rules import deciding
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Estimate, Result, Row

_LISTED_QUESTIONS = 500


def _is_sided(row: Row) -> bool:
    return row.explicit is not None or row.implicit is not None


def _template(packages: Sequence[str], name: str) -> str | None:
    found = (file for package in packages if (file := files(package) / name).is_file())
    return next((file.read_text(encoding="utf-8") for file in found), None)


@cache
def environment(*packages: str) -> Environment:
    """Return a Jinja environment with the report's templates and filters, and the templates of `packages`."""
    loader = FunctionLoader(partial(_template, (*packages, "cueforge.evaluate.report")))
    made = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    made.filters |= {one.__name__: one for one in (between, in_words, listed, notes, percent, span, tally, whole)}
    made.filters["implicit_replies"] = implicit_replies
    made.tests |= {"right": is_right, "sided": _is_sided, "traced": is_traced}
    made.tests["estimate"] = lambda cell: isinstance(cell, Estimate)
    return made


def comparison_html(runs: Runs, tables: Sequence[Table], remarks: Sequence[str]) -> str:
    shown, template = members(runs), environment().get_template("comparison.html")
    return template.render(
        runs=runs, tables=tables, notes=remarks, members=shown, plots=plots(shown), unreliable=UNRELIABLE
    )


def html(result: Result, answers: Sequence[Answer]) -> str:
    questions: defaultdict[tuple[str, str], dict[str, Answer]] = defaultdict(dict)
    for answer in answers:
        if not answer.repeat:
            questions[answer.user, answer.question][answer.setting] = answer
    rows = result.rows
    text = rows[0].free_text if has_replies(result) and not result.expected_letters else None
    shown = members({"": result})
    return (
        environment()
        .get_template("report.html")
        .render(
            members=shown,
            plots=plots(shown),
            result=result,
            rows=rows,
            made_with=made_with(result),
            notes=notes(result),
            unreliable=UNRELIABLE,
            answered=has_replies(result),
            averaged=has_memory_average(result),
            main=main_measure(result),
            decided=text and deciding(text.scoring),
            twins=any(answer.twin_of for answer in answers),
            sided=any(answer.explicitness for answer in answers),
            measure_names=MEASURES,
            paired=any(row.paired_accuracy is not None for row in rows),
            tasks=list(
                dict.fromkeys(task for row in rows for task, scores in row.tasks.items() if scores.all.questions)
            ),
            cutoffs=sorted({one.k for row in rows if row.retrieval for one in row.retrieval["all"].cutoffs}),
            errors=Counter(answer.error for answer in answers if answer.error).most_common(5),
            letters=sorted({*result.expected_letters, *(letter for row in rows for letter in row.letters)}),
            questions=list(questions.values())[:_LISTED_QUESTIONS],
            total=len(questions),
        )
    )
