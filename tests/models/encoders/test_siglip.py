"""The photo verifier: its rules on tiny random weights, and what it sees on real ones."""

import math

import numpy as np
import pytest
from backends import gather, photo, ready, started
from PIL import Image

from cueforge.configs.model import Roles
from cueforge.models.common.photos import as_jpeg
from cueforge.models.encoders import siglip
from cueforge.models.images.cutouts import Cutouts
from cueforge.models.protocols import Media, ModelError, Pick, SpotRequest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.gold import Box

pytestmark = pytest.mark.weights
WHOLE, SPOT = Box(left=0, top=0, right=1, bottom=1), Box(left=0.025, top=0.6, right=0.225, bottom=0.87)
UMBRELLAS = ("a red umbrella", "a green umbrella", "a blue umbrella", "a yellow umbrella")
NOISE = Image.fromarray(np.random.default_rng(0).integers(256, size=(576, 768, 3), dtype=np.uint8))
SEARCH = SpotRequest(image=Media.of(as_jpeg(NOISE)), boxes=(WHOLE,), names=("a cat", "a kite " * 40), anywhere=True)
CHECK = SEARCH.model_copy(update={"anywhere": False})
NOTHING = Pick(name=None)


@pytest.fixture(scope="module")
def verifier():
    return started(backend="siglip", name=Roles().spot.name)[1]


def room(cutout=None, tint=None):
    """A wall and a floor, with an OpenMoji cut-out in the spot."""
    image = Image.new("RGB", (640, 480), "wheat")
    image.paste("peru", (0, 380, 640, 480))
    if cutout:
        thing = Cutouts({}, openmoji=True).image(cutout, tint)
        thing.thumbnail((128, 128))
        image.paste(thing, (16, 288), thing)
    return Media.of(as_jpeg(image))


def test_a_cue_is_confirmed_only_if_the_edit_added_it(verifier):
    cue, banana = room("2602", "#35a546"), room("1F34C")
    edits = [(cue, room()), (cue, None), (cue, cue), (room(), None), (banana, room())]
    requests = [SpotRequest(image=image, before=before, boxes=(SPOT,), names=UMBRELLAS) for image, before in edits]
    assert gather(verifier, requests) == [*[Pick(name="a green umbrella", box=SPOT)] * 2, *[NOTHING] * 3]


def test_noise_and_black_show_nothing(verifier):
    requests = [SpotRequest(image=image, boxes=(SPOT,), names=UMBRELLAS) for image in (SEARCH.image, photo("black"))]
    assert gather(verifier, requests) == [NOTHING] * 2


def test_the_default_detector_is_fetched_only_for_a_search(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(siglip, "_DETECTOR", str(tmp_path))  # a folder that holds no detector
    _, model = started(backend="siglip", name=tiny.siglip(tmp_path / "siglip"))
    checked, searched = gather(model, [CHECK, SEARCH])
    assert (type(checked), type(searched)) == (Pick, ModelError)


def test_a_named_detector_is_checked_first_and_is_on_the_card(tiny, tmp_path):
    name, detector = tiny.siglip(tmp_path / "siglip"), tiny.owl(tmp_path / "owl")
    plain, named = ready("spot", "siglip", name), ready("spot", "siglip", name, detector=detector)
    assert detector in named.prepared.card.note
    assert named.prepared.memory > plain.prepared.memory
    assert named.prepared.code != plain.prepared.code
    with pytest.raises(UsageError, match="not of the type owlvit"):
        ready("spot", "siglip", name, detector=name)


@pytest.mark.parametrize(
    ("least_score", "least_log_odds", "found"), [(0, -math.inf, True), (2, -math.inf, False), (0, math.inf, False)]
)
@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_a_stray_needs_both_models(tiny, tmp_path, monkeypatch, least_score, least_log_odds, found, precision):
    monkeypatch.setattr(siglip, "_MIN_DETECTION", least_score)
    monkeypatch.setattr(siglip, "_FOR_CROPS", siglip.Thresholds(least_log_odds, 0, math.inf))
    monkeypatch.setattr(siglip.everyday, "SCENERY", ("a cat",))  # random weights must pick something
    name, options = tiny.siglip(tmp_path / "siglip"), {"detector": tiny.owl(tmp_path / "owl")}
    _, model = started(backend="siglip", name=name, options=options, precision=precision)
    (pick,) = gather(model, [SEARCH])
    assert (pick.name in SEARCH.names, pick.box is not None) == (found, found)
