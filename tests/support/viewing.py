"""Serving the viewer in tests, and taking part in a study."""

import io
import re
import signal
import subprocess
import threading
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from html import unescape

import httpx
from running import COMMAND

from cueforge.cli.main import main
from cueforge.schemas import load_split
from cueforge.schemas.io.store import Store
from cueforge.viewer.opening import app_of, open_site
from cueforge.viewer.server import listen, url_of
from cueforge.viewer.study.folder import StudyFolder
from cueforge.viewer.study.site import Questionnaire

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>{{ 7*7 }}'


def client_of(app):
    """A client that calls the app in this thread, with no socket."""
    return httpx.Client(transport=httpx.WSGITransport(app), base_url="http://127.0.0.1")


@contextmanager
def serving(app):
    """A client of the app on a real server."""
    with listen(app, 0) as server, httpx.Client(base_url=url_of(server), trust_env=False, timeout=60) as client:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield client
        finally:
            server.shutdown()


@contextmanager
def browsing(path, split=None, connect=client_of):
    with open_site(str(path), split and str(split), print) as site, connect(app_of(site)) as client:
        yield client


def in_process(*arguments):
    """Run the command line in this process."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main(list(map(str, arguments)))
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())


def folder_of(split, study, captions=None, **terms):
    return StudyFolder(Store(study), load_split(split), captions=captions and str(captions), **terms)


@contextmanager
def collecting(*arguments, connect=client_of, **terms):
    """A client of a study. The study's scores are complete once the block has ended."""
    with closing(Questionnaire(folder_of(*arguments, **terms))) as questionnaire, connect(questionnaire.app) as client:
        yield client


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
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            process.send_signal(stop)
            process.stdout.read()
    assert process.returncode == (-stop if stop == signal.SIGKILL else 0)


def text_of(html):
    """The words of a part of a page, with single spaces."""
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
