"""The prompt for an image generator."""

from cueforge.models.common.photo_prompt import photo_prompt
from cueforge.models.protocols import DrawRequest, Media
from cueforge.schemas.records.catalog import Thing

CAT, KITE, CUP = (Thing(name=f"a {name}", cutout="x") for name in ("cat", "kite", "cup"))


def photo(**changes):
    return DrawRequest(**{"place": "park", "subject": CAT, "edge": KITE, "edge_size": 0.18, "seed": 1} | changes)


def test_a_prompt_puts_the_cue_early_and_sizes_it():
    text = photo_prompt(photo(clutter=(CUP,))).text
    assert text.index("a cat") < text.index("a kite") < text.index("18%") < text.index("a cup")
    assert "No lettering" in text


def test_the_cues_place_follows_the_seed_and_not_the_cue():
    kites, cups = ([photo_prompt(photo(edge=edge, seed=seed)).text for seed in range(30)] for edge in (KITE, CUP))
    assert len(set(kites)) == 4
    assert [text.replace("kite", "cup") for text in kites] == cups


def test_a_lone_reference_is_number_one_and_a_portrait_is_on_white():
    prompt = photo_prompt(photo(edge_portrait=Media.of(b"kite")))
    assert "Image 1 is the reference for a kite at the edge" in prompt.text
    assert [reference.read() for reference in prompt.references] == [b"kite"]
    portrait = photo_prompt(photo(place=None, edge=None)).text
    assert "plain white" in portrait
    assert "phone" not in portrait
