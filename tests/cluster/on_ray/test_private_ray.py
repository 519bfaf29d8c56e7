"""Ray, as the product and the tests start it, sends nothing to other hosts and leaves the home folder alone."""

import os
import sys

import pytest
from fakes import fake_config
from offline import offline
from running import COMMAND, save

from cueforge.schemas.io.proxies import exempt_loopback_from_proxy

pytestmark = pytest.mark.ray


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "home").mkdir()
    return folder


def test_the_mock_proxy_sees_a_request_for_another_host():
    status, _, requests = offline([sys.executable, "-c", "import urllib.request as r; r.urlopen('http://a.invalid/')"])
    assert (status, requests) == (1, ["GET http://a.invalid/ HTTP/1.1"])


def test_a_job_with_a_vector_index_runs_behind_a_proxy_with_a_long_tmpdir_and_asks_nobody(home, tmp_path):
    (temporary := tmp_path / ("t" * 70)).mkdir()
    config = save(tmp_path / "config.yaml", fake_config() | {"evaluate": {"memories": ["naive-rag"]}})
    command = [*COMMAND, "run", config, "--users", "1", "--out", tmp_path / "out"]
    status, output, requests = offline(command, HOME=home, TMPDIR=temporary)
    assert (status, requests) == (0, []), output
    written = [path.relative_to(home).parts for path in home.rglob("*")]
    assert {parts[:2] for parts in written} <= {
        (".cache",),
        (".cache", "matplotlib"),
        (".config",),
        (".config", "matplotlib"),
    }, "only matplotlib's font cache"
    assert list(temporary.glob("ray/session_2*/logs"))


def test_the_clusters_that_tests_start_ask_nobody(home):
    script = "import nodes\nwith nodes.cluster() as cluster:\n    cluster.add()"
    status, output, requests = offline([sys.executable, "-c", script], HOME=home)
    assert (status, requests) == (0, []), output


@pytest.mark.parametrize(
    ("environment", "exempt"),
    [
        ({}, None),
        ({"HTTP_PROXY": "http://proxy:1"}, "localhost,127.0.0.1,::1"),
        ({"all_proxy": "http://proxy:1", "NO_PROXY": ".lab, localhost"}, ".lab,localhost,127.0.0.1,::1"),
        ({"http_proxy": "http://proxy:1", "no_proxy": "*"}, "*"),
    ],
)
def test_loopback_joins_the_hosts_that_are_already_exempt(monkeypatch, environment, exempt):
    monkeypatch.setattr(os, "environ", dict(environment))
    exempt_loopback_from_proxy()
    assert os.environ.get("no_proxy") == exempt
