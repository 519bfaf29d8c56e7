"""Validation errors and warnings as workflow commands, which GitHub Actions shows on the affected file."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from cueforge.cli.json_lines import JsonLines
from cueforge.schemas.io.store import Store
from cueforge.schemas.split import MANIFEST, PUBLIC
from cueforge.schemas.validation import Validation

# With these escaped, nothing in a file's name or text can end a command or start another.
_IN_MESSAGE = {ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n"}
_IN_PROPERTY = {ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n:,"}


def annotations(found: Validation, split: str) -> Iterator[str]:
    store, lines = Store(split), lru_cache(8)(JsonLines)
    for level, faults in (("error", found.errors), ("warning", found.warnings)):
        for fault in faults:
            if store.local:
                file = _file(Path(store.url).resolve(), fault.file)
                name, line = os.path.relpath(file), lines(file).line(fault.pointer)
                place = f" file={name.translate(_IN_PROPERTY)}"
                if line:
                    place += f",line={line}"
            else:
                name, place = f"{store.url}: {fault.file}", ""
            # The log shows the message alone, so it names the file too.
            message = str(fault.model_copy(update={"file": name}))
            yield f"::{level}{place}::{message.translate(_IN_MESSAGE)}"


def _file(given: Path, name: str) -> Path:
    """Return the path of the file that an error names.

    A split's file names are relative to its folder. Another benchmark's may be relative to a parent folder.
    """
    if name.partition("/")[0] in (MANIFEST, PUBLIC, "gold") and given.is_dir():
        return given / name
    return next((root / name for root in (given, *given.parents) if os.path.lexists(root / name)), given)
