"""From a folder to its site, and from a site to static files."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from cueforge.evaluate.runs import RESULT, SPLIT_URL, read_result
from cueforge.formats.opening import as_split
from cueforge.formats.output import publish
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.split import MANIFEST, WORK, Split, load_split
from cueforge.schemas.store import Store
from cueforge.viewer.run_site import RunSite
from cueforge.viewer.server import Request
from cueforge.viewer.split_site import SplitSite
from cueforge.viewer.study import STUDY

Site = SplitSite | RunSite
Warn = Callable[[str], object]


def _places(run: Store) -> Iterator[str]:
    """Where a run's split may be, also after the two were moved together."""
    if run.exists(SPLIT_URL):
        yield run.read(SPLIT_URL).decode(errors="replace")
    yield f"{run.url.rpartition('/')[0]}/split"
    imports = run / f"{WORK}/imported"
    yield from map(imports.locate, imports.names())


def _split_of(run: Store, wanted: str) -> Split:
    for place in _places(run):
        try:
            if (run.local == ("://" not in place)) and (split := load_split(place)).hash == wanted:
                return split
        except (CueforgeError, OSError):
            continue
    raise UsageError(f"The split of {run.url} has moved or changed since the run. Name it with --split.")


@contextmanager
def open_site(path: str, split: str | None, warn: Warn) -> Iterator[Site]:
    """`path` is a split, a run, the folder of a whole job, or another benchmark's files. `split` is a run's."""
    store = Store(path)
    if not store.exists(MANIFEST):
        inner = (name for name, seal in (("run", RESULT), ("split", MANIFEST)) if store.exists(f"{name}/{seal}"))
        store = next((store / name for name in inner), store)
    if store.exists(STUDY) and not store.exists(RESULT):
        raise UsageError(f"{store.url} is a study with no scores yet. It has them once a form is submitted.")
    is_run = store.exists(RESULT) or store.exists(SPLIT_URL)
    if split and not is_run:
        raise UsageError(f"--split is for a run, and {store.url} is none. Leave it out.")
    with ExitStack() as stack:
        named = split if is_run else store.url
        opened = load_split(stack.enter_context(as_split(named, warn=warn))) if named else None
        if not is_run:
            assert opened
            yield SplitSite(opened)
            return
        result = read_result(store)
        if opened and opened.hash != result.split_hash:
            raise UsageError(f"{split} is not the split that {store.url} was run on. Give --split that one.")
        yield RunSite(store, result, SplitSite(opened or _split_of(store, result.split_hash)))


def export(site: Site, out: Store, warn: Warn) -> None:
    absent = set()

    def files() -> Iterator[tuple[str, bytes]]:
        for path in site.paths():
            if response := site(Request(path)):
                yield path, response.body
            else:
                absent.add(path)

    publish(out, files)
    if absent:
        reasons = "missing, outside the split, or of a type that is not served"
        warn(f"{len(absent)} media were left out, since they are {reasons}. The first: {min(absent)}")
