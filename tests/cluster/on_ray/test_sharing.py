"""Runs on a cluster that other runs use too, or that an autoscaler sizes. The GPUs are only counted."""

import os
import signal
import time
from collections import Counter

import pytest
from chains import expected
from driven import Driven
from fakes import fake_config
from nodes import cluster
from running import cueforge, read, save

from cueforge.cluster.user_code.sources import MAX_BYTES

pytestmark = pytest.mark.ray


@pytest.fixture(scope="module")
def ray():
    with cluster() as started:
        started.add(gpus=1)
        started.add(gpus=1)
        yield started


def test_a_run_takes_the_gpu_that_is_free_and_waits_by_name_for_one_that_is_not(ray, tmp_path):
    with Driven(tmp_path / "first", ray, gpus=1, replicas=1) as first:
        first.crowd(1)
        first.start()
        first.until(first.serving)
        with Driven(tmp_path / "second", ray, gpus=1) as second:
            second.start({"a": 3})
            assert second.errors() == []
            assert set(second.serving().values()).isdisjoint(first.serving().values())
        with Driven(tmp_path / "greedy", ray, {"patience": 4}, gpus=1, replicas=2) as greedy:
            greedy.start({"a": 3})
            (error,) = greedy.errors()
            assert "no room for models.embed (2 x 0 CPUs, 1 GPUs and 0.0 GB) for 4 seconds" in error
            assert not greedy.events("loaded"), "it never held half of what it needs"
        first.crowd(0)
        assert first.errors() == []


def test_a_run_gives_up_an_extra_replica_for_another_run_and_takes_the_room_back(ray, tmp_path):
    with Driven(tmp_path / "first", ray, gpus=1, concurrency=2) as first:
        first.crowd(16)
        first.start()
        first.until(lambda: len(first.serving()) == 2)
        with Driven(tmp_path / "second", ray, gpus=1) as second:
            second.start({"a": 3})
            assert second.errors() == [] and not first.ended
        first.until(lambda: len(first.serving()) == 3)
        first.crowd(0)
        assert first.errors() == []
    assert "stopping an extra replica" in first.said and "lost" not in first.said
    texts = [call["text"] for call in first.events("called")]
    assert len(texts) == len(set(texts)), "the replica answered its requests before it left"


def test_a_run_keeps_its_extra_replica_if_giving_it_up_would_not_help(ray, tmp_path):
    with Driven(tmp_path / "first", ray, gpus=1, concurrency=2) as first:
        first.crowd(16)
        first.start()
        first.until(lambda: len(first.serving()) == 2)
        with Driven(tmp_path / "greedy", ray, {"patience": 8}, gpus=1, replicas=2) as greedy:
            greedy.start({"a": 3})
            assert "no room" in greedy.errors()[0]
        first.crowd(0)
        assert first.errors() == [] and "stopping an extra replica" not in first.said


def test_a_memory_gives_its_extra_gpu_to_a_model_that_has_lost_its_node(tmp_path):
    with cluster() as ray:
        for _ in range(3):  # for the model, for the reserved unit and for one more
            ray.add(gpus=1)
        with Driven(tmp_path, ray, gpus=1) as run:
            run.crowd(1)
            run.start(crowds=2, gpus=1)
            run.until(lambda: sum(call["text"] == "0" for call in run.events("called")) == 2)
            (lost,) = run.serving()
            ray.remove(next(node for node in ray.nodes if ray.actors("Replica", node)))
            run.until(lambda: run.serving().keys() - {lost})
            run.crowd(0)
            assert run.errors() == []
    assert run.said.count("stopping a worker, since a model needs its GPUs") == 1


def test_weights_are_fetched_on_the_nodes_while_their_gpus_are_free(ray, tmp_path):
    with Driven(tmp_path, ray, options={"download": 2}, gpus=1, replicas=2) as run:
        run.start({"a": 1})
        assert run.errors() == []
    fetched, loaded = run.events("fetched"), run.events("loaded")
    assert [one["free"] for one in fetched] == [2, 2]
    assert {one["node"] for one in fetched} >= {one["node"] for one in loaded}


def test_a_download_that_stalls_is_awaited_only_within_patience(ray, tmp_path):
    with Driven(tmp_path, ray, {"patience": 20}, {"download": 3600}, gpus=1) as run:
        run.start({"a": 1})
        assert run.errors() == []
    assert "no longer waits" in run.said and not run.events("fetched")


def test_nodes_fetch_the_drivers_revision_when_a_newer_one_has_appeared(ray, tmp_path):
    with Driven(tmp_path, ray, options={"latest": ["old", "new"]}, gpus=1, replicas=2) as run:
        run.start({"a": 1})
        assert run.errors() == []
    assert len({one["node"] for one in run.events("fetched") if one["revision"] == "old"}) == 2


def test_a_download_that_fails_is_named_and_the_run_goes_on(ray, tmp_path):
    with Driven(tmp_path, ray, options={"download": -1}, gpus=1) as run:
        run.start({"a": 1})
        assert run.errors() == []
    assert "did not fetch models.embed" in run.said and "sleep length must be non-negative" in run.said


def test_a_model_that_never_loads_gets_no_extra_replicas_and_ends_the_run(ray, tmp_path):
    (tmp_path / "broken").touch()
    with Driven(tmp_path, ray, gpus=1, concurrency=1) as run:
        run.crowd(32)
        run.start()
        (error,) = run.errors()
    assert "models.embed cannot be loaded: MemoryError: too large" in error and "replicas:" not in run.said
    assert sorted(Counter(one["node"] for one in run.events("loaded")).values()) == [3, 3]


def test_a_reservation_moves_off_a_new_node_that_fails_its_check(tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "jsonschema_rs.py").write_text("raise ImportError('not on this node')")
    with cluster() as ray, Driven(tmp_path, ray, gpus=1) as run:
        run.start({"a": 1})
        run.until(lambda: "waiting up to" in run.said)
        ray.add(gpus=1, PYTHONPATH=str(site))
        run.until(lambda: "left out: node" in run.said)
        ray.add(gpus=1)
        assert run.errors() == [] and "lost" not in run.said


@pytest.mark.parametrize("how", ["model", "process"])
def test_a_replica_that_hangs_while_another_replies_is_replaced(ray, tmp_path, how):
    with Driven(tmp_path, ray, gpus=1, replicas=2, timeout=3) as run:
        run.start(lengths := dict.fromkeys("abcd", 200))
        run.until(lambda: len(run.serving()) == 2)
        hung = min(run.serving())
        (tmp_path / str(hung)).touch() if how == "model" else os.kill(hung, signal.SIGSTOP)
        assert run.errors() == []
        run.until(lambda: hung not in [process.pid for process in ray.actors("Replica")])
    assert "it has hung" in run.said
    assert all((tmp_path / f"out/{name}.txt").read_bytes() == expected(name, 200) for name in lengths)


def test_a_users_backend_and_memory_reach_nodes_that_lack_them(ray, finished, tmp_path):
    (mine := tmp_path / "mine").mkdir()
    (mine / "words.py").write_text("WORD = 'B'")
    (mine / "model.py").write_text(
        "import words\nfrom cueforge.models.backend import Backend\nfrom cueforge.models.protocols import ChatReply\n"
        "class Model(Backend):\n roles = ('answer',)\n"
        " async def __call__(self, request): return ChatReply(text=words.WORD)\n"
    )
    (mine / "notes.py").write_text(
        "import words\nfrom cueforge.evaluate import Memory\nclass Notes(Memory):\n"
        " async def write(self, session): self.context.count(f'word {words.WORD}')\n"
        " async def recall(self, question): return []\n"
    )
    (stale := tmp_path / "stale").mkdir()  # Ray puts the driver's working folder on every worker's path
    (stale / "words.py").write_text("WORD = 'C'")
    config = fake_config() | {"evaluate": {"memories": ["notes:Notes"], "sample": 4, "sample_users": 1}}
    config["models"]["answer"] = {"backend": "model:Model", "gpus": 1}
    arguments = "--config", save(tmp_path / "config.yaml", config), "--address", ray.address, "--out", tmp_path / "run"
    env = ray.environment | {"PYTHONPATH": f"{mine}:{os.environ['PYTHONPATH']}"}
    done = cueforge("evaluate", finished.out / "split", *arguments, env=env, cwd=stale)
    assert done.returncode == 0, done.stderr
    (row,) = read(tmp_path / "run/result.json")["rows"]
    assert row["letters"].keys() == {"B"} and "word B" in row["events"]


def test_a_backend_that_is_too_large_to_send_is_named(ray, finished, tmp_path):
    (package := tmp_path / "mine/large").mkdir(parents=True)
    (package / "__init__.py").write_text("from fakes import Fake\nclass Model(Fake): pass")
    (package / "table.py").write_text("#" * MAX_BYTES)
    config = fake_config() | {"evaluate": {"memories": ["no-context"], "sample": 4}}
    config["models"]["answer"] = {"backend": "large:Model", "gpus": 1}
    arguments = "--config", save(tmp_path / "config.yaml", config), "--address", ray.address, "--out", tmp_path / "run"
    env = ray.environment | {"PYTHONPATH": f"{package.parent}:{os.environ['PYTHONPATH']}"}
    done = cueforge("evaluate", finished.out / "split", *arguments, env=env)
    assert done.returncode == 1 and "models.answer: each node must have its backend" in done.stderr, done.stderr
    assert "too large to send" in done.stderr and "models.answer cannot be loaded" in done.stderr


def test_a_backend_that_is_edited_during_a_run_is_not_loaded_under_its_old_key(finished, tmp_path):
    (tmp_path / "model.py").write_text(
        "from cueforge.models.backend import Backend\nclass Model(Backend):\n roles = ('answer',)\n"
        " async def __call__(self, request): raise AssertionError\n"
        " @classmethod\n def check_role(cls, spec, role): print('# edited', file=open(__file__, 'a'), flush=True)\n"
    )
    config = fake_config() | {"evaluate": {"memories": ["no-context"], "sample": 4}, "cluster": {"executor": "ray"}}
    config["models"]["answer"] = {"backend": "model:Model"}
    arguments = "--config", save(tmp_path / "config.yaml", config), "--out", tmp_path / "run"
    done = cueforge("evaluate", finished.out / "split", *arguments, cwd=tmp_path)
    assert done.returncode == 1 and "the code of model:Model is not that with which" in done.stderr, done.stderr


def test_a_resource_that_never_comes_ends_the_command_and_doctor_says_so_at_once(ray, tmp_path):
    config = fake_config() | {"cluster": {"patience": 3}}
    config["models"]["draw"] = config["models"]["draw"] | {"gpus": 8}
    arguments = save(tmp_path / "config.yaml", config), "--address", ray.address, "--out", tmp_path / "out"
    done = cueforge("run", *arguments, env=ray.environment)
    assert done.returncode == 1 and "no room for models.draw (1 x 0 CPUs, 8 GPUs" in done.stderr, done.stderr
    done = cueforge("doctor", *arguments, env=ray.environment)
    assert done.returncode == 2 and "models.draw does not fit" in done.stderr, done.stderr


def test_a_run_grows_from_no_gpu_nodes_with_its_queue_and_lets_them_go(tmp_path):
    with cluster(autoscaled={"CPU": 1, "GPU": 1}) as ray:
        assert ray.size() == 0
        with Driven(tmp_path, ray, {"rebalance": 4, "workers": 1}, gpus=1, concurrency=2) as run:
            run.crowd(1)
            run.start()
            run.until(run.serving)
            assert ray.size() == 1
            run.crowd(32)
            run.until(lambda: len(set(run.serving().values())) == 3)
            run.crowd(1)
            run.until(lambda: ray.size() == 1)
            run.crowd(0)
            assert run.errors() == [] and "lost" not in run.said
        deadline = time.monotonic() + 120
        while ray.size():
            assert time.monotonic() < deadline
            time.sleep(0.2)
