"""Templates, and the style sheets and scripts that every page may load."""

from dataclasses import dataclass
from importlib.resources import files

from cueforge.evaluate.report.page import environment
from cueforge.schemas.records.gold import MediumTruth
from cueforge.schemas.records.history import Modality
from cueforge.viewer.server import Response

SCRIPT = "text/javascript; charset=utf-8"
_STYLE = "text/css; charset=utf-8"
STATIC = {
    "static/report.css": ("cueforge.evaluate.report", _STYLE),
    "static/viewer.css": ("cueforge.viewer", _STYLE),
    "static/browse.js": ("cueforge.viewer", SCRIPT),
    "static/answer.js": ("cueforge.viewer", SCRIPT),
}


@dataclass(frozen=True)
class Figure:
    """A photo or a clip on a page."""

    kind: Modality
    source: str | None
    """The path of the file. None if the medium is shown only as text."""
    words: tuple[tuple[str, str], ...] = ()
    """The texts under the figure, as pairs of label and text."""
    truth: MediumTruth | None = None


def static(path: str) -> Response | None:
    if path not in STATIC:
        return None
    package, kind = STATIC[path]
    return Response((files(package) / path.removeprefix("static/")).read_bytes(), kind)


def render(template: str, path: str, **values: object) -> Response:
    """Render a template as the page at `path`. Links are relative, so that an export opens from any folder."""
    page = environment("cueforge.viewer").get_template(f"templates/{template}.html")
    return Response(page.render(root="../" * path.count("/"), **values).encode(errors="replace"))
