import pytest
from scripted import Rig, made, rounds, texts

pytestmark = pytest.mark.usefixtures("server")
NAME = "generative-agents"
REFLECTING = {"importance": "5", "questions": "1. Why kayak?", "insights": "1. Mara loves water.\n2. Mara is fit."}


@pytest.mark.parametrize(
    ("weight", "first"), [("relevance_weight", 0), ("importance_weight", 1), ("recency_weight", 2)]
)
def test_each_part_is_scaled_to_the_same_range_so_any_can_decide(weight, first):
    rig = Rig(NAME, {"importance": ["4", "5", "4"]}, **{weight: 2.5}).write(["kayak lake", "funeral", "lunch"])
    assert rounds(rig.recall("kayak"))[0] == first


def test_an_unrated_round_lies_in_the_middle():
    rig = Rig(NAME, {"importance": ["4", "hm", "6"]}, recency_weight=0, relevance_weight=0).write(["a", "b", "c"])
    assert rounds(rig.recall("x")) == [2, 1, 0]
    assert rig.events == {"ratings unreadable": 1}


def test_passing_the_threshold_brings_insights_that_are_recalled():
    rig = Rig(NAME, REFLECTING, threshold=15, recent=2, evidence=1, recency_weight=0)
    assert not made(rig.write(["kayak trip", "lunch", "sofa"]).recall("water"))
    best = rig.write(["bills"]).recall("water")[0]
    assert (best.text, best.rounds, best.date) == ("Insight: Mara loves water.", (), rig.entries[3].date)
    assert [word in rig.asked["questions"][0] for word in ("lunch", "sofa", "bills")] == [False, True, True]
    assert [word in rig.asked["insights"][0] for word in ("kayak trip", "bills")] == [True, False]
    assert rig.write(["a", "b", "c"]).events == {"reflections": 1, "insights": 2}
    assert rig.write(["d"]).events == {"reflections": 2, "insights": 2}  # it had drawn them already


def test_a_reflection_refreshes_what_it_retrieved():
    def order(threshold):
        rig = Rig(NAME, {**REFLECTING, "insights": "none"}, threshold=threshold, evidence=1, relevance_weight=2)
        return texts(rig.write(["kayak", "lunch", "sofa"]).recall("it"))

    assert (order(100), order(10)) == (["sofa", "lunch", "kayak"], ["kayak", "sofa", "lunch"])
