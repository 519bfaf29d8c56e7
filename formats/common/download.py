"""Downloading a large file, in a way that an interruption cannot spoil."""

from pathlib import Path

import httpx

from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.io.proxies import exempt_loopback_from_proxy

_TIMEOUT = 60  # seconds without a byte


def download(url: str, file: Path, most: int) -> None:
    """Save at most `most` bytes from a URL as `file`, which exists only once it is complete.

    An interrupted download goes on from where it stopped, if the server allows that. The caller checks the contents.
    """
    if file.exists():
        return
    partial = file.with_suffix(".partial")
    partial.touch()
    headers = {"Accept-Encoding": "identity"}
    if have := partial.stat().st_size:
        headers["Range"] = f"bytes={have}-"
    exempt_loopback_from_proxy()
    try:
        with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=_TIMEOUT) as reply:
            if reply.is_success:
                _save(reply, partial, most)
            elif not (have and reply.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE):  # nothing is left
                raise CueforgeError(f"{url} answered {reply.status_code}; try again later, or give --mirror.")
    except httpx.HTTPError as error:
        raise CueforgeError(f"{url} could not be fetched ({error}). Repeat the command to continue.") from error
    partial.replace(file)


def _save(reply: httpx.Response, partial: Path, most: int) -> None:
    with partial.open("ab" if reply.status_code == httpx.codes.PARTIAL_CONTENT else "wb") as stream:
        for block in reply.iter_bytes():
            if stream.tell() + len(block) > most:
                stream.truncate(0)
                raise CueforgeError(f"{reply.url} is far larger than it should be; give another --mirror.")
            stream.write(block)
