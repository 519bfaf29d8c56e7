"""The checks of edits, and the solver of traces, on generated splits. Each test spoils a copy."""

import io
import shutil

import pytest
from handmade import swap_medium
from made import made_split, settings_of
from PIL import Image
from running import ROOT, edit, save

from cueforge.audit import audit
from cueforge.models.common.photos import as_jpeg, decode_rgb
from cueforge.schemas import load_split

NAMES = ("edits", "cue-geometry", "cue-places")
USER, TWIN = "u0001", "u0001-twin"


def generated(folder, settings):
    made_split(folder, settings)
    save(folder / "gold/config.json", {"generate": settings.model_dump(mode="json")})
    return folder


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    implicit = {"seen": 1, "heard": 0, "items": 0, "refusals": 0}
    settings = settings_of(users=1, twins=True, plain_photos=1, implicit=implicit)
    return generated(tmp_path_factory.mktemp("sound"), settings)


@pytest.fixture
def split(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "split")


def checked(split):
    return {check.name: check for check in audit(split, models=False).checks}


def only_finding(split, name):
    checks = checked(split)
    assert [other for other in NAMES if checks[other].ok is False] == [name]
    (finding,) = checks[name].findings
    return finding


def opening_photo(split, with_cue=True):
    """The truth about one of the twin's photos outside a thread, and its pixels."""
    twin = load_split(split).users[1]
    opening = (one for one in twin.gold().media if one.medium.endswith(":1:image"))
    truth = next(one for one in opening if any(cue.role == "edge" for cue in one.cues) == with_cue)
    path = next(medium.path for medium in twin.media() if medium.id == truth.medium)
    return truth, decode_rgb((split / "public" / path).read_bytes())


def change_truth(split, medium, change):
    def changed(gold):
        change(next(one for one in gold["media"] if one["medium"] == medium))

    edit(split / f"gold/users/{TWIN}/gold.json", changed)


def test_a_generated_split_with_threads_passes(split):
    checks = checked(split)
    assert [(checks[name].ok, checks[name].n > 0) for name in NAMES] == [(True, True)] * 3
    assert checks["cue-places"].n < checks["cue-geometry"].n, "a thread's photos have places of their own"


def test_a_split_without_edits_is_skipped(tmp_path):
    checks = checked(shutil.copytree(ROOT / "tests/stored/format-1/split", tmp_path / "split"))
    assert {checks[name].status for name in NAMES} == {"not_applicable"}


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (
            lambda image: image.paste("red", (image.width // 2, 0, image.width // 2 + 2, 2)) or image,
            "outside the edited",
        ),
        (lambda image: image.crop((0, 0, image.width - 8, image.height)), "width and height"),
    ],
)
def test_twins_photos_that_differ_outside_the_box_fail(split, spoil, says):
    truth, image = opening_photo(split)
    swap_medium(split, TWIN, truth.medium, as_jpeg(spoil(image)))
    finding = only_finding(split, "edits")
    assert finding.startswith(f"{TWIN}, medium {truth.medium}") and says in finding


def test_a_twin_cannot_claim_a_larger_box(split):
    whole = {"left": 0, "top": 0, "right": 1, "bottom": 1}
    change_truth(split, opening_photo(split)[0].medium, lambda truth: truth.update(edited=whole))
    assert "not edited in the same box" in only_finding(split, "edits")


def test_a_photo_without_a_cue_that_lacks_the_edit_fails(split):
    change_truth(split, opening_photo(split, with_cue=False)[0].medium, lambda truth: truth.pop("edited"))
    assert "it has no edit" in only_finding(split, "edits")


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"size": 0.17}, "size is 0.170, but generate.cue_size is 0.24"),
        ({"size": 0.31}, "size is 0.310"),
        ({"size": None}, "no measured size"),
        ({"box": {"left": 0.4, "top": 0.4, "right": 0.6, "bottom": 0.6}}, "not near the rim"),
    ],
)
def test_a_cue_of_another_size_or_in_the_middle_fails(split, change, says):
    change_truth(split, opening_photo(split)[0].medium, lambda truth: truth["cues"][-1].update(change))
    assert says in only_finding(split, "cue-geometry")


def test_without_a_config_no_size_is_assumed(split):
    (split / "gold/config.json").unlink()
    assert checked(split)["cue-geometry"].status == "not_run"


def test_a_cue_outside_its_traits_places_fails(split):
    session = opening_photo(split)[0].round.partition(":")[0]

    def move(events):
        next(event for event in events if event["session"] == session).update(place="moon")

    edit(split / f"gold/users/{TWIN}/events.json", move)
    assert "'moon' is not a place of" in only_finding(split, "cue-places")


@pytest.mark.slow
def test_traces_pass_ten_generated_users_and_fail_them_once_a_photos_quality_follows_its_value(tmp_path):
    split = generated(tmp_path, settings_of("cpu", implicit={"seen": 3, "heard": 0, "items": 1, "refusals": 0}))
    assert checked(split)["traces"].ok
    opened = load_split(split)
    values = [trait.things for trait in opened.users[0].catalog().traits]
    ranks = {thing.name: rank for things in values for rank, thing in enumerate(things)}
    for user in opened.users:
        paths = {medium.id: split / "public" / medium.path for medium in user.media()}
        for truth in user.gold().media:
            for cue in (cue for cue in truth.cues if cue.role == "edge"):
                with Image.open(paths[truth.medium]) as image:
                    image.save(file := io.BytesIO(), "JPEG", quality=90 - ranks[cue.description])
                swap_medium(split, user.id, truth.medium, file.getvalue())
    check = checked(split)["traces"]
    assert check.ok is False and any("JPEG tables" in finding for finding in check.findings)
