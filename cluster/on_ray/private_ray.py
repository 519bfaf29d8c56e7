"""Starting a Ray instance that talks to nothing outside this machine."""

import logging
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from unittest.mock import patch

_OBJECT_STORE = 256 * 2**20  # media are passed by path, so the object store holds little
# A socket's path may have 103 bytes on macOS, and Ray adds up to 70 to the name of its folder.
_LONGEST_FOLDER = 33


def without_dashboard_process() -> AbstractContextManager[object]:
    """Return a context in which a new Ray head starts no dashboard process.

    With `include_dashboard=False`, Ray still starts that process for its usage statistics. Even when these are off, it
    asks the metadata addresses of AWS, Azure and Google Cloud which cloud it is on. Ray has no setting to stop that.
    """
    return patch("ray._private.node.Node.start_api_server")


@contextmanager
def _ray_folder() -> Iterator[str]:
    """Yield Ray's usual temporary folder, or a short link to it if its path leaves no room for socket names."""
    folder = Path(os.environ.get("RAY_TMPDIR") or tempfile.gettempdir(), "ray").absolute()
    if len(os.fsencode(folder)) <= _LONGEST_FOLDER:
        yield str(folder)
        return
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="cueforge-", dir="/tmp") as short:
        (link := Path(short, "ray")).symlink_to(folder)
        yield str(link)


@contextmanager
def private_ray() -> Iterator[None]:
    import ray

    if "RAY_AUTH_TOKEN_PATH" not in os.environ and not (Path.home() / ".ray/auth_token").exists():
        os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))  # or Ray would save one in the home folder
    with _ray_folder() as folder:
        try:
            with without_dashboard_process():
                ray.init(
                    "local",
                    include_dashboard=False,
                    object_store_memory=_OBJECT_STORE,
                    logging_level=logging.ERROR,
                    _node_ip_address="127.0.0.1",
                    _temp_dir=folder,
                )
            yield
        finally:
            ray.shutdown()
