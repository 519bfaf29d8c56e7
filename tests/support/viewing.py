"""Serving the viewer in tests, and taking part in a study."""

import re
import signal
import subprocess
import threading
from contextlib import contextmanager

import httpx
from running import COMMAND

from cueforge.schemas import load_split
from cueforge.schemas.io.store import Store
from cueforge.viewer.opening import open_site
from cueforge.viewer.server import Server
from cueforge.viewer.study.folder import Folder
from cueforge.viewer.study.site import Collector

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>{{ 7*7 }}'


@contextmanager
def client_of(app):
    with Server(app, 0) as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield client
        finally:
            server.shutdown()


@contextmanager
def browsing(path, split=None):
    with open_site(str(path), split and str(split), print) as site, client_of(site) as client:
        yield client


def folder_of(split, study, captions=None, **terms):
    return Folder(Store(study), load_split(split), captions=captions and str(captions), **terms)


def collecting(*arguments, **terms):
    return client_of(Collector(folder_of(*arguments, **terms)))


def join(client, name):
    return client.post("/", data={"name": name, "begin": ""}).headers["Location"]


def fill(client, form, text="A", submit=True):
    """The same answer to every question."""
    numbers = re.findall(r'data-question="(\d+)"', client.get(form).text)
    for number in numbers:
        assert client.post(f"{form}/answer", data={"question": number, "text": text, "seconds": 2}).text == "Saved"
    if submit:
        assert client.post(f"{form}/submit", data={f"q{number}": text for number in numbers}).status_code == 303


@contextmanager
def command(*arguments, port=0, stop=signal.SIGINT):
    """`cueforge view` in a process of its own. Gives its URL."""
    line = [*COMMAND, "view", *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(stop)
            process.stdout.read()
    assert process.returncode == (-stop if stop == signal.SIGKILL else 0)
