"""Scores by history length and cue strength."""

import pytest
from handmade import handmade
from marked import answers, finished
from running import edit

from cueforge.evaluate.answering.builder import AnswerBuilder
from cueforge.evaluate.answering.outcomes import Response
from cueforge.schemas import load_split
from cueforge.schemas.records.gold import ENTITY_RECALL
from cueforge.schemas.records.result import Setting


def test_an_answer_knows_the_strength_of_its_own_cues(tmp_path):
    def change(gold):
        gold["media"][0]["cues"][0]["box"] = {"left": 0.5, "top": 0, "right": 0.7, "bottom": 0.1}
        gold["media"][0]["cues"].append(gold["media"][1]["cues"][0] | {"trait": "pet", "decoy": True})
        gold["media"][2]["cues"][0]["decibels"] = -12

    edit(handmade(tmp_path, users=1) / "gold/users/u0/gold.json", change)
    user, setting = load_split(tmp_path).users[0], Setting(setting="m", memory="m")
    builder = AnswerBuilder(user, "overlap", "en")
    seen, _, heard, said = (builder.build(one, setting, 0, Response("unasked", {})) for one in user.questions()[:4])
    strengths = [(one.cue_area, one.cue_decibels, one.cue_count) for one in (seen, heard, said)]
    assert strengths == [(pytest.approx(0.02), None, 1), (None, -12, 1), (None, None, None)]
    assert said.history_rounds == 6


def test_a_curve_has_a_point_for_each_bin(tmp_path):
    made = [(30_000, "++"), (32_768, "+-"), (32_769, "--"), (None, "++")]
    given = [one for size, marks in made for one in answers(ENTITY_RECALL, None, marks, history_tokens=size)]
    (row,) = finished(tmp_path, given)[1].rows
    assert list(row.curves) == ["history_tokens"]
    assert [(one.at, one.value, one.questions) for one in row.curves["history_tokens"]] == [
        (31_384, 0.75, 4),
        (32_769, 0, 2),
    ]
