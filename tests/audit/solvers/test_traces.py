"""The solver that guesses from traces of editing and mixing, on planned questions with honest and rigged media."""

import io

import numpy as np
import pytest
from PIL import Image
from traced import Rig, traced

from cueforge.audit.common.verdicts import corrected
from cueforge.audit.solvers.forensics import clip_traces, photo_traces
from cueforge.audit.solvers.nearest import Example, cross_validated
from cueforge.models.common import audio
from cueforge.models.common.photos import as_jpeg
from cueforge.schemas.records.gold import Box


def test_an_honest_split_of_ten_users_passes():
    audits = [corrected(traced(Rig(), seed=seed)) for seed in range(3)]
    statuses = [solver.status for solver, _ in audits]
    assert statuses.count("passed") >= 2 and "failed" not in statuses, "by chance, a few are inconclusive"
    solver, detector = audits[statuses.index("passed")]
    assert solver.findings == ()
    assert 8 * 20 <= solver.n <= 14 * 20
    assert solver.parts.keys() == {"implicit/seen", "implicit/heard", "implicit/answer_refusal"}
    assert detector.status == "measured" and detector.parts["implicit/seen"].interval[0] < 0.5


@pytest.mark.parametrize(
    ("rig", "part", "named"),
    [
        (Rig("quality"), "seen", "from the JPEG tables"),
        (Rig("quality", by="letter"), "seen", "the letter from the JPEG tables"),
        (Rig("box"), "seen", "from the top of the box"),
        (Rig("length"), "heard", "from the file size"),
        (Rig("gain"), "heard", "from the peak"),
    ],
    ids=lambda rig: f"{rig.trace} by {rig.by}" if isinstance(rig, Rig) else "",
)
def test_a_trace_that_depends_on_the_answer_fails_and_is_named(rig, part, named):
    # A trait has several questions, and one trace can follow the letter of only one, so that takes more users.
    solver = corrected(traced(rig, users=20 if rig.by == "letter" else 10))[0]
    assert solver.ok is False and f"on implicit/{part} (p" in solver.message
    assert any(named in finding for finding in solver.findings)


@pytest.mark.parametrize("sense", ["seen", "heard"])
def test_media_with_nothing_in_place_of_a_cue_give_the_refusal_away(sense):
    solver, detector = corrected(traced(Rig(bare=(sense,)), users=30, refusals=2, seen=0, heard=0, items=0))
    assert solver.ok is False and any("seem to have a cue" in finding for finding in solver.findings)
    assert detector.parts[f"implicit/{sense}"].value > 0.95


def test_one_family_decides_nothing():
    assert [check.status for check in traced(Rig(), users=1)] == ["inconclusive", "not_applicable"]


def test_a_family_is_never_guessed_from_its_own_examples():
    def examples(shared):
        return [
            Example(f"u{user}", {"x": right}, {"value": [(shared or user, one) for one in range(4)]}, right)
            for user in range(10)
            for right in range(4)
        ]

    assert cross_validated(examples("all")) == ([0, 1, 2, 3] * 10, "the value from the x")
    assert cross_validated(examples(None))[0] == [0] * 40


def test_what_is_inside_the_box_changes_only_the_file_size_among_the_traces_that_guess_a_value():
    rng, box = np.random.default_rng(0), Box(left=0, top=0.5, right=0.5, bottom=1)
    scene = rng.integers(256, size=(64, 64, 3), dtype=np.uint8)
    edited = scene.copy()
    edited[32:, :32] = 200, 0, 0
    before, after = (photo_traces(as_jpeg(Image.fromarray(pixels)), box) for pixels in (scene, edited))
    assert [name for name, value in after.of_file.items() if value != before.of_file[name]] == ["file size"]
    assert after.of_cue["noise mismatch"] < -3 < before.of_cue["noise mismatch"]


def test_the_smallest_media_can_be_measured():
    Image.new("P", (1, 1)).save(file := io.BytesIO(), "PNG")
    whole = Box(left=0, top=0, right=1, bottom=1)
    for traces in photo_traces(file.getvalue(), whole), clip_traces(audio.encode(np.zeros(3))):
        assert np.isfinite([*traces.of_file.values(), *traces.of_cue.values()]).all()
