import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from scripted import Rig, made, rounds

pytestmark = pytest.mark.usefixtures("server")
QUIET = {"pressure": "none", "summary": "Gist.", "search": "done"}


def rig_of(replies=None, **settings):
    return Rig("memgpt", {**QUIET, **(replies or {})}, **{"window": 100, **settings})


def tens(*words):
    """Rounds of ten tokens."""
    return [f"{word} " * 10 for word in words]


def filler(count):
    return tens(*["sofa"] * count)


def size(entries):
    return sum(len(entry.text.split()) for entry in entries)


def test_pressure_warns_once_and_a_full_window_is_flushed_into_a_recursive_summary():
    rig = rig_of({"pressure": "remember: Mara rows", "summary": ["First gist.", "Second gist."]})
    assert not rig.write(tens("kayak") + filler(6)).events
    assert made(rig.write(filler(2)).recall("x")) == ["Noted: Mara rows"]
    assert rig.events == {"memory-pressure warnings": 1, "working-context edits": 1}
    found = rig.write(filler(1)).recall("x")
    assert (rounds(found), made(found)[0]) == ([5, 6, 7, 8, 9], "Summary of earlier chats: First gist.")
    assert "kayak" in rig.asked["summary"][0]
    assert made(rig.write(filler(5)).recall("x")) == ["Summary of earlier chats: Second gist.", "Noted: Mara rows"]
    assert "First gist." in rig.asked["summary"][1]
    assert (rig.events["memory-pressure warnings"], rig.events["rounds evicted"]) == (2, 10)


@pytest.mark.parametrize("call", ["replace: Oslo => Rome", 'replace("Oslo", "Rome")', '`replace: "Oslo" -> "Rome"`'])
def test_a_refused_call_goes_back_to_the_model(call):
    first = f"remember: Lives in Oslo\nreplace: Bern => Rome\nremember: {'long ' * 20}"
    rig = rig_of({"pressure": [first, call]}).write(filler(8))
    assert made(rig.recall("x")) == ["Noted: Lives in Rome"]
    assert "Bern => Rome -> write OLD" in rig.asked["pressure"][1]
    assert "your notes are full" in rig.asked["pressure"][1]
    assert rig.events["working-context edits refused"] == 2


def test_searches_page_evicted_rounds_and_archived_facts_in():
    def recall(*calls):
        rig = rig_of({"pressure": "archive: Kayak is red", "search": [*calls, "done"]}, page=1, searches=4)
        return rig.write(tens("kayak", "piano", "kayak") + filler(8)).recall("What colour?")

    assert rounds(recall()) == [5, 6, 7, 8, 9, 10]
    assert "Noted: Kayak is red" not in made(recall())
    found = recall("search: kayak", "search: kayak", "lookup: kayak")
    assert (rounds(found)[-2:], found[-1].text) == ([0, 2], "Noted: Kayak is red")


def test_paging_is_bounded_and_pushes_out_the_oldest_of_the_queue():
    rig = rig_of({"search": "search: kayak"}, page=2, searches=2).write(tens(*["kayak"] * 5) + filler(6))
    assert rounds(rig.recall("x")) == [6, 7, 8, 9, 10, 0, 1, 2, 3]
    assert rig.events["searches"] == 2


def test_results_and_summaries_that_do_not_fit_are_counted():
    rig = rig_of({"search": "search: sofa", "summary": "word " * 50}, page=11).write(filler(11))
    assert size(rig.recall("x")) == 100
    assert (rig.events["search results beyond the window"], rig.events["summaries cut to fit"]) == (2, 1)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(st.lists(st.integers(1, 70), max_size=12), st.integers(1, 120))
def test_recall_fits_the_window_and_the_budget(lengths, budget):
    rig = Rig("memgpt", window=80, budget=budget).write(["kayak " * length for length in lengths])
    assert size(rig.recall("x")) <= min(80, budget)


def test_shares_that_leave_no_queue_are_refused():
    with pytest.raises(ValidationError, match="leave room for the queue"):
        rig_of(working=0.5, summary=0.3)
