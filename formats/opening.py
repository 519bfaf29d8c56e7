"""Support for a foreign file or folder in every place that accepts a split."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

from cueforge.formats import importing
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.io.store import Location, Store
from cueforge.schemas.records.manifest import Counts
from cueforge.schemas.split import MANIFEST
from cueforge.schemas.validation import Validation, validate


def is_foreign(path: Location) -> bool:
    """Return whether the path is in the format of another benchmark."""
    return importing.detect(Store(path)) is not None


def _needs_import(path: Location) -> bool:
    """Return whether the path must be imported.

    A single file is never a split, so even an unrecognised file goes to the importer, which explains what is wrong.
    """
    store = Store(path)
    return (store.is_file() and not store.url.endswith(f"/{MANIFEST}")) or is_foreign(path)


@contextmanager
def as_split(
    path: Location, into: Store | None = None, warn: Callable[[str], object] | None = None
) -> Iterator[Location]:
    """Yield the path of a native split, importing `path` first if it is foreign.

    The import is temporary unless `into` is given. Under `into`, its folder is named by a hash of the content, so an
    unchanged input is reused and a changed input never is. `warn` receives one line if the import has warnings.
    """
    if not _needs_import(path):
        yield path
        return
    reading = importing.read(path)
    importing.raise_errors(reading)
    if warn and (warnings := importing.in_order(reading.warnings)):
        many = f"{len(warnings)} warnings, which `cueforge validate` lists. The first" if warnings[1:] else "a warning"
        warn(f"The import has {many}: {warnings[0]}")
    with ExitStack() as stack:
        if into:
            store = into / importing.digest(reading)[:16]
        else:
            store = Store(stack.enter_context(TemporaryDirectory(prefix="cueforge-")))
        if not store.exists(MANIFEST):
            importing.write(reading, store)
        reading.users.close()
        yield store.url


def validate_any(path: Location, name: str | None = None) -> Validation:
    """Validate a split or a foreign file. Errors in a foreign file point into that file.

    `name` is the format's name, if known.
    """
    if name is None and not _needs_import(path):
        return validate(path)
    counts = Counter(dict.fromkeys(("users", *Counts.model_fields), 0))
    try:
        reading = importing.read(path, name)
    except InvalidData as error:  # the file is too damaged to detect its format
        return Validation(ok=False, errors=error.faults, warnings=(), counts=counts)
    importing.check_media(reading)
    for user in reading.users.listed:
        counts.update(dict(user.entry.counts), users=1)
    errors, warnings = importing.in_order(reading.errors), importing.in_order(reading.warnings)
    return Validation(ok=not errors, errors=errors, warnings=warnings, counts=counts)
