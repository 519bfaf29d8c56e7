"""The pre-commit hook: it validates the splits that are named, and those in which a file is changed or deleted."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cueforge.cli.validation import listed, verdict


def _is_split(folder: Path) -> bool:
    """Return whether a folder is a split, even if its manifest is missing or damaged.

    Another program's folder with a manifest.json is not a split.
    """
    if (folder / "public/users").is_dir() and (folder / "gold/users").is_dir():
        return True
    with suppress(OSError, ValueError, RecursionError, AttributeError):
        return bool(json.loads((folder / "manifest.json").read_bytes()).get("kind") == "split")
    return False


def _deleted() -> list[str]:
    """Return the files that are staged for deletion. pre-commit passes only the files that still exist."""
    command = ["git", "diff", "--cached", "--name-only", "--relative", "--no-renames", "--diff-filter=D", "-z"]
    names = subprocess.run(command, capture_output=True, check=False).stdout.split(b"\0")
    return [os.fsdecode(name) for name in names if name]


def splits(arguments: Sequence[str]) -> list[str]:
    """Return the splits to validate: those that contain a given or deleted file, and each non-file argument."""
    files = dict.fromkeys(name for name in arguments if Path(name).is_file())
    named = [name if "://" in name or not name else str(Path(name)) for name in arguments if name not in files]
    folders = {folder for name in (*files, *_deleted()) for folder in Path(name).parents}
    return list(dict.fromkeys([*named, *map(str, sorted(filter(_is_split, folders)))]))


def _check(split: str) -> int:
    # Imported here, since most commits touch no split.
    from cueforge.formats.opening import validate_any
    from cueforge.schemas.errors import CueforgeError

    try:
        found = validate_any(split)
    except (CueforgeError, OSError) as error:
        print(f"{split}: {error}")
        return getattr(error, "exit_status", 1)
    print(f"{split}: {verdict(found)}", *listed(found), sep="\n  ")
    return int(not found.ok)


def main(arguments: Sequence[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return max(map(_check, splits(arguments)), default=0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
