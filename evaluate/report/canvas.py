"""A matplotlib figure that is saved as SVG to go inside an HTML page."""

import io
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style
from markupsafe import Markup, escape
from matplotlib.artist import Artist
from matplotlib.figure import Figure

WIDTH = 280
"""The width of a figure. All lengths are in points, and the page scales the figure to its column."""

_GREY = "#566070"
_STYLE = {
    "svg.fonttype": "none",  # text stays text, in the browser's font
    "text.parse_math": False,  # a name may contain $
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "text.color": _GREY,
    "axes.labelcolor": _GREY,
    "xtick.color": _GREY,
    "ytick.color": _GREY,
    "xtick.bottom": False,
    "ytick.left": False,
    "ytick.major.pad": 9,  # room for points on the left edge
    "axes.autolimit_mode": "round_numbers",
    "axes.xmargin": 0,
    "axes.axisbelow": True,
    "axes.linewidth": 0,
    "grid.color": "#e1e5ea",
    "lines.linewidth": 1.2,
    "lines.markersize": 5.5,
}
_LOCK = threading.Lock()  # matplotlib's settings are global, and the viewer draws in several threads


@contextmanager
def report_style() -> Iterator[None]:
    """Use the report's style in place of the user's matplotlib settings, and restore those afterwards."""
    with _LOCK, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the text, so it does not matter that matplotlib's font lacks Chinese.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


class Canvas:
    """A figure with one pair of axes. Create and save it inside `report_style`."""

    def __init__(self, height: float, left: float, bottom: float) -> None:
        """`height` is that of the axes. `left` and `bottom` are the margins for their labels."""
        top, right = 8, 14
        self._height = top + height + bottom
        self._figure = Figure(figsize=(WIDTH / 72, self._height / 72), dpi=72)
        self.axes = self._figure.add_axes(
            (left / WIDTH, bottom / self._height, (WIDTH - left - right) / WIDTH, height / self._height)
        )
        self._tooltips: dict[str, str] = {}

    def add_tooltip(self, artist: Artist, text: str) -> None:
        """Show the text while the pointer is over the artist."""
        group_id = f"tooltip-{len(self._tooltips)}"
        artist.set_gid(group_id)
        self._tooltips[group_id] = text

    def svg(self, description: str, salt: str) -> Markup:
        """Return the figure as an <svg> element. Its ids depend on `salt`, so give each figure its own."""

        def open_group(match: re.Match[str]) -> str:
            tooltip = self._tooltips.get(match[1])
            return f"<g><title>{escape(tooltip)}</title>" if tooltip else "<g>"

        file = io.StringIO()
        with matplotlib.rc_context({"svg.hashsalt": salt}):
            self._figure.savefig(file, format="svg")
        text = file.getvalue()
        # Before the first group are the file's header, its date, and a style rule that would affect the whole page.
        body = text[text.index("<g ") :]
        # matplotlib gives every figure's groups the same ids, so they are removed.
        body = re.sub(r'<g id="[^"]*"/>', "", body)
        body = re.sub(r'<g id="([^"]*)">', open_group, body)
        opening = Markup('<svg viewBox="0 0 {} {}" role="img" aria-label="{}">')
        return opening.format(WIDTH, self._height, description) + Markup(re.sub(r"\s*\n\s*", " ", body))
