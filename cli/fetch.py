"""The command `fetch`. Its code is loaded only when it runs, so that --help is quick."""

import re
import shlex
import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from functools import partial
from pathlib import Path


def add_parser(commands: "_SubParsersAction[ArgumentParser]") -> None:
    summary = "download and check the public photographs and recordings for the photo preset"
    sub = commands.add_parser("fetch", help=summary, description=summary, allow_abbrev=False)
    sub.add_argument("sets", nargs="*", metavar="SET", help="coco, esc-50, or both if not given")
    sub.add_argument("--out", required=True, metavar="DIR", help="a local folder, which gets a folder for each set")
    sub.add_argument("--mirror", metavar="URL", help="another host that has the archives at the same paths")


def fetch(arguments: Namespace) -> int:
    from cueforge.formats import fetching
    from cueforge.schemas.documents import suggest
    from cueforge.schemas.errors import UsageError

    if unknown := [name for name in arguments.sets if name not in fetching.SETS]:
        raise UsageError(f"there is no set {unknown[0]!r}; {suggest(unknown[0], fetching.SETS)}")
    if "://" in arguments.out:
        raise UsageError("the backends read local folders; give one as --out.")
    if arguments.mirror is not None and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[^?#\s]*)?", arguments.mirror):
        raise UsageError("--mirror takes an http or https URL, with no password or query.")
    out = Path(arguments.out).expanduser().resolve()
    command = ["cueforge", "generate", "photo", "--out", "SPLIT"]
    for name, public in fetching.SETS.items():
        folder = out / name
        if name in (arguments.sets or fetching.SETS):
            fetching.fetch(name, out, arguments.mirror, partial(print, file=sys.stderr))
            print(f"{name}: {public.count} files in {folder}\nLicence: {public.licence}", flush=True)
        command += ["--set", f"models.{public.role}.name={folder if folder.exists() else 'FOLDER'}"]
    print(f"Next: {shlex.join(command)}")
    return 0
