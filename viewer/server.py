"""A small web server that answers only this machine's own browser."""

import re
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl

from cueforge.schemas.errors import CueforgeError, UsageError

_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_LARGEST_FORM = 10_000_000  # a submission holds all the answers of a form
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Accept-Ranges": "bytes",
}


class Request(NamedTuple):
    path: str
    """The URL's path, without the leading slash."""
    form: dict[str, str] | None = None
    """The form fields of a POST request. None for a GET request."""


@dataclass(frozen=True)
class Response:
    body: bytes
    kind: str = "text/html; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    headers: tuple[tuple[str, str], ...] = ()


App = Callable[[Request], Response | None]
"""A request handler. It returns None if there is no such page."""


def plain(text: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(text.encode(), "text/plain; charset=utf-8", status)


def redirect(path: str) -> Response:
    return Response(b"", status=HTTPStatus.SEE_OTHER, headers=(("Location", f"/{path}"),))


def _part(whole: Response, wanted: str) -> Response:
    """Return the requested byte range of a response, which a media player needs for seeking.

    HTTP allows a server to ignore any other kind of range.
    """
    found, size = re.fullmatch(r"bytes=([0-9]{1,12})-([0-9]{0,12})", wanted), len(whole.body)
    if not found or whole.status != HTTPStatus.OK:
        return whole
    first, last = int(found[1]), min(int(found[2] or size), size - 1)
    if first > last:
        return whole
    span = ("Content-Range", f"bytes {first}-{last}/{size}")
    return Response(whole.body[first : last + 1], whole.kind, HTTPStatus.PARTIAL_CONTENT, (span,))


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, app: App, port: int) -> None:
        self.app = app
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise UsageError(f"Port {port} cannot be used ({error}). Give --port another, or 0 for any.") from error
        self.url = f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 60

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def _respond(self) -> Response:
        """Return the app's response, after checking the request's Host and Origin.

        Another site's page can make a browser call this server, under that site's own host name or by posting a form.
        """
        host, form = self.headers.get("Host", ""), None
        if not _HOST.fullmatch(host) or self.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return plain("Only this server's own pages may call it.", HTTPStatus.FORBIDDEN)
        if self.command == "POST":
            length = self.headers.get("Content-Length", "0")
            if not re.fullmatch("[0-9]{1,9}", length) or int(length) > _LARGEST_FORM:
                return plain("That is too long.", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            form = dict(parse_qsl(self.rfile.read(int(length)).decode(errors="replace"), keep_blank_values=True))
        try:
            found = self.server.app(Request(self.path.partition("?")[0].removeprefix("/"), form))
        except Exception as error:  # the message may quote gold, so it goes only to the terminal
            known = isinstance(error, CueforgeError | OSError)
            print(f"cueforge: {error}" if known else traceback.format_exc(), file=sys.stderr)
            return plain("That failed. The terminal of `cueforge view` says why.", HTTPStatus.INTERNAL_SERVER_ERROR)
        return found or plain("There is no such page.", HTTPStatus.NOT_FOUND)

    def do_GET(self) -> None:
        response = _part(self._respond(), self.headers.get("Range", ""))
        own = {"Content-Type": response.kind, "Content-Length": str(len(response.body))}
        with suppress(ConnectionError):  # the browser has closed the connection
            self.send_response(response.status)
            for name, value in (_HEADERS | own | dict(response.headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.body)

    do_POST = do_GET
