from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from cueforge.cluster.on_ray.fit import min_replicas
from cueforge.cluster.on_ray.layout import Layout
from cueforge.cluster.serving import pool_key
from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.registry import Ready
from cueforge.schemas.records.manifest import ModelCard

HEAD, NODE = {"head": {"memory": 1e9}}, {"CPU": 8, "GPU": 4, "memory": 1e9}


def model(name, **spec):
    return Ready(ModelSpec(backend="b", name=name, **spec), Prepared(card=ModelCard(backend="b", name=name)))


def laid(nodes, *models, grow=True):
    layout = Layout("head")
    layout.hold(models, grow)
    layout.arrange(HEAD | dict.fromkeys(nodes, NODE))
    return layout


def sizes(layout):
    return Counter(layout.pools[placement.pool].spec.name for placement in layout.placements)


def nodes_of(layout, one):
    return sorted(placement.node for placement in layout.placements if placement.pool == pool_key(one))


def test_pools_fill_the_gpus_that_are_present():
    assert sizes(laid("ab", model("half", gpus=0.5))) == {"half": 16}
    assert sizes(laid("abc", model("parallel", gpus=3))) == {"parallel": 3}
    models = model("write", gpus=1), model("draw", gpus=1), model("spot", gpus=0.1), model("set", gpus=1, replicas=1)
    assert sizes(laid("a", *models)) == {"write": 1, "draw": 1, "spot": 1, "set": 1}
    assert sizes(laid("abc", *models)) == {"write": 5, "draw": 5, "spot": 1, "set": 1}
    assert sizes(laid("abc", *models, grow=False)).total() == 4


def test_cpu_models_have_a_replica_on_each_node_and_endpoints_are_called_from_the_drivers():
    turns, served = model("turns"), model("served", base_url="http://127.0.0.1:1", mirrors=["http://127.0.0.1:2"])
    layout = laid("ab", turns, served, model("cores", cpus=4))
    assert (nodes_of(layout, turns), nodes_of(layout, served)) == (["a", "b"], ["head", "head"])
    assert sizes(layout)["cores"] == 4
    assert nodes_of(laid("", turns), turns) == ["head"]


def test_a_new_node_is_filled_and_a_model_whose_node_is_lost_takes_the_room_of_extra_replicas():
    layout = laid("a", model("write", gpus=1), large := model("large", gpus=2, replicas=1))
    before = set(layout.placements)
    layout.arrange(HEAD | dict.fromkeys("ab", NODE))
    assert before < set(layout.placements) and sizes(layout) == {"write": 6, "large": 1}
    layout.arrange(HEAD | {"b": NODE})
    assert sizes(layout) == {"write": 2, "large": 1} and nodes_of(layout, large) == ["b"]


def test_a_model_with_a_queue_gets_only_what_others_can_spare():
    write, judge = model("write", gpus=1), model("judge", gpus=1)
    layout = laid("ab", write, judge)
    layout.rebalance({pool_key(write): 99}, Counter({pool_key(judge): 0}))
    assert sizes(layout) == {"write": 4, "judge": 4}
    layout.rebalance({pool_key(write): 99}, Counter({pool_key(judge): 3}))
    assert sizes(layout) == {"write": 7, "judge": 1}


@given(
    st.lists(st.tuples(st.sampled_from([0, 0.25, 0.5, 1, 2]), st.sampled_from([None, 1, 2])), min_size=1, max_size=4),
    st.lists(st.sets(st.sampled_from("abcde")), min_size=1, max_size=5),
)
def test_no_node_is_overfilled_however_nodes_come_and_go(specs, times):
    models = [model(str(n), gpus=gpus, replicas=replicas) for n, (gpus, replicas) in enumerate(specs)]
    layout = laid("", *models)
    for nodes in [*times, "abcde"]:
        layout.arrange(HEAD | dict.fromkeys(sorted(nodes), NODE))
        assert all(layout.room(node).free.get("GPU", 0) > -1e-6 for node in layout.nodes)
        assert len({placement[:2] for placement in layout.placements}) == len(layout.placements)
    assert all(layout.count(pool_key(one)) >= min_replicas(one) for one in models)


def test_a_replica_that_is_given_up_leaves_its_neighbours_and_is_not_placed_there_again():
    layout = laid("a", write := model("write", gpus=1))
    *kept, bad = layout.placements
    layout.abandon(bad)
    assert layout.placements == kept
    layout.arrange(HEAD | dict.fromkeys("ab", NODE))
    assert nodes_of(layout, write) == [*"aaabbbb"]
