"""Finding a memory by its name, checking its options, and sending it to the workers."""

import pickle
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import JsonValue

from cueforge.evaluate.common.memory import Memory
from cueforge.evaluate.memories import BASELINES, BUILT_IN
from cueforge.evaluate.plugins.checks import check_class, parse_options
from cueforge.evaluate.plugins.scripts import by_value
from cueforge.evaluate.plugins.snapshot import Snapshot, in_copy
from cueforge.evaluate.plugins.sources import Installed, gather, locate
from cueforge.schemas.base import fingerprint, sha256
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import CueforgeError, UsageError

_GROUP = "cueforge.memories"
# By built-in memory, whose extra has the same name: the distribution, and the versions that the adapter fits.
_EXTRAS = {"mem0": ("mem0ai", r"2\.2\.")}


@dataclass(frozen=True)
class _Code:
    """The information that a worker needs to load a memory's class."""

    target: str
    snapshot: Snapshot = field(default_factory=Snapshot)
    pickled: bytes = field(default=b"", repr=False)
    needs: tuple[str, str] | None = None
    """The name and version of a distribution that is not sent to the workers, and so must be installed there."""


@dataclass(frozen=True)
class Plugin:
    """A memory that has passed its checks on the driver. The plugin is pickled into each of the memory's units."""

    name: str
    roles: tuple[str, ...]
    ranked: bool
    gpus: float
    options: Mapping[str, JsonValue]
    source: str
    """The memory's origin, as the report shows it: a package's version, or the hash of a user's source code."""
    foreign: bool
    """Whether the memory is not built in. If so, no hash covers all of its dependencies."""
    _code: _Code

    def load(self) -> tuple[type[Memory], Any]:
        """Load the memory on a worker, and return its class and its parsed options for `Context.options`."""
        code = self._code
        if code.needs and (found := _version(code.needs[0])) != code.needs[1]:
            raise CueforgeError(
                f"the memory {self.name} needs {' '.join(code.needs)}, and a worker has {found or 'none'}. "
                "Install that version on every node."
            )
        code.snapshot.install()
        try:
            with _importing("Install what it needs on every node."):
                kind, options = pickle.loads(code.pickled) if code.pickled else (resolve_name(code.target), None)
        except UsageError as error:
            raise CueforgeError(f"the memory {self.name}, on a worker: {error}") from error
        if (tuple(kind.roles), kind.ranked, kind.gpus) != (self.roles, self.ranked, self.gpus):
            raise CueforgeError(
                f"the memory {self.name} has other roles, ranked or gpus on a worker than on the driver. "
                "Restart Python, and let them depend on the source alone."
            )
        return kind, options if code.pickled else parse_options(self.name, kind, self.options)


def find_memory(name: str, options: Mapping[str, JsonValue]) -> Plugin:
    """Return the plugin for a memory's name. Raise UsageError if the name, the class or the options are invalid."""
    target = _target(name)
    with _about(name):
        code, source = _built_in(name) if name in BUILT_IN else _foreign(name, target, options)
    with code.snapshot.trial():
        with _about(name):
            with _importing("Is it on PYTHONPATH, with all that it imports? Data files travel only inside a package."):
                found = resolve_name(target)
            kind = check_class(found)
        parse_options(name, kind, options)
    return Plugin(name, tuple(kind.roles), kind.ranked, kind.gpus, dict(options), source, name not in BUILT_IN, code)


def is_baseline(name: str) -> bool:
    """Return whether the name is a baseline. It is not if an entry point has that name, which `find_memory` rejects."""
    return name in BASELINES and not metadata.entry_points(group=_GROUP, name=name)


def _target(name: str) -> str:
    """Return the module:Class that a name stands for."""
    if ":" in name:
        return name
    points = metadata.entry_points(group=_GROUP)
    offered = {f"{point.module}:{point.attr or ''}": point for point in points.select(name=name)}
    owners = " and ".join(f"{target} of {point.dist and point.dist.name}" for target, point in sorted(offered.items()))
    if offered and name in (*BUILT_IN, *BASELINES):
        raise UsageError(f"{name!r} is built in, and is also the entry point {owners}; rename or uninstall that")
    if len(offered) > 1:
        raise UsageError(f"{name!r} is the entry point {owners}; name the one that you mean as module:Class")
    if name in BASELINES:
        raise UsageError(f"{name} is a baseline, which has no class and takes no options")
    if not offered and name not in BUILT_IN:
        hint = suggest(name, {*BUILT_IN, *BASELINES, *points.names})
        raise UsageError(f"there is no memory {name!r}; {hint} (a class of your own is named as module:Class)")
    return next(iter(offered)) if offered else BUILT_IN[name]


def _version(distribution: str) -> str:
    return next((one.version for one in metadata.distributions(name=distribution)), "")


def _built_in(name: str) -> tuple[_Code, str]:
    if name not in _EXTRAS:
        return _Code(BUILT_IN[name]), ""
    distribution, fitting = _EXTRAS[name]
    if not re.match(fitting, found := _version(distribution)):
        raise UsageError(
            f"it needs {distribution} from the '{name}' extra{found and f', not version {found}'}. "
            f"In Cueforge's folder, run: pip install '.[{name}]'"
        )
    return _Code(BUILT_IN[name], needs=(distribution, found)), f"{distribution} {found}"


def _foreign(name: str, target: str, options: Mapping[str, JsonValue]) -> tuple[_Code, str]:
    module, _, attribute = target.partition(":")
    if not all(step.isidentifier() for step in (*module.split("."), *attribute.split("."))):
        raise UsageError(f"{target} is not module:Class; for Notes in my/memory.py, write my.memory:Notes")
    if module.split(".")[0] == "cueforge":
        return _Code(target), ""
    installed = Installed()
    if module == "__main__":
        with _importing("Define the class before the call."):
            kind = resolve_name(target)
        pickled, modules = by_value(kind, parse_options(name, check_class(kind), options))
        script = Path(getattr(sys.modules[module], "__file__", ""))
        snapshot = gather(modules, installed, installed.owner(script))
        # A pickle differs between processes, so it is hashed in place of the source only if there is no file.
        text = script.read_bytes() if script.is_file() else pickled
        return _Code(target, snapshot, pickled), f"the source with hash {fingerprint(sha256(text), snapshot.hash)[:12]}"
    if not (found := locate(module)):
        raise UsageError(f"it cannot be imported: no module of yours is named {module}. Is it on PYTHONPATH?")
    owner = installed.owner(found[1])
    if isinstance(owner, Path):
        return _Code(target), "an installed package of unknown version"
    if owner and owner not in installed.from_folders:
        return _Code(target, needs=(owner.name, owner.version)), f"{owner.name} {owner.version}"
    with _importing("Make it readable."):
        snapshot = gather([module], installed, owner)
    project = f", of {owner.name} {owner.version}" if owner else ""
    return _Code(target, snapshot), f"the source with hash {snapshot.hash[:12]}{project}"


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"the memory {name}: {error}") from error


@contextmanager
def _importing(mend: str) -> Iterator[None]:
    """Convert any error during an import to UsageError. A module's top-level code may do anything, even exit."""
    try:
        yield
    except UsageError:
        raise
    except (Exception, SystemExit) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if in_copy(frame.filename)]
        place = f" at {in_copy(frames[-1].filename)}, line {frames[-1].lineno}" if frames else ""
        hint = f" {mend}" if isinstance(error, ImportError | OSError | AttributeError) else ""
        raise UsageError(f"it cannot be imported ({type(error).__name__}{place}: {error}).{hint}") from error
