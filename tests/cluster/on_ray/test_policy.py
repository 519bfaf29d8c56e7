import math

from hypothesis import given
from hypothesis import strategies as st

from cueforge.cluster.on_ray.replicas.policy import HangLimit, Sizing
from cueforge.configs.loading import load_config
from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.registry import Ready, backend_class, prepare
from cueforge.schemas.records.manifest import ModelCard


def after(demands, capacity=10, window=60):
    sizing = Sizing(capacity, window)
    for second, demand in enumerate(demands):
        sizing.record(second, demand)
    return sizing


def test_a_queue_asks_for_replicas_at_once_and_they_are_spare_only_after_a_quiet_window():
    assert (after([35]).wanted, after([35]).most_needed) == (4, math.inf)
    assert (after([35, *[0] * 60]).wanted, after([35, *[0] * 60]).most_needed) == (0, 7)
    assert after([35, *[0] * 61]).most_needed == 0


@given(st.lists(st.integers(0, 500), min_size=1, max_size=40), st.integers(1, 64), st.integers(1, 20))
def test_no_replica_is_both_wanted_and_spare(demands, capacity, window):
    sizing = after(demands, capacity, window)
    assert sizing.wanted <= sizing.most_needed and sizing.wanted <= math.ceil(max(demands) / capacity)


def test_three_sounds_at_once_are_a_queue_since_a_replica_makes_one_at_a_time():
    spec = load_config("gpu").models.sound
    sound = Ready(spec, Prepared(card=ModelCard(backend="b", name="b")), batch_size=backend_class(spec).batch_size)
    assert after([3], sound.capacity).wanted == 3


def test_a_replicas_capacity_is_its_batch_or_its_concurrency_whichever_is_less():
    def capacity(backend, concurrency):
        spec = ModelSpec(backend=backend, concurrency=concurrency).model_dump()
        return prepare(load_config({"models": {"embed": spec}}).models, ["embed"])["embed"].capacity

    assert [capacity("fakes:Batches", 100), capacity("fakes:Batches", 3), capacity("fakes:Fake", 100)] == [8, 3, 100]


def test_a_slow_model_has_not_hung():
    limit = HangLimit(300)
    assert limit.is_over(301, others_replied=True) and not limit.is_over(299, others_replied=True)
    assert limit.is_over(1801, others_replied=False) and not limit.is_over(1799, others_replied=False)
    limit.record_reply(200)
    limit.record_reply(1)
    assert limit.is_over(2001, others_replied=True) and not limit.is_over(1999, others_replied=True)
    limit.double()
    assert not limit.is_over(3999, others_replied=True)
