"""The Flask app and the server under the viewer and the questionnaire. The server listens on loopback only."""

import io
import re
import socket
import sys
import traceback
from http import HTTPStatus
from typing import NamedTuple

from flask import Flask, Response, abort, request, send_file
from flask.typing import BeforeRequestCallable
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from cueforge.schemas.errors import CueforgeError, UsageError

_LOOPBACK = "127.0.0.1"
_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_LARGEST_FORM = 10_000_000  # bytes. A submission holds all the answers of a form.
# The report's style sheet and its SVG plots need inline styles. No page has an inline script.
_POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    # A path may hold a participant's token. With `no-referrer`, browsers would also blank a form's Origin header.
    "Referrer-Policy": "strict-origin",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Accept-Ranges": "bytes",
}


class Content(NamedTuple):
    """A page, a script or a medium, which can be served or exported."""

    body: bytes
    mimetype: str = "text/html"


def send(content: Content | None) -> Response:
    """Return the content, or the byte range of it that a media player asks for. None gives status 404."""
    if content is None:
        abort(HTTPStatus.NOT_FOUND)
    return send_file(io.BytesIO(content.body), content.mimetype, conditional=True)


def plain(text: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(text, status, mimetype="text/plain")


def create_app(guard: BeforeRequestCallable | None = None) -> Flask:
    """Return an app that has the security checks and headers, but no routes yet.

    Only this machine's browser may call it, unless `guard` replaces that check. An app that shows gold gives none.
    """
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=_LARGEST_FORM, MAX_FORM_MEMORY_SIZE=_LARGEST_FORM)
    app.before_request(guard or _reject_other_sites)
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _report_error)
    return app


def _reject_other_sites() -> Response | None:
    """Another site's page can make a browser call this server, under that site's host name or by posting a form."""
    host = request.headers.get("Host", "")
    if not _HOST.fullmatch(host) or request.origin not in (None, f"http://{host}"):
        return plain("Only this server's own pages may call it.", HTTPStatus.FORBIDDEN)
    return None


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def print_error(error: Exception, context: str = "") -> None:
    expected = isinstance(error, CueforgeError | OSError)
    print(f"cueforge: {context}{error if expected else ''.join(traceback.format_exception(error))}", file=sys.stderr)


def _report_error(error: Exception) -> Response:
    """Print an error to the terminal. The browser does not get the message, since it may quote gold."""
    if isinstance(error, HTTPException):  # as plain text, which the questionnaire can show
        return plain(error.description or error.name, HTTPStatus(error.code or HTTPStatus.BAD_REQUEST))
    print_error(error)
    return plain("That failed. The terminal of `cueforge view` says why.", HTTPStatus.INTERNAL_SERVER_ERROR)


class _QuietHandler(WSGIRequestHandler):
    timeout = 60

    def log(self, type: str, message: str, *args: object) -> None:
        pass


def listen(app: Flask, port: int) -> BaseWSGIServer:
    """Return a server for the app on loopback. Port 0 takes any free port."""
    try:  # Werkzeug would exit the process if it could not bind the port
        listener = socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise UsageError(f"Port {port} cannot be used ({error}). Give --port another, or 0 for any.") from error
    with listener:
        return make_server(_LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno())


def url_of(server: BaseWSGIServer) -> str:
    return f"http://{server.host}:{server.port}/"
