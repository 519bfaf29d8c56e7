"""The personal links of a study that is served behind a reverse proxy."""

import csv
import io
import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from cueforge.schemas.base import FORMAT_VERSION
from cueforge.schemas.documents import dump, suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.study import Invitation, Invitations
from cueforge.schemas.split import read_versioned
from cueforge.viewer.study.enrolment import LONGEST_NAME, name_key
from cueforge.viewer.study.folder import StudyFolder

_FOLDER = "invitations"
INVITATIONS, LINKS = f"{_FOLDER}/invitations.json", f"{_FOLDER}/links.csv"
_MOST_NUMBERED = 10_000
_TOKEN_BYTES = 16
_URL = re.compile(r"(?i)(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([1-9][0-9]{0,4}))?((?:/[\w~-][\w.~-]*)*)/?", re.A)
_DEFAULT_PORTS = {"http": "80", "https": "443"}


class PublicUrl(NamedTuple):
    """Where participants reach the proxy."""

    origin: str
    """As a browser writes it in the Origin header."""
    prefix: str
    """Empty, or a path with no slash at its end."""


def parse_public_url(text: str) -> PublicUrl:
    if not (match := _URL.fullmatch(text.strip())):
        raise UsageError(
            f"--public-url {text} is not of the form https://HOST or https://HOST/PREFIX. "
            "Write it in ASCII, with no query, password or space."
        )
    scheme, host, port = match[1].lower(), match[2].lower(), match[3]
    if scheme == "http" and host not in ("127.0.0.1", "localhost", "[::1]"):
        raise UsageError("--public-url must start with https://, or anyone on the way could read the links.")
    return PublicUrl(f"{scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[scheme]) else f":{port}"), match[4])


def _names(flag: str, lists: Sequence[str]) -> dict[str, str]:
    """Return the names in comma-separated lists, by their keys."""
    names: dict[str, str] = {}
    for name in filter(None, (" ".join(part.split()) for text in lists for part in re.split(r"[,\n]", text))):
        # A spreadsheet would run a name such as =A1 in links.csv.
        if not name_key(name)[:1].isalnum() or len(name) > LONGEST_NAME:
            raise UsageError(
                f"{flag}: {name!r} must start with a letter or a digit, and have at most {LONGEST_NAME} characters."
            )
        if name_key(name) in names:
            raise UsageError(f"{flag} names {name!r} twice. Give each person a name of their own.")
        names[name_key(name)] = name
    if lists and not names:
        raise UsageError(f"{flag} names nobody. Give names, with commas between them.")
    return names


class GuestList:
    """A study's invitations. Repeating a change leaves them as they are, so a command can be repeated."""

    def __init__(self, folder: StudyFolder) -> None:
        self._folder, store = folder, folder.store
        stored = read_versioned(store, INVITATIONS, "invitations").invited if store.exists(INVITATIONS) else ()
        self._invited: dict[str, Invitation] = {name_key(one.name): one for one in stored}

    def __iter__(self) -> Iterator[Invitation]:
        return iter(self._invited.values())

    def __len__(self) -> int:
        return len(self._invited)

    def _invite(self, given: Sequence[str], warn: Callable[[str], object]) -> None:
        """Invite the people named who have no invitation. A number invites as many as the study lacks to have it."""
        numbers = [text for text in given if text.strip().removeprefix("-").isdecimal()]
        if not all(1 <= int(number) <= _MOST_NUMBERED for number in numbers):
            raise UsageError(f"--invite takes a number from 1 to {_MOST_NUMBERED}, or names with commas between them.")
        for key, name in _names("--invite", [text for text in given if text not in numbers]).items():
            if key not in self._invited:
                self._issue(name)
                if self._folder.find(name):
                    warn(f"{name} has already begun under that name. The new link opens those forms.")
            elif not self._invited[key].token:
                warn(f"The link of {name} stays revoked. --renew gives them a new one.")
        names = (f"guest-{number}" for number in count(1))
        free = (name for name in names if name_key(name) not in self._invited and not self._folder.find(name))
        for name in islice(free, max([0, *(int(number) - len(self) for number in numbers)])):
            self._issue(name)

    def _revoke(self, names: Sequence[str]) -> None:
        for one in self._named("--revoke", names):
            self._invited[name_key(one.name)] = Invitation(name=one.name, token=None)

    def _renew(self, names: Sequence[str]) -> None:
        """Give new links to people whose links are revoked."""
        for one in self._named("--renew", names):
            if one.token is None:
                self._issue(one.name)

    def change(
        self, invite: Sequence[str], revoke: Sequence[str], renew: Sequence[str], warn: Callable[[str], object]
    ) -> None:
        """Apply one command's flags."""
        if _names("--revoke", revoke).keys() & _names("--renew", renew).keys():
            raise UsageError("--revoke and --renew name the same person. Revoke in one command, and renew in the next.")
        self._invite(invite, warn)
        self._revoke(revoke)
        self._renew(renew)
        if not self:
            raise UsageError("Nobody is invited yet. Add --invite N, or --invite with names.")

    def _issue(self, name: str) -> None:
        self._invited[name_key(name)] = Invitation(name=name, token=secrets.token_hex(_TOKEN_BYTES))

    def _named(self, flag: str, lists: Sequence[str]) -> Iterator[Invitation]:
        for key, name in _names(flag, lists).items():
            if key not in self._invited:
                hint = suggest(name, (one.name for one in self)) if self else "this study has no links yet"
                raise UsageError(f"{flag}: {name!r} has no link; {hint}")
            yield self._invited[key]

    def save(self, url: PublicUrl) -> None:
        """Write the invitations, and the list of links to send out. On a disk, only their owner can read them."""
        store, table = self._folder.store, io.StringIO()
        if store.local:
            private = Path(store.locate(_FOLDER))
            private.mkdir(exist_ok=True)
            private.chmod(0o700)
        record = Invitations(kind="invitations", format_version=FORMAT_VERSION, invited=tuple(self))
        store.write(INVITATIONS, dump("invitations", record, INVITATIONS))
        rows = ((one.name, f"{url.origin}{url.prefix}/{one.token}/" if one.token else "revoked") for one in self)
        csv.writer(table, lineterminator="\n").writerows([("name", "link"), *rows])
        store.write(LINKS, table.getvalue().encode())
