"""The command `validate`. Its code is loaded only when it runs, so that --help is quick."""

import json
from argparse import ArgumentParser, Namespace, _SubParsersAction
from typing import TYPE_CHECKING

from cueforge.cli.exchange import FORMATS

if TYPE_CHECKING:
    from cueforge.schemas.validation import Validation


def add_parser(commands: "_SubParsersAction[ArgumentParser]") -> None:
    summary = "check a split's schemas, references and media"
    sub = commands.add_parser("validate", help=summary, description=summary, allow_abbrev=False)
    sub.add_argument("split", metavar="SPLIT")
    sub.add_argument("--format", metavar="NAME", help=f"of another benchmark's files: {FORMATS}")
    output = sub.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    output.add_argument(
        "--github", action="store_true", help="print each error and warning as a GitHub Actions annotation"
    )


def listed(found: "Validation") -> list[str]:
    return [*(f"error: {fault}" for fault in found.errors), *(f"warning: {fault}" for fault in found.warnings)]


def verdict(found: "Validation") -> str:
    counts = ", ".join(f"{count} {name}" for name, count in found.counts.items())
    return f"{'Valid' if found.ok else f'Invalid, with {len(found.errors)} errors'}: {counts}"


def validate(arguments: Namespace) -> int:
    from cueforge.cli.annotations import annotations
    from cueforge.formats.opening import validate_any

    found = validate_any(arguments.split, arguments.format)
    if arguments.json:
        print(json.dumps(found.model_dump(mode="json"), indent=2))
    else:
        print(*(annotations(found, arguments.split) if arguments.github else listed(found)), verdict(found), sep="\n")
    return int(not found.ok)
