"""A run that cannot succeed stops early, and one with a bad user does not."""

import signal
import threading
import time

import pytest
from endpoint import completion, endpoint
from fakes import calls, embed_texts, fake_config, kill_own_process, kill_own_process_three_times

from cueforge.cluster.executor import Backlog
from cueforge.cluster.health import ErrorCounts, Health
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Outcome, Replies, Unit
from cueforge.configs.loading import load_config
from cueforge.configs.model import Cluster
from cueforge.evaluate import evaluate
from cueforge.factory import generate
from cueforge.models.protocols import FatalModelError, ModelError, Rejected, Unavailable
from cueforge.models.registry import prepare
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.io.store import Store


@pytest.fixture
def impatient(monkeypatch):
    """Abort after 10 errors instead of 100, and look for them more often, so that a small job is enough."""
    monkeypatch.setattr("cueforge.cluster.health._BAD_LIMIT", 10)
    monkeypatch.setattr("cueforge.cluster.local.executor.TICK_SECONDS", 0.01)


def baseline_at(url, repeats=1, sample=None, **spec):
    """The config of an evaluation whose answerer is this endpoint."""
    config = fake_config() | {"evaluate": {"memories": ["no-context"], "repeats": repeats, "sample": sample}}
    config["models"]["answer"] = {"backend": "openai", "name": "m", "base_url": url, "concurrency": 1} | spec
    return config


def unit(user, kind="full", work=embed_texts, job=("a",)):
    return Unit(f"{kind}-{user}", work, job, ("embed",), user, "1", {kind: 1})


def abort_reason(what, faulty, good=0, others=(), done=None, kind=Unavailable, each=40):
    """`done` are the numbers of good and bad replies to a unit that an earlier command finished."""
    units, finished = [*map(unit, "abcd"), *others], {}
    if done:
        units.append(earlier := unit("e"))
        replies = {"embed": Replies(good=done[0], bad=done[1], cause="the earlier cause")}
        finished[earlier.name] = Outcome(fingerprint="1", replies=replies)
    health, counts = Health(units, finished), ErrorCounts()
    for user in faulty * each:
        counts.add(ErrorCounts.of(unit(user), kind("the cause") if what == "calls" else "the cause"))
    health.read({("embed", what): ErrorCounts(good=good)})
    health.read({("embed", what): counts})
    return health.abort_reason()


def test_errors_abort_a_run_only_if_they_reach_several_users_and_every_kind_of_work():
    assert abort_reason("calls", "abc", good=500) == "every call to models.embed fails: the cause"
    assert abort_reason("calls", "a", kind=FatalModelError, each=3)
    assert abort_reason("calls", "abcd", kind=ModelError)
    assert not abort_reason("calls", "abc", kind=ModelError), "three histories may be too long"
    assert "120 of 121 replies" in abort_reason("replies", "abc", good=1)
    assert not abort_reason("calls", "abcd", kind=Rejected), "each is reworded or counted as a drop"
    assert not abort_reason("calls", "a", each=500)
    assert not abort_reason("calls", "abc", each=30)
    assert not abort_reason("calls", "abc", others=[unit("a", "bm25")])
    assert not abort_reason("replies", "abc", good=10)


def test_the_replies_to_finished_units_count_as_in_an_unbroken_run():
    assert not abort_reason("replies", "abc", done=(10, 0))
    assert not abort_reason("replies", "ab")
    assert "120 of 121 replies" in abort_reason("replies", "ab", done=(1, 40))


@pytest.mark.parametrize(
    ("response", "says", "most"),
    [
        ((401, "no"), "Put a valid key in OPENAI_API_KEY", 0.45),
        ((404, "no such model"), "Correct the model's name", 0.45),
        ((400, "not a model"), "HTTP 400", 0.9),
        (completion("Let me think", "length"), "raise evaluate.answer_tokens", 0.9),
    ],
)
@pytest.mark.slow
def test_a_failing_evaluation_stops_with_its_cause(impatient, finished, tmp_path, capsys, response, says, most):
    with endpoint(lambda body: time.sleep(0.005) or response) as server:
        (row,) = evaluate(finished.out / "split", tmp_path, baseline_at(server.url, repeats=4, sample=24)).rows
    (line,) = [line for line in capsys.readouterr().err.splitlines() if "] stopped early" in line]
    assert says in line and row.incomplete and row.accuracy is None
    assert sum(seen.body["max_tokens"] == 64 for seen in server.seen) < row.replies * most, "first tries only"


def test_a_repeat_of_a_run_that_stopped_for_unusable_replies_stops_too(executor, impatient, finished, tmp_path, capsys):
    with endpoint(lambda body: time.sleep(0.005) or completion("Hmm.")) as server:
        config = baseline_at(server.url, sample=48) | {"cluster": {"units_per_worker": 1}}
        for _ in range(3):
            (row,) = evaluate(finished.out / "split", tmp_path, config).rows
            assert row.incomplete and row.accuracy is None
            assert "replies of models.answer are unusable" in capsys.readouterr().err


@pytest.mark.parametrize("units_done", [1, 2])
def test_an_interruption_does_not_turn_unusable_replies_into_a_score(finished, tmp_path, monkeypatch, units_done):
    config = fake_config(say="Hmm.") | {"evaluate": {"memories": ["no-context"]}, "cluster": {"units_per_worker": 1}}
    split, finish, done = finished.out / "split", Backlog.finish, []

    def finish_or_interrupt(backlog, one, outcome):
        if "answer" in one.roles:
            done.append(one)
        if len(done) == units_done:
            signal.raise_signal(signal.SIGINT)
        return finish(backlog, one, outcome)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Backlog, "finish", finish_or_interrupt)
        evaluate(split, tmp_path, config)
    monkeypatch.setattr("cueforge.cluster.health._BAD_LIMIT", 30)  # each of the two users has 17 questions
    (row,) = evaluate(split, tmp_path, config).rows
    assert row.incomplete and row.accuracy is None


def test_each_mirror_gets_only_its_own_key(executor, finished, tmp_path, monkeypatch):
    both_asked = threading.Event()

    def respond(body):
        """Neither answers before both are asked, or the client that starts first could do the whole run."""
        if named.seen and other.seen:
            both_asked.set()
        both_asked.wait(60)
        return completion("A")

    with endpoint(respond) as named, endpoint(respond) as other:
        monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
        monkeypatch.setenv("OPENAI_BASE_URL", named.url)
        evaluate(finished.out / "split", tmp_path, baseline_at(named.url, sample=24, mirrors=[other.url]))
    assert ({seen.key for seen in named.seen}, {seen.key for seen in other.seen}) == ({"Bearer sk-secret"}, {None})


@pytest.mark.slow
def test_an_endpoint_that_hangs_stops_the_run(executor, finished, tmp_path, capsys):
    ended = threading.Event()
    with endpoint(lambda body: (len(server.seen) > 5 and ended.wait(), completion("A"))[1]) as server:
        config = baseline_at(server.url, concurrency=4, timeout=1)
        try:
            (row,) = evaluate(finished.out / "split", tmp_path, config).rows
        finally:
            ended.set()
    assert row.incomplete and "no reply to any request" in capsys.readouterr().err
    assert len(server.seen) < 25


@pytest.mark.slow
def test_a_writer_that_writes_nothing_usable_stops_the_factory(executor, tmp_path):
    config = fake_config() | {"generate": {"users": 6}}
    options = {"say": "...", "delay": 0.3, "log": str(tmp_path / "log")}
    config["models"]["write"] = {"backend": "fakes:Fake", "options": options}
    with pytest.raises(CueforgeError, match=r"stopped early, since \d+ of \d+ replies of models.write are unusable"):
        generate(config, tmp_path / "out")
    assert len(calls(tmp_path / "log")) < 6 * 8 * 4 * 8, "the attempts at their events alone"


def run(units, folder, backend="fakes:Fake"):
    ready = prepare(load_config({"models": {"embed": {"backend": backend}}}).models, ["embed"])
    with Runtime(Cluster(), None, [ready]) as runtime:
        return {name: outcome.error for name, outcome in runtime.run(units, ready, Store(folder)).items()}


def test_a_user_who_kills_every_worker_takes_no_other_along(ray_connection, tmp_path):
    errors = run([unit("a"), unit("bad", work=kill_own_process), unit("c")], tmp_path)
    assert "lost 4 times" in errors.pop("full-bad")
    assert errors == {"full-a": None, "full-c": None}


def test_one_loss_of_its_own_worker_does_not_fail_a_unit_that_has_lost_two_shared_ones(ray_connection, tmp_path):
    unlucky = unit("a", work=kill_own_process_three_times, job=tmp_path / "tries")
    assert run([unlucky], tmp_path / "out") == {"full-a": None}
