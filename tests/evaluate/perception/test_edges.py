import io
from random import Random

import pytest
from PIL import Image, ImageDraw

from cueforge.evaluate.perception.edges import close_ups, squares, thing_in, things
from cueforge.models.protocols import Detection
from cueforge.schemas.records.gold import Box


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("seed", range(12))
def test_a_small_thing_on_any_side_is_found_before_a_large_subject(seed):
    rng = Random(seed)
    width, height = rng.choice([(800, 600), (600, 800), (1500, 1500), (320, 180)])
    image, size = Image.new("RGB", (width, height), "wheat"), min(width, height) // 6
    x, y = rng.randrange(width - size), rng.randrange(height - size)
    x, y = rng.choice([(4, y), (width - size - 4, y), (x, 4), (x, height - size - 4)])
    pen = ImageDraw.Draw(image)
    pen.ellipse((0.35 * width, 0.35 * height, 0.65 * width, 0.65 * height), "red", "black", 4)
    pen.ellipse((x, y, x + size, y + size), "blue", "black", 4)
    ((left, top, right, bottom),) = squares(image, 1)
    assert 0 <= left <= x and x + size <= right <= width
    assert 0 <= top <= y and y + size <= bottom <= height


def test_a_blank_photo_has_no_close_up_and_an_odd_one_does_not_fail():
    assert close_ups(png(Image.new("RGB", (64, 48), "grey")), 2) == []
    for size in (1, 1), (3, 5000), (4000, 2):
        assert len(close_ups(png(Image.effect_noise(size, 80)), 2)) == 2 * (size != (1, 1))


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("The main object is a red high heel.", "red high heel"),
        ("The main object is an umbrella and it is yellow in colour.", "yellow umbrella"),
        ("The main object is a penguin and it is black and white in colour", "black and white penguin"),
        ("The main object is a UFO, which is a type of spacecraft.", "ufo"),
        ("The main object is a dress and it is on a brown surface", "dress"),
        ("**Main object:** Kettle\n**Colour:** silver", "silver kettle"),
        ("A black and white dog on a rug.", "black and white dog"),
        ("主要物体是红色的雨伞\uff0c放在桌上。", "红色的雨伞"),
        ("The object is a red kite.", "red kite"),
        ("There is a red kite.", "red kite"),
        ("Object: kite. Colour: red", "red kite"),
        ("In this image we can see a red kite.", "red kite"),
        ("The photo shows a notebook.", "notebook"),
        ("I'm sorry, I cannot tell.", ""),
        ("There is no object.", ""),
        ("The main object is", ""),
    ],
)
def test_thing_in(reply, name):
    assert thing_in(reply) == name


def detection(name, left, score=0.9):
    return Detection(name=name, score=score, box=Box(left=left, top=0.4, right=left + 0.2, bottom=0.6))


def test_detections_at_the_rim_follow_the_close_ups_names_and_repeat_none():
    found = [detection("cup", 0), detection("dog", 0.4), detection("person", 0.8), detection("vase", 0)]
    found += [detection("Cell_phone", 0.8, score=1), detection("vase", 0.8), detection("pen", 0)]
    assert things(["red cup", "", "bullpen"], found) == ("red cup", "bullpen", "cell phone", "vase", "pen")
