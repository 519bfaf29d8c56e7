"""When `edges` captions use the detector, and how a run says so."""

import pytest
from answered import answered
from fakes import fake_config
from handmade import handmade
from running import edit, read

from cueforge.configs.model import Roles
from cueforge.evaluate import evaluate
from cueforge.models.encoders.detector import Detector
from cueforge.schemas.errors import UsageError

pytestmark = pytest.mark.usefixtures("fast_evaluation")
DETECTS = {"detect": {"backend": "fakes:Fake", "options": {"detects": {"kettle": True, "sofa": False}}}}
EDGES = {"memories": ["full"], "captions": "edges"}


@pytest.fixture
def split(tmp_path):
    return handmade(tmp_path / "split", users=1)


@pytest.fixture
def no_torch(monkeypatch):
    monkeypatch.setattr(Detector, "missing_modules", lambda: ["torch"])


def test_the_detector_adds_what_is_at_the_edges_and_is_sent_only_the_photo(split, tmp_path):
    run = answered(split, tmp_path / "run", DETECTS, **EDGES)
    assert "kettle." in run.prompts and "sofa" not in run.prompts and "by the detector fake" in run.notes
    assert {tuple(request.model_dump()) for role, request in run.requests if role == "detect"} == {("image",)}


@pytest.mark.parametrize("keys", [EDGES | {"detect": False}, EDGES | {"captions": "brief", "detect": True}])
def test_the_detector_is_not_loaded_if_it_is_off_or_at_another_level(split, tmp_path, keys):
    run = answered(split, tmp_path / "run", DETECTS, **keys)
    assert "detect" not in run.roles and "kettle" not in run.prompts
    assert ("close-ups alone" in run.notes) == (keys["captions"] == "edges")


@pytest.mark.usefixtures("no_torch")
def test_without_torch_edges_work_and_the_notes_say_what_is_missing(split, tmp_path):
    run = answered(split, tmp_path / "run", {"detect": Roles().detect.model_dump()}, **EDGES)
    assert "detect" not in run.roles and "close-ups alone" in run.notes


@pytest.mark.usefixtures("no_torch")
@pytest.mark.parametrize(("spec", "keys"), [({}, {"detect": True}), ({"name": "my/detector"}, {})])
def test_a_detector_that_was_asked_for_is_never_dropped(split, tmp_path, spec, keys):
    with pytest.raises(UsageError, match=r"models\.detect \(the detector backend\) needs torch"):
        answered(split, tmp_path / "run", {"detect": Roles().detect.model_dump() | spec}, **EDGES | keys)


def test_rows_with_and_without_the_detector_do_not_share_a_run(split, tmp_path):
    out, config = tmp_path / "run", fake_config()
    evaluate(split, out, config | {"evaluate": EDGES | {"detect": False}})
    edit(out / "result.json", lambda result: result["settings"].pop("detect"))  # as release 0.1.0 stored it
    with pytest.raises(UsageError, match=r"evaluate\.detect is true, and was false"):
        evaluate(split, out, config | {"evaluate": EDGES | {"memories": ["bm25"]}})
    evaluate(split, out, config | {"evaluate": EDGES | {"memories": ["bm25"], "detect": False}})
    assert len(read(out / "result.json")["rows"]) == 2
