"""The commands `import` and `export`. Their code is loaded only when they run, so that --help is quick."""

import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction

from cueforge.formats import NAMES

_OUT = "a new or empty folder, or an fsspec URL"
FORMATS = ", ".join(NAMES)
_SHOWN = 40


def add_parsers(commands: "_SubParsersAction[ArgumentParser]") -> None:
    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    sub = command("import", "turn another benchmark's file or folder into a split")
    sub.add_argument("path", metavar="PATH")
    sub.add_argument("--out", required=True, metavar="SPLIT", help=_OUT)
    sub.add_argument("--format", metavar="NAME", help=f"{FORMATS}; detected if not given")
    sub.add_argument("--subset", metavar="FILE", help="only its question_ids, such as MEMLENS's agent_subset_195.json")
    sub = command("export", "write a copy of a split for publishing, with its card")
    sub.add_argument("split", metavar="SPLIT")
    sub.add_argument("--format", default="split", metavar="NAME", help="split (the default), parquet or cue-mem")
    sub.add_argument("--sealed", action="store_true", help="leave out the gold, and each user's twin")
    sub.add_argument("--twins", action="store_true", help="with --sealed, keep the twins")
    sub.add_argument("--out", required=True, metavar="DIR", help=_OUT)


def import_(arguments: Namespace) -> int:
    from cueforge.formats.importing import import_split
    from cueforge.schemas.split import load_split

    warnings = import_split(arguments.path, arguments.out, arguments.format, arguments.subset)
    for warning in warnings[:_SHOWN]:
        print(f"warning: {warning}", file=sys.stderr)
    if len(warnings) > _SHOWN:
        print(f"warning: {len(warnings) - _SHOWN} more; `cueforge validate` on the source lists all", file=sys.stderr)
    split = load_split(arguments.out)
    print(f"Split: {split.url} ({', '.join(f'{count} {name}' for name, count in split.counts.items())})")
    return 0


def export(arguments: Namespace) -> int:
    from cueforge.formats.exporting import export_split
    from cueforge.schemas.io.store import Store

    warnings = export_split(
        arguments.split, arguments.out, arguments.format, seal=arguments.sealed, twins=arguments.twins
    )
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    print(f"Exported as {arguments.format}{', sealed' if arguments.sealed else ''}: {Store(arguments.out).url}")
    return 0
