"""A run's files: writing them, and reading them back to score again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, product

from pydantic import ValidationError

from cueforge.evaluate.differences import Contender, differences
from cueforge.evaluate.page import html
from cueforge.evaluate.scoring import score
from cueforge.schemas.documents import Fault, InvalidData, dump, parse, read_json
from cueforge.schemas.errors import UsageError
from cueforge.schemas.manifest import version_fault
from cueforge.schemas.result import Answer, Difference, Head, Result, Setup
from cueforge.schemas.split import read_document, read_file
from cueforge.schemas.store import Store

ANSWERS, RESULT, REPORT = "answers.jsonl", "result.json", "report.html"


@cache
def _shared(names: frozenset[str]) -> set[str]:
    return set(names)


def _slim(answer: Answer) -> Answer:
    """Two thirds of a record are its own set of the fields that were given. Frozen records can share one."""
    for record in (answer, answer.recalling, answer.answering):
        object.__setattr__(record, "__pydantic_fields_set__", _shared(frozenset(record.model_fields_set)))
    return answer


def _parse_answer(line: bytes, place: str) -> Answer:
    document = read_json(line, place)
    try:
        return _slim(Answer.model_validate_json(line, strict=True))
    except ValidationError:  # the schema's check words a fault better, but is too slow for every line
        answer: Answer = parse("answer", document, place)
        return answer


def parse_answers(data: bytes, file: str) -> list[Answer]:
    lines = enumerate(data.splitlines(), 1)
    return [_parse_answer(line, f"{file}, line {number}") for number, line in lines if line.strip()]


def _by_setting(answers: Sequence[Answer]) -> Mapping[str, list[Answer]]:
    grouped: defaultdict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        grouped[answer.setting].append(answer)
    return grouped


def _contenders(setups: Sequence[Setup], answers: Sequence[Answer]) -> list[Contender]:
    grouped = _by_setting(answers)
    return [Contender(setup, grouped[setup.setting]) for setup in setups]


def finish(store: Store, head: Head, setups: Sequence[Setup], answers: Sequence[Answer]) -> Result:
    """Score a run, and write its report and, last, its result. The caller has written answers.jsonl."""
    grouped, contenders = _by_setting(answers), _contenders(setups, answers)
    result = Result(
        **{name: getattr(head, name) for name in Head.model_fields},
        rows=tuple(score(setup, grouped[one.name], one.sheet) for setup, one in zip(setups, contenders, strict=True)),
        differences=tuple(differences(combinations(contenders, 2))),
    )
    document = dump("result", result, RESULT)
    store.write(REPORT, html(result, answers).encode())
    store.write(RESULT, document)
    return result


def _read(store: Store) -> tuple[Result, list[Answer]]:
    if not store.exists(RESULT):
        inner = f" Give {store.locate('run')}." if store.exists(f"run/{RESULT}") else ""
        raise UsageError(f"{store.url} is not a finished run: it has no {RESULT}.{inner}")
    document = read_document(store, RESULT)
    if newer := version_fault(document):
        raise InvalidData([Fault(file=store.locate(RESULT), pointer="/format_version", message=newer)])
    stored: Result = parse("result", document, store.locate(RESULT))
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
    stored, answers = _read(store)
    return finish(store, stored, stored.rows, answers)


def compare(stores: Sequence[Store]) -> tuple[list[Difference], list[str]]:
    """The differences between the settings of different runs, and a note on each two runs that have none."""
    found: list[Difference] = []
    notes = []
    runs = []
    for store in stores if len(stores) > 1 else ():
        result, answers = _read(store)
        runs.append((store.url, result.split_hash, result.models.get("judge"), _contenders(result.rows, answers)))
    for (url, split, judge, settings), (other_url, other_split, other_judge, others) in combinations(runs, 2):
        if split != other_split:
            notes.append(f"{url} and {other_url} are not compared: they are runs on different splits.")
        elif judge and other_judge and judge != other_judge:
            notes.append(f"{url} and {other_url} are not compared: their judges differ. Name one in models.judge.")
        elif paired := list(differences(product(settings, others), (url, other_url))):
            found += paired
        else:
            notes.append(f"{url} and {other_url} are not compared: they were asked different questions.")
    return found, notes
