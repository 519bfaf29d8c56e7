"""The command `view`. Its code is loaded only when it runs, so that --help is quick."""

import signal
import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from contextlib import suppress
from typing import TYPE_CHECKING

from cueforge.cli import review

if TYPE_CHECKING:
    from flask import Flask

_PORT = 8765
_STUDY_FLAGS = ("history", "captions", "sample", "seed")


def add_parser(commands: "_SubParsersAction[ArgumentParser]") -> None:
    summary = "browse a split or a run, or collect people's answers"
    sub = commands.add_parser("view", help=summary, description=summary, allow_abbrev=False)
    sub.add_argument("path", metavar="DIR", help="a split, a run, or the folder that holds both")
    sub.add_argument("--port", type=int, default=_PORT, metavar="N", help=f"on loopback: {_PORT}, or 0 for any")
    either = sub.add_mutually_exclusive_group()
    either.add_argument("--export", metavar="SITE", help="write the pages into this folder, and serve nothing")
    either.add_argument("--collect", metavar="STUDY", help="serve only a questionnaire, and keep its answers here")
    either.add_argument("--review", action="store_true", help="review the questions, or a random --sample of them")
    sub.add_argument("--reviewer", metavar="WHO", help="with --review: who decides, as the card will say it")
    sub.add_argument("--split", metavar="SPLIT", help="a run's split, if it has moved")
    study = sub.add_argument_group("with --collect")
    study.add_argument("--history", choices=("full", "oracle"), help="all of it (the default), or only the evidence")
    study.add_argument("--captions", metavar="RUN", help="show a run's captions, or `source`'s, instead of the media")
    study.add_argument("--sample", type=int, metavar="N", help="ask the N questions that `evaluate --sample` asks")
    study.add_argument("--seed", type=int, metavar="S")


def _warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def _serve(app: "Flask", port: int, what: str) -> None:
    from cueforge.viewer.server import listen, url_of

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen(app, port) as server, suppress(KeyboardInterrupt):
        print(f"{what}: {url_of(server)} (Ctrl-C stops it)", flush=True)
        server.serve_forever()


def _collect(arguments: Namespace) -> None:
    from cueforge.cluster.outputs import claim
    from cueforge.evaluate.checks import open_split
    from cueforge.formats.opening import as_split
    from cueforge.schemas.io.store import Store
    from cueforge.schemas.split import WORK
    from cueforge.viewer.study.folder import STUDY, StudyFolder
    from cueforge.viewer.study.site import Questionnaire

    store = Store(arguments.collect)
    with claim(store, "study", STUDY), as_split(arguments.path, store / f"{WORK}/imported", _warn) as native:
        terms = {flag: value for flag in _STUDY_FLAGS if (value := getattr(arguments, flag)) is not None}
        questionnaire = Questionnaire(StudyFolder(store, open_split(native).with_gold("a study"), **terms))
        questionnaire.score()
        _serve(questionnaire.app, arguments.port, "Questionnaire")
        questionnaire.score()
    print(f"Answers: {store.url}. Once a form is submitted, `cueforge report` reads it like a run.")


def view(arguments: Namespace) -> int:
    from cueforge.schemas.errors import UsageError
    from cueforge.schemas.io.store import Store
    from cueforge.viewer.opening import app_of, export, open_site

    if arguments.review or arguments.reviewer is not None:
        _serve(review.page(arguments), arguments.port, "Review")
        return 0
    if arguments.collect is not None:
        if arguments.split:
            raise UsageError("With --collect, give the split itself, and leave out --split.")
        if arguments.sample is not None and arguments.sample < 1:
            raise UsageError("--sample must be 1 or more.")
        _collect(arguments)
        return 0
    if study_flag := next((flag for flag in _STUDY_FLAGS if getattr(arguments, flag) is not None), None):
        raise UsageError(f"--{study_flag} is for a questionnaire. Add --collect STUDY, or leave it out.")
    with open_site(arguments.path, arguments.split, _warn) as site:
        if arguments.export is None:
            _serve(app_of(site), arguments.port, "Viewer")
        else:
            out = Store(arguments.export)
            export(site, out, _warn)
            shows = "The split is sealed, so it shows no answers."
            if not site.sealed:
                shows = "It shows the answers, so keep it from participants."
            print(f"Site: {out.locate('index.html')}. {shows}")
    return 0
