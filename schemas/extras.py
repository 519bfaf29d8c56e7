"""The error for optional packages that are not installed, with a command that installs them."""

import shlex
from collections.abc import Collection, Iterable
from importlib.metadata import requires
from typing import NamedTuple

from cueforge.schemas.errors import UsageError

_ENDPOINTS = (
    "Or use an OpenAI-compatible endpoint for a model, which needs no extra: "
    "--set 'models.ROLE={backend: openai, name: NAME, base_url: URL}'"
)


class Missing(NamedTuple):
    """Packages that one part of a job needs, and that are not installed."""

    needed_by: str
    packages: tuple[str, ...]
    extra: str
    """The extra of Cueforge that has these packages."""
    has_endpoint: bool = False
    """Whether an endpoint can replace the part that needs them."""


def install_command(extras: Collection[str]) -> str:
    """Return a command that installs these extras.

    It names their packages, so it works in any folder, whether Cueforge came from a wheel, a URL or a checkout.
    """
    markers = {f'extra == "{extra}"' for extra in extras}
    declared = (line.partition("; ") for line in requires("cueforge") or ())
    return shlex.join(["pip", "install", *sorted({package for package, _, marker in declared if marker in markers})])


class MissingExtras(UsageError):
    """The error that lists everything that a job needs and that is not installed."""

    def __init__(self, missing: Iterable[Missing]) -> None:
        self.missing = list(dict.fromkeys(missing))
        super().__init__(self.missing)

    def __str__(self) -> str:
        extras = sorted({part.extra for part in self.missing})
        lines = [
            "some optional packages are not installed.",
            *(f"  {part.needed_by} needs {', '.join(part.packages)}" for part in self.missing),
            f"They are in cueforge[{','.join(extras)}]. To install them, run:",
            f"  {install_command(extras)}",
        ]
        if any(part.has_endpoint for part in self.missing):
            lines.append(_ENDPOINTS)
        return "\n".join(lines)
