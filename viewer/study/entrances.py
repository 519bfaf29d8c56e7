"""The two ways into a study: by a name on this machine, or by a personal link through a reverse proxy."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Protocol

from flask import Flask, abort, g, redirect, request
from werkzeug import Response

from cueforge.schemas.base import sha256
from cueforge.schemas.records.study import Invitation
from cueforge.viewer.pages import render
from cueforge.viewer.server import create_app, plain, send
from cueforge.viewer.study.enrolment import LONGEST_NAME, name_key
from cueforge.viewer.study.folder import StudyFolder
from cueforge.viewer.study.invitations import PublicUrl


class Entrance(Protocol):
    """It decides which requests are served, whose they are, and who is enrolled."""

    app: Flask
    """An app with the entrance's checks, and no routes yet."""
    roots: Iterable[str]
    """The URL rules under which all pages are served."""
    home: str
    """The rule of a participant's list of forms, under a root."""

    def person(self) -> str:
        """Return the id of the enrolled participant whose forms this request is for, or end the request."""

    def home_path(self) -> str:
        """Return the path of that participant's list of forms, under the root."""

    def to_home(self) -> Response:
        """Return a redirect to that list."""

    def welcome(self) -> Response: ...

    def join(self) -> Response:
        """Handle the form of the welcome page."""


def _take_from_path(name: str) -> str:
    """Return a variable part of the request's path, which the route's function then does not get."""
    return str((request.view_args or {}).pop(name, ""))


class ByName:
    """Anyone on this machine may enrol, and may continue under any name."""

    roots: Iterable[str] = ("",)
    home = "/people/<person>"

    def __init__(self, folder: StudyFolder) -> None:
        self._folder, self.app = folder, create_app()
        self._begun_on: dict[str, str] = {}
        """For each participant who enrolled since the start, the id of the page on which they pressed Begin."""
        self.app.before_request(self._identify)

    def _identify(self) -> None:
        g.person = _take_from_path("person")

    def person(self) -> str:
        return str(g.person) if g.person in self._folder.people else abort(HTTPStatus.NOT_FOUND)

    def home_path(self) -> str:
        return f"people/{self.person()}"

    def to_home(self) -> Response:
        return redirect(f"/{self.home_path()}", HTTPStatus.SEE_OTHER)

    def welcome(self, name: str = "", error: str | None = None) -> Response:
        values = {"terms": self._folder.terms, "name": name, "error": error, "longest": LONGEST_NAME}
        return send(render("welcome", "", **values))

    def join(self) -> Response:
        """Enrol a new participant, or let a known participant continue.

        Only the Begin button enrols, because someone who was enrolled twice by mistake could see both twins.
        """
        name, page = " ".join(request.form.get("name", "").split()), request.form.get("page", "")
        if not name_key(name) or len(name) > LONGEST_NAME:
            response = self.welcome(name[:LONGEST_NAME], "unusable")
            response.status_code = HTTPStatus.BAD_REQUEST
            return response
        with self._folder.changing():
            g.person = self._folder.find(name)
            if "begin" not in request.form:
                return self.to_home() if g.person else self.welcome(name, "unknown")
            if not g.person:
                g.person = self._folder.enrol(name)
                self._begun_on[g.person] = page
            elif not page or self._begun_on.get(g.person) != page:  # otherwise it is a double click
                return self.welcome(name, "taken")
        return self.to_home()


class ByLink:
    """Every path starts with a token, which alone says whose request it is. No header is trusted for that."""

    home = "/forms"

    def __init__(self, folder: StudyFolder, url: PublicUrl, invited: Iterable[Invitation]) -> None:
        self._folder, self._url = folder, url
        # By hash, so that the time of a lookup says nothing about a token.
        self._names = {sha256(one.token.encode()): one.name for one in invited if one.token}
        # A proxy may pass the prefix on, or strip it.
        self.roots: Iterable[str] = {"/<token>", f"{url.prefix}/<token>"}
        self.app = create_app(self._admit)
        # Werkzeug's own redirects would lead to the host that the proxy called.
        self.app.url_map.strict_slashes = self.app.url_map.merge_slashes = False

    def _admit(self) -> Response | None:
        token = _take_from_path("token")
        if (name := self._names.get(sha256(token.encode(errors="replace")))) is None:
            text = "This link is not valid. Check that it is complete, or ask the person who runs the study."
            return plain(text, HTTPStatus.NOT_FOUND)
        if request.origin not in (None, self._url.origin):
            return plain(f"Only the study's pages at {self._url.origin} may call it.", HTTPStatus.FORBIDDEN)
        g.name, g.root = name, f"{self._url.prefix}/{token}/"
        return None

    def person(self) -> str:
        return self._folder.find(g.name) or abort(redirect(g.root, HTTPStatus.SEE_OTHER))

    def home_path(self) -> str:
        return "forms"

    def to_home(self) -> Response:
        return redirect(g.root + self.home_path(), HTTPStatus.SEE_OTHER)

    def welcome(self) -> Response:
        """Return the page that a link opens. It changes nothing and names nobody, since link previews fetch it."""
        if not request.path.endswith("/"):
            return redirect(g.root, HTTPStatus.SEE_OTHER)
        return send(render("invited", "", terms=self._folder.terms, begun=bool(self._folder.find(g.name))))

    def join(self) -> Response:
        with self._folder.changing():
            if not self._folder.find(g.name):
                self._folder.enrol(g.name)
        return self.to_home()
