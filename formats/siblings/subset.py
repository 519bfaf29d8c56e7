"""A file that selects a subset of a benchmark's questions, such as MEMLENS's agent_subset_195.json."""

from pydantic import Field

from cueforge.formats.common.fields import Part, RequiredText
from cueforge.formats.common.reading import Position, Reading
from cueforge.schemas.documents import InvalidData, naming, read_json
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.limits import DOCUMENT


class _Subset(Part):
    question_ids: list[RequiredText] = Field(min_length=1)
    n_questions: int | None = None


def read_subset(file: Store) -> frozenset[str]:
    if not file.is_file():
        raise UsageError(f"--subset: {file.url} is not a file. Give a JSON file with `question_ids`.")
    top = Position(Reading("", ""), file.url)
    with naming(file.url):
        data = file.read_within("", DOCUMENT.size)
    subset = top.parse(_Subset, read_json(data, file.url, DOCUMENT))
    ids = frozenset(subset.question_ids)
    if subset.n_questions not in (None, len(ids)):
        raise InvalidData(
            [top.fault(f"is not the number of different ids, {len(ids)}; correct the file", "n_questions")]
        )
    return ids
