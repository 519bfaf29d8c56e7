"""A result as one self-contained HTML page."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from cueforge.evaluate.report import (
    MEASURES,
    UNRELIABLE,
    between,
    has_memory_average,
    has_replies,
    listed,
    main_measure,
    notes,
    percent,
    span,
    tally,
    whole,
)
from cueforge.evaluate.rules import deciding
from cueforge.evaluate.sheet import is_right
from cueforge.schemas.result import Answer, Result

_LISTED_QUESTIONS = 500


def html(result: Result, answers: Sequence[Answer]) -> str:
    questions: defaultdict[tuple[str, str], dict[str, Answer]] = defaultdict(dict)
    for answer in answers:
        if not answer.repeat:
            questions[answer.user, answer.question][answer.setting] = answer
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {one.__name__: one for one in (between, listed, percent, span, tally, whole)}
    environment.tests["right"] = is_right
    template = environment.from_string((files("cueforge.evaluate") / "report.html").read_text(encoding="utf-8"))
    rows = result.rows
    text = rows[0].free_text if has_replies(result) and not result.expected_letters else None
    return template.render(
        result=result,
        rows=rows,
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
        tasks=list(dict.fromkeys(task for row in rows for task, scores in row.tasks.items() if scores.all.questions)),
        cutoffs=sorted({one.k for row in rows if row.retrieval for one in row.retrieval["all"].cutoffs}),
        errors=Counter(answer.error for answer in answers if answer.error).most_common(5),
        letters=sorted({*result.expected_letters, *(letter for row in rows for letter in row.letters)}),
        questions=list(questions.values())[:_LISTED_QUESTIONS],
        total=len(questions),
    )
