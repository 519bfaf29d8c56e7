"""`export`: write a valid split in another layout."""

from collections.abc import Callable, Iterator

from cueforge.formats import parquet
from cueforge.formats.cue_mem import writer as cue_mem
from cueforge.formats.opening import as_split
from cueforge.formats.output import publish
from cueforge.schemas.documents import InvalidData, suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Location, Store
from cueforge.schemas.split import Split, load_split
from cueforge.schemas.validation import validate

# The writers, by --format name. Each takes the split and a warning callback, and yields the files.
WRITERS: dict[str, Callable[[Split, Callable[[str], None]], Iterator[tuple[str, bytes]]]] = {
    "cue-mem": cue_mem.files,
    "parquet": parquet.files,
}


def export_split(path: Location, out: Location, name: str) -> list[str]:
    """Validate a split, write it to `out` in the format `name`, and return the warnings."""
    if name not in WRITERS:
        raise UsageError(f"--format {name!r} is not known; {suggest(name, WRITERS)}")
    store = Store(out)
    warnings: list[str] = []
    with as_split(path, warn=warnings.append) as native:
        if errors := validate(native).errors:
            raise InvalidData(errors)
        split = load_split(native)
        publish(store, lambda: WRITERS[name](split, warnings.append))
    return list(dict.fromkeys(warnings))
