"""Reading a foreign file or folder wherever a split is read."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

from cueforge.formats import importing
from cueforge.schemas.manifest import Counts
from cueforge.schemas.split import MANIFEST, count
from cueforge.schemas.store import Location, Store
from cueforge.schemas.validation import Validation, validate


def is_foreign(path: Location) -> bool:
    return importing.detect(Store(path)) is not None


@contextmanager
def as_split(
    path: Location, into: Store | None = None, warn: Callable[[str], object] | None = None
) -> Iterator[Location]:
    """The path itself, unless it is foreign: then its import, which is temporary unless `into` is given.

    Under `into`, each content has a folder of its own, so an unchanged input is reused and a changed one never is.
    `warn` is given one line if the import has warnings.
    """
    if not is_foreign(path):
        yield path
        return
    reading = importing.read(path)
    importing.refuse_errors(reading)
    if warn and (warnings := importing.in_order(reading.warnings)):
        warn(f"The import has {len(warnings)} warnings, which `cueforge validate` lists. The first: {warnings[0]}")
    with ExitStack() as stack:
        if into:
            store = into / importing.digest(reading)[:16]
        else:
            store = Store(stack.enter_context(TemporaryDirectory(prefix="cueforge-")))
        if not store.exists(MANIFEST):
            importing.write(reading, store)
        yield store.url


def validate_any(path: Location) -> Validation:
    """As `validate`, but the faults of a foreign file point into that file. Nothing is written."""
    if not is_foreign(path):
        return validate(path)
    reading = importing.read(path)
    importing.check_media(reading)
    counts = Counter(dict.fromkeys(("users", *Counts.model_fields), 0))
    for _, user in reading.users:
        counts.update(dict(count(user.sessions, user.media, user.questions)), users=1)
    errors, warnings = importing.in_order(reading.errors), importing.in_order(reading.warnings)
    return Validation(ok=not errors, errors=errors, warnings=warnings, counts=counts)
