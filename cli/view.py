"""The command `view`. Its code is loaded only when it runs, so that --help is quick."""

import signal
import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from cueforge.cli import review
from cueforge.cli.stopping import stopping_once

if TYPE_CHECKING:
    from flask import Flask

    from cueforge.viewer.study.entrances import Entrance
    from cueforge.viewer.study.folder import StudyFolder

# They differ, so that a proxy that is left running does not lead to the pages with gold.
_PORT, _PUBLIC_PORT = 8765, 8766
_LINK_FLAGS = ("invite", "revoke", "renew")
_STUDY_FLAGS = ("history", "captions", "sample", "seed")


def add_parser(commands: "_SubParsersAction[ArgumentParser]") -> None:
    summary = "browse a split or a run, or collect people's answers"
    sub = commands.add_parser("view", help=summary, description=summary, allow_abbrev=False)
    sub.add_argument("path", metavar="DIR", help="a split, a run, or the folder that holds both")
    sub.add_argument(
        "--port", type=int, metavar="N", help=f"on loopback: {_PORT} ({_PUBLIC_PORT} with --public-url), or 0 for any"
    )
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
    study.add_argument("--public-url", metavar="URL", help="a reverse proxy's https address; only links then get in")
    links = sub.add_argument_group("with --public-url")
    links.add_argument("--invite", action="append", metavar="N|A,B", help="have N links in all, or one for each name")
    links.add_argument("--revoke", action="append", metavar="A,B", help="end these people's links; their answers stay")
    links.add_argument("--renew", action="append", metavar="A,B", help="give new links in place of revoked ones")


def _warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def _serve(app: "Flask", port: int, what: str) -> None:
    from cueforge.viewer.server import listen, url_of

    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listen(app, port) as server, suppress(KeyboardInterrupt):
        print(f"{what}: {url_of(server)} (Ctrl-C stops it)", flush=True)
        server.serve_forever()


def _entrance(arguments: Namespace, folder: "StudyFolder") -> tuple["Entrance", str]:
    """Return the way into the study, and the words that announce its server."""
    from cueforge.viewer.study.entrances import ByLink, ByName
    from cueforge.viewer.study.invitations import LINKS, GuestList, parse_public_url

    if arguments.public_url is None:
        return ByName(folder), "Questionnaire"
    url, guests = parse_public_url(arguments.public_url), GuestList(folder)
    before = set(guests)
    guests.change(arguments.invite or (), arguments.revoke or (), arguments.renew or (), _warn)
    guests.save(url)
    valid = {one for one in guests if one.token}
    counts = f"{len(valid)} valid ({len(valid - before)} new), {len(guests) - len(valid)} revoked"
    print(f"Links: {counts}, in {folder.store.locate(LINKS)}. Send each person only their own.")
    return ByLink(folder, url, guests), "Questionnaire, for the proxy"


def _check_links(arguments: Namespace) -> None:
    """Reject wrong flags for links, before a study is begun."""
    from cueforge.schemas.errors import UsageError
    from cueforge.schemas.io.store import Store
    from cueforge.viewer.study.invitations import INVITATIONS, parse_public_url

    if arguments.public_url is not None:
        if arguments.collect is None:
            raise UsageError("--public-url is only for --collect. The other pages show gold, so they stay on loopback.")
        parse_public_url(arguments.public_url)
        if arguments.port == _PORT:
            _warn(f"Port {_PORT} is also that of the pages with gold. Never open those while the proxy leads there.")
    elif flag := next((flag for flag in _LINK_FLAGS if getattr(arguments, flag)), None):
        raise UsageError(f"--{flag} is for a questionnaire with links. Give it with --collect and --public-url.")
    elif arguments.collect is not None and Store(arguments.collect).exists(INVITATIONS):
        raise UsageError(
            f"{arguments.collect} is a study with personal links. Add its --public-url: "
            "without it, anyone who reaches the proxy could open their forms."
        )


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
        folder = StudyFolder(store, open_split(native).with_gold("a study"), **terms)
        entrance, what = _entrance(arguments, folder)
        with stopping_once(), closing(Questionnaire(folder, entrance)) as questionnaire:
            _serve(questionnaire.app, arguments.port, what)
    print(f"Answers: {store.url}. Once a form is submitted, `cueforge report` reads it like a run.")


def view(arguments: Namespace) -> int:
    from cueforge.schemas.errors import UsageError
    from cueforge.schemas.io.store import Store
    from cueforge.viewer.opening import app_of, export, open_site

    _check_links(arguments)
    if arguments.port is None:
        arguments.port = _PORT if arguments.public_url is None else _PUBLIC_PORT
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
