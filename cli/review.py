"""The command `review`, and `view --review`. Their code is loaded only when they run, so that --help is quick."""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def add_arguments(sub: ArgumentParser) -> None:
    sub.add_argument("split", metavar="SPLIT")
    sub.add_argument("--config", action="append", metavar="CONFIG", help="adds to the split's models, as --set does")
    sub.add_argument("--no-models", action="store_true", help="leave remakes and the audit's solvers for later")
    sub.add_argument("--json", action="store_true", help="print one JSON object and nothing else")


def review(arguments: Namespace) -> int:
    from pydantic_core import to_jsonable_python

    from cueforge import audit
    from cueforge.audit.table import table
    from cueforge.configs.loading import parse_override
    from cueforge.schemas.card.review import counts_in_words, rate_in_words

    overrides = [parse_override(text) for text in arguments.set]
    done = audit.review(
        arguments.split,
        arguments.config,
        models=not arguments.no_models,
        overrides=overrides,
        address=arguments.address,
        max_cost=arguments.max_cost,
    )
    if arguments.json:
        print(json.dumps(to_jsonable_python(done), indent=2))
    else:
        if done.audit:
            print(table(done.audit), end="\n\n")
        if totals := done.totals:
            print(counts_in_words(totals), rate_in_words(totals.sample), sep="\n")
        else:
            print("The split has no decisions. Make some with `cueforge view SPLIT --review`, or in gold/review.yaml.")
        for level, faults in (("warning", done.stale), ("error", done.unmade)):
            for fault in faults:
                print(f"{level}: {fault}", file=sys.stderr)
    return int(bool(done.unmade or (done.audit and done.audit.failed_or_incomplete)))


def audit_after_review(split: str) -> None:
    """After `generate` has applied a review, run the checks that need no model, and print their verdict."""
    from cueforge.schemas.io.store import Store
    from cueforge.schemas.review.originals import APPLIED

    if Store(split).exists(APPLIED):
        from cueforge.audit.reviewing import audit_without_models

        if found := audit_without_models(split):
            print(f"The review changed the split, so it was audited without models. {found.verdict}", file=sys.stderr)


def page(arguments: Namespace) -> "Flask":
    """Return the app of `view --review`."""
    from cueforge.audit.reviewing import reviewable
    from cueforge.schemas.errors import UsageError
    from cueforge.schemas.io.store import Store
    from cueforge.schemas.split import MANIFEST
    from cueforge.viewer.review.site import ReviewSite

    if not arguments.review:
        raise UsageError("--reviewer is for a review. Add --review, or leave it out.")
    for flag in ("split", "history", "captions"):
        if getattr(arguments, flag) is not None:
            raise UsageError(f"--{flag} is not for --review. Leave it out.")
    if arguments.seed is not None and arguments.sample is None:
        raise UsageError("--seed draws the sample. Add --sample N, or leave it out.")
    store = Store(arguments.path)
    store = reviewable((store / "split" if store.exists(f"split/{MANIFEST}") else store).url)
    return ReviewSite(store, arguments.sample, arguments.seed, arguments.reviewer).app
