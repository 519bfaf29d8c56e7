"""A run's files: writing them, and reading them back to score again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

from pydantic import ValidationError

from cueforge.evaluate.differences import Contender, differences
from cueforge.evaluate.page import html
from cueforge.evaluate.scoring import score
from cueforge.evaluate.table_files import TABLE_FILES, table_files
from cueforge.evaluate.tables import Table, tables
from cueforge.schemas.documents import Fault, InvalidData, dump, parse, read_json
from cueforge.schemas.errors import UsageError
from cueforge.schemas.result import Answer, Head, Result, Setup
from cueforge.schemas.split import WORK, read_file, read_versioned
from cueforge.schemas.store import Store

ANSWERS, RESULT, REPORT = "answers.jsonl", "result.json", "report.html"
SPLIT_URL = f"{WORK}/split"
"""Holds where the split was, for the viewer."""


@cache
def _shared(names: frozenset[str]) -> set[str]:
    return set(names)


def _slim(answer: Answer) -> Answer:
    """Two thirds of a record are its own set of the fields that were given. Frozen records can share one."""
    for record in (answer, answer.recalling, answer.answering):
        object.__setattr__(record, "__pydantic_fields_set__", _shared(frozenset(record.model_fields_set)))
    return answer


def parse_answer(line: bytes, file: str, number: int) -> Answer:
    place = f"{file}, line {number}"
    document = read_json(line, place)
    try:
        return _slim(Answer.model_validate_json(line, strict=True))
    except ValidationError:  # the schema's check words a fault better, but is too slow for every line
        answer: Answer = parse("answer", document, place)
        return answer


def parse_answers(data: bytes, file: str) -> list[Answer]:
    lines = enumerate(data.splitlines(), 1)
    return [parse_answer(line, file, number) for number, line in lines if line.strip()]


def _by_setting(answers: Sequence[Answer]) -> Mapping[str, list[Answer]]:
    grouped: defaultdict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        grouped[answer.setting].append(answer)
    return grouped


def contenders_of(setups: Sequence[Setup], answers: Sequence[Answer]) -> list[Contender]:
    grouped = _by_setting(answers)
    return [Contender(setup, grouped[setup.setting]) for setup in setups]


def write_report(store: Store, page: str, shown: Sequence[Table]) -> None:
    written = table_files(shown)
    for name in set(TABLE_FILES).intersection(store.files("tables")) - written.keys():
        store.delete(name)
    store.write_all(written | {REPORT: page.encode()})


def finish(store: Store, head: Head, setups: Sequence[Setup], answers: Sequence[Answer]) -> Result:
    """Score a run, and write its report and, last, its result. The caller has written answers.jsonl."""
    grouped, contenders = _by_setting(answers), contenders_of(setups, answers)
    result = Result(
        **{name: getattr(head, name) for name in Head.model_fields},
        rows=tuple(score(setup, grouped[one.name], one.sheet) for setup, one in zip(setups, contenders, strict=True)),
        differences=tuple(differences(combinations(contenders, 2))),
    )
    document = dump("result", result, RESULT)
    write_report(store, html(result, answers), tables({"": result}, result.differences))
    store.write(RESULT, document)
    return result


def read_result(store: Store) -> Result:
    if not store.exists(RESULT):
        inner = f" Give {store.locate('run')}." if store.exists(f"run/{RESULT}") else ""
        raise UsageError(f"{store.url} is not a finished run: it has no {RESULT}.{inner}")
    result: Result = read_versioned(store, RESULT, "result")
    return result


def read_run(store: Store) -> tuple[Result, list[Answer]]:
    stored = read_result(store)
    answers = parse_answers(read_file(store, ANSWERS), store.locate(ANSWERS))
    grouped = _by_setting(answers)
    wanted = dict.fromkeys(grouped, 0) | {row.setting: row.replies for row in stored.rows}
    for setting, count in wanted.items():
        own = grouped[setting]
        if not len(own) == len({(answer.user, answer.question, answer.repeat) for answer in own}) == count:
            message = f"should hold {count} different answers by {setting}; repeat the evaluation"
            raise InvalidData([Fault(file=store.locate(ANSWERS), pointer="", message=message)])
    return stored, answers


def rescore(store: Store) -> Result:
    """Score a run's answers afresh, and write its report."""
    stored, answers = read_run(store)
    return finish(store, stored, stored.rows, answers)
