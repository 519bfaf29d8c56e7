"""A run's files: writing them, and reading them back to score again."""

from collections.abc import Sequence

from cueforge.evaluate.report import html
from cueforge.evaluate.scoring import score
from cueforge.schemas.documents import Fault, InvalidData, dump, parse, read_json
from cueforge.schemas.errors import UsageError
from cueforge.schemas.manifest import version_fault
from cueforge.schemas.result import Answer, Result
from cueforge.schemas.split import read_document, read_file
from cueforge.schemas.store import Store

ANSWERS, RESULT, REPORT = "answers.jsonl", "result.json", "report.html"


def parse_answers(data: bytes, file: str) -> list[Answer]:
    lines = ((f"{file}, line {number}", line) for number, line in enumerate(data.splitlines(), 1) if line.strip())
    return [parse("answer", read_json(line, place), place) for place, line in lines]


def write_report(store: Store, result: Result, answers: Sequence[Answer]) -> None:
    store.write(REPORT, html(result, answers).encode())
    store.write(RESULT, dump("result", result, RESULT))


def rescore(store: Store) -> Result:
    """Score a run's answers afresh, and write its report."""
    if not store.exists(RESULT):
        inner = f" Give {store.locate('run')}." if store.exists(f"run/{RESULT}") else ""
        raise UsageError(f"{store.url} is not a finished run: it has no {RESULT}.{inner}")
    document = read_document(store, RESULT)
    if newer := version_fault(document):
        raise InvalidData([Fault(file=store.locate(RESULT), pointer="/format_version", message=newer)])
    stored: Result = parse("result", document, store.locate(RESULT))
    answers = parse_answers(read_file(store, ANSWERS), store.locate(ANSWERS))
    rows = []
    for row in stored.rows:
        own = [answer for answer in answers if answer.memory == row.memory]
        if not len(own) == len({(answer.user, answer.question) for answer in own}) == row.questions:
            message = f"should hold {row.questions} different answers by {row.memory}; repeat the evaluation"
            raise InvalidData([Fault(file=store.locate(ANSWERS), pointer="", message=message)])
        rows.append(score(row.memory, own, row.k))
    result = stored.model_copy(update={"rows": tuple(rows)})
    write_report(store, result, answers)
    return result
