import os
import socket
import time

import psutil
import pytest

from cueforge.cluster.outputs import Lease, claim
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store


def test_a_second_run_is_refused_while_the_first_lives(tmp_path):
    store = Store(tmp_path)
    with (
        claim(store, "split"),
        pytest.raises(UsageError, match=f"process {os.getpid()}"),
        claim(store, "split"),
    ):
        pass
    with claim(store, "split"):
        assert len(store.files(".work/leases")) == 1


@pytest.mark.parametrize(
    ("change", "live"),
    [
        ({}, True),
        ({"started": 1}, False),
        ({"pid": 2**22 + 1}, False),
        ({"host": "elsewhere", "pid": 2**22 + 1}, True),
        ({"host": "elsewhere", "expires": 1}, False),
    ],
)
def test_a_lease_ends_with_its_process_on_this_host_and_by_the_clock_on_another(change, live):
    own = {"host": socket.gethostname(), "pid": os.getpid(), "started": psutil.Process().create_time()}
    assert Lease(**{"expires": time.time() + 60} | own | change).is_live() == live


def test_an_output_of_another_kind_or_a_file_is_refused(tmp_path):
    with claim(Store(tmp_path), "run"):
        pass
    with pytest.raises(UsageError, match="something other than a split"), claim(Store(tmp_path), "split"):
        pass
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match="is a file"), claim(Store(tmp_path / "file"), "split"):
        pass
    with pytest.raises(UsageError, match="cannot be written"), claim(Store(tmp_path / "file/under"), "split"):
        pass
