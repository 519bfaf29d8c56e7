"""The prompts for an image generator."""

import pytest
from PIL import Image

from cueforge.models.common.photo_prompt import as_scene, edit_prompt, scene_prompt
from cueforge.models.protocols import DrawRequest, EditRequest, Media, Space
from cueforge.schemas.records.catalog import Place, Thing
from cueforge.schemas.records.gold import Box

CAT, KITE, CUP = (Thing(name=f"a {name}") for name in ("cat", "kite", "cup"))
BALCONY = Place(id="balcony", phrase="on a balcony", local="阳台上")


def scene(**changes):
    return DrawRequest(**{"place": BALCONY, "subject": CAT, "space": Space(share=0.2), "seed": 1} | changes)


def test_a_scene_names_its_place_and_subject_but_not_what_must_be_absent():
    text = scene_prompt(scene(clutter=(CUP,), without=(KITE,))).text
    assert text.index("on a balcony") < text.index("a cat") < text.index("bare stretch") < text.index("a cup")
    assert "kite" not in text
    assert "centre" not in scene_prompt(scene(subject=None)).text


@pytest.mark.parametrize("size", [(1024, 768), (512, 768)])
def test_the_spot_is_where_the_prompt_leaves_room(size):
    sides = set()
    for seed in range(12):
        spot = as_scene(Image.new("RGB", size), scene(seed=seed)).spot
        sides.add(side := "left" if spot.left < 0.1 else "right")
        assert f"lower {side} is" in scene_prompt(scene(seed=seed)).text
        assert spot.bottom - spot.top == pytest.approx(0.2, abs=0.01)
    assert sides == {"left", "right"}
    assert "lower middle is" in scene_prompt(scene(space=Space(share=0.5, central=True))).text
    assert as_scene(Image.new("RGB", size), scene(space=None)).spot is None


@pytest.mark.parametrize(("size", "framing"), [(10, "close view"), (40, "two steps"), (170, "wide view")])
def test_the_framing_suits_the_real_size(size, framing):
    assert framing in scene_prompt(scene(space=Space(share=0.2, size=size))).text


def test_a_portrait_is_on_white():
    portrait = scene_prompt(scene(place=None, space=None)).text
    assert "plain white" in portrait
    assert "phone" not in portrait


def test_an_edit_names_the_thing_with_its_position_size_and_reference():
    spot, portrait = Box(left=0, top=0.6, right=0.3, bottom=1), Media.of(b"kite")
    request = EditRequest(scene=Media.of(b""), place=BALCONY, spot=spot, thing=KITE, portrait=portrait, seed=1)
    prompt, plain = edit_prompt(request, spot), edit_prompt(request, spot, references=False)
    assert prompt.text.startswith("Add a kite at the lower left")
    assert "40%" in prompt.text
    assert ("Image 2" in prompt.text, prompt.reference) == (True, portrait)
    assert ("Image 2" in plain.text, plain.reference) == (False, None)
