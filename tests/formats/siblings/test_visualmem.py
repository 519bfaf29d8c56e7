import pytest
from published import keyed, png, read_sibling

from cueforge.formats import importing
from cueforge.schemas.base import sha256

ASKED = "/0/events/2/questions/0"


def test_a_persona_becomes_records(tmp_path):
    [user], warnings = read_sibling(tmp_path, "visualmem")
    assert (warnings, user.id, user.name, [one.id for one in user.sessions]) == ({}, "p4", "Ada", ["S1", "S2", "S3"])
    (worded, first), (pictured, second) = keyed(user, "What"), keyed(user, "Which")
    assert [
        (key.task, key.answer, key.evidence, key.evidence_sessions, key.explicitness) for key in (first, second)
    ] == [
        ("implicit_fact_secret", "B", (), ("S1",), None),
        ("target_secret", "A", (), ("S3",), None),
    ]
    assert ([one.text for one in worded.options], first.extra["id"]) == (["Chess", "Kites"], 1)
    assert (first.extra["question_hint"], user.gold.media) == ({"hidden_fact": "SECRET"}, ())
    hashes = {medium.id: medium.sha256 for medium in user.media}
    shown = [*(option.image for option in pictured.options), *pictured.media]
    assert [hashes[name] for name in shown] == [sha256(png(shade)) for shade in (3, 4, 5)]


def test_choices_are_in_order_of_letter_and_may_be_typed_loosely(tmp_path):
    changes = {f"{ASKED}/choices": {"b": 7, "a": "six"}, f"{ASKED}/ground_truth": "b."}
    [user], _ = read_sibling(tmp_path, "visualmem", changes)
    question, key = keyed(user, "Which")
    assert ([(one.letter, one.text) for one in question.options], key.answer) == ([("A", "six"), ("B", "7")], "B")


def test_a_questions_image_under_both_names_is_one_image(tmp_path):
    [user], _ = read_sibling(
        tmp_path, "visualmem", {f"{ASKED}/query_image_path": "visualmem_data/images/SECRET_asked.png"}
    )
    assert len(keyed(user, "Which")[0].media) == 1


def test_the_question_of_an_empty_event_is_kept_and_claims_no_other_session(tmp_path):
    [user], warnings = read_sibling(tmp_path, "visualmem", {"/0/events/0/conversation": []})
    assert (keyed(user, "What")[1].evidence_sessions, keyed(user, "Which")[1].evidence_sessions) == ((), ("S2",))
    assert list(warnings) == ["/0/events/0"]


@pytest.mark.parametrize(
    "dates", [("02/01/2024", "2/3/2024", "02/16/2024"), ("01.02.2024", "03.02.2024", "16.02.2024")]
)
def test_one_plain_date_settles_the_order_of_day_and_month(tmp_path, dates):
    [user], _ = read_sibling(tmp_path, "visualmem", {f"/0/events/{n}/date": day for n, day in enumerate(dates)})
    assert [str(one.date) for one in user.sessions] == ["2024-02-01", "2024-02-03", "2024-02-16"]


def test_the_sample_is_read_whole(shared):
    reading = importing.read(shared / "reference/samples/visualmem")
    assert (reading.source, reading.errors) == ("VisualMem", [])
    assert sorted(key.answer + key.evidence_sessions[0] for key in reading.users[0][1].gold.keys) == [
        "AS3",
        "BS1",
        "CS5",
        "DS6",
    ]
