"""Templates, and the style sheets and scripts that every page may load."""

from dataclasses import dataclass
from importlib.resources import files

from cueforge.evaluate.report.page import environment
from cueforge.schemas.records.gold import MediumTruth
from cueforge.schemas.records.history import Modality
from cueforge.viewer.server import Content

SCRIPT = "text/javascript"
_STYLE = "text/css"
STATIC = {
    "static/report.css": ("cueforge.evaluate.report", _STYLE),
    "static/viewer.css": ("cueforge.viewer", _STYLE),
    "static/panes.js": ("cueforge.viewer", SCRIPT),
    "static/matching.js": ("cueforge.viewer", SCRIPT),
    "static/search.js": ("cueforge.viewer", SCRIPT),
    "static/browse.js": ("cueforge.viewer", SCRIPT),
    "static/study.css": ("cueforge.viewer", _STYLE),
    "static/study.js": ("cueforge.viewer", SCRIPT),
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


def static(path: str) -> Content | None:
    if path not in STATIC:
        return None
    package, mimetype = STATIC[path]
    return Content((files(package) / path.removeprefix("static/")).read_bytes(), mimetype)


def render(template: str, path: str, **values: object) -> Content:
    """Render a template as the page at `path`. Links are relative, so that an export opens from any folder."""
    page = environment("cueforge.viewer").get_template(f"templates/{template}.html")
    return Content(page.render(here=path, root="../" * path.count("/"), **values).encode(errors="replace"))
