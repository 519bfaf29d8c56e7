"""Every format gives the clean file's split however the file was saved, or says what is ambiguous."""

import json
import unicodedata
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from published import CLIP, FILE, PHOTO, QAS, SESSIONS, SIBLINGS, data_set, edited, history, png, put, sibling
from saved import CLIPS, DAY_FIRST, MONTH_FIRST, PHOTOS, PLAIN_DAYS, SAVERS, clip, photo

from cueforge.formats import importing
from cueforge.formats.opening import validate_any
from cueforge.schemas import load_split, validate
from cueforge.schemas.errors import UsageError

DATES = {
    "cue-mem": [f"/{SESSIONS}/{n}/date" for n in (0, 1)],
    "locomo": [f"/0/conversation/session_{n}_date_time" for n in (2, 10)],
    "mem-gallery": [f"/{SESSIONS}/{n}/date" for n in (0, 1)],
    "longmemeval": ["/0/haystack_dates/0", "/1/question_date"],
    "memlens": ["/0/haystack_dates/0", "/1/haystack_dates/1"],
    "visualmem": [f"/0/events/{n}/date" for n in (0, 2)],
}
every = pytest.mark.parametrize("name", DATES)


def laid_out(root, name):
    """The file, among its media, and its document."""
    file = data_set(root) / FILE if name == "cue-mem" else sibling(root, name)
    return file, json.loads(file.read_bytes())


def meaning(file, document=None, save=str.encode):
    """All but what gold keeps of the source's own spelling, and the warnings."""
    if document is not None:
        file.write_bytes(save(json.dumps(document, indent=1, ensure_ascii=False)))
    reading = importing.read(file)
    assert reading.errors == []
    users = [
        (
            user.id,
            user.sessions,
            user.media,
            user.questions,
            [key.model_dump(exclude={"extra"}) for key in user.gold.keys],
        )
        for _, user in reading.users
    ]
    return (reading.format, users), [fault.message for fault in reading.warnings]


def leaves(node, at=""):
    """Every value, by its pointer."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield f"{at}/{key}", value
        yield from leaves(value, f"{at}/{key}")


def paths(document):
    return {at: one for at, one in leaves(document) if isinstance(one, str) and one.lower().endswith((".png", ".wav"))}


@every
@settings(max_examples=6)
@given(SAVERS, st.booleans())
def test_encodings_line_ends_and_backslashes_change_nothing(tmp_path_factory, name, save, windows):
    file, document = laid_out(tmp_path_factory.mktemp("set"), name)
    clean = meaning(file)
    changes = {at: path.replace("/", "\\") for at, path in paths(document).items() if windows}
    assert meaning(file, edited(document, changes), save)[0] == clean[0]


@every
@pytest.mark.parametrize(
    ("form", "clock"), [(PLAIN_DAYS[-2], " at %I:%M %p"), (DAY_FIRST[0], " %H:%M"), (MONTH_FIRST[0], "")]
)
def test_a_later_date_of_the_file_settles_an_earlier_one(tmp_path, name, form, clock):
    file, document = laid_out(tmp_path, name)
    moments = dict(zip(DATES[name], (datetime(2023, 3, 4, 15, 30), datetime(2024, 6, 25, 9, 5)), strict=True))

    def spelled(form):
        return meaning(file, edited(document, {at: one.strftime(form) for at, one in moments.items()}))

    found, warnings = spelled(form + clock)
    assert found == spelled("%Y-%m-%d %H:%M" if clock else "%Y-%m-%d")[0]
    told = form in DAY_FIRST or (form in MONTH_FIRST and name != "cue-mem")
    assert sum("are read with the" in one for one in warnings) == told


@every
def test_a_date_that_nothing_settles_is_an_error_at_its_place(tmp_path, name):
    file, document = laid_out(tmp_path, name)
    put(file.parent, file.name, edited(document, dict(zip(DATES[name], ("03.04.2023", "2024-06-25"), strict=True))))
    [fault] = validate_any(file).errors
    assert (fault.pointer, "ambiguous day and month" in fault.message) == (DATES[name][0], True)


@pytest.mark.parametrize("typed", ["{}", "({})", "{})", " {}. "])
def test_letters_may_be_small(tmp_path, typed):
    def small(document):
        for _, value in list(leaves(document)):
            for key in {"answer", "ground_truth", "choices", "option_images", "option_captions"} & (
                value.keys() if isinstance(value, dict) else set()
            ):
                if isinstance(value[key], str):
                    value[key] = typed.format(value[key].lower())
                else:
                    value[key] = {typed.format(letter.lower()): one for letter, one in value[key].items()}
        return document

    for name in ("cue-mem", "visualmem"):
        file, document = laid_out(tmp_path / name, name)
        assert meaning(file) == meaning(file, small(document))


def test_a_letter_in_both_cases_is_an_error(tmp_path):
    [fault] = validate_any(data_set(tmp_path, edited(history(), {f"/{QAS}/0/option_captions/a": "x"}))).errors
    assert (fault.pointer, fault.message) == (f"/{QAS}/0/option_captions", "has a letter twice; remove one")


def test_small_task_names_and_slashed_dates_do_not_make_mem_gallery_cue_mem(tmp_path):
    file, document = laid_out(tmp_path, "mem-gallery")
    changes = {f"/{QAS}/0/point": "vs", f"/{SESSIONS}/1/date": "06/19/2024"}
    assert meaning(file) == meaning(file, edited(document, changes))


@pytest.mark.parametrize(("name", "at"), [("locomo", "/0/qa/1/answer"), ("visualmem", "/0/idx")])
def test_a_whole_number_may_have_a_point(tmp_path, name, at):
    file, document = laid_out(tmp_path, name)
    assert meaning(file) == meaning(file, edited(document, {at: float(dict(leaves(document))[at])}))


@every
def test_a_files_ending_may_be_in_capitals(tmp_path, name):
    file, _ = laid_out(tmp_path, name)
    clean = meaning(tmp_path)
    file.rename(file.with_suffix(".JSON"))
    assert meaning(tmp_path) == clean


def test_a_path_is_found_as_windows_and_macos_find_it_unless_two_files_fit(tmp_path):
    file, document = laid_out(tmp_path, "cue-mem")
    clean, at = meaning(file)[0], f"/{SESSIONS}/0/dialogues/0/input_image/0"
    (tmp_path / PHOTO).rename(tmp_path / "data/event" / unicodedata.normalize("NFD", "Café.PNG"))
    found, [warning] = meaning(file, edited(document, {at: "Data\\Event\\café.png"}))
    assert (found, "differs in case or accents" in warning) == (clean, True)
    put(tmp_path, "data/event/CAFÉ.png", png(7))
    assert "is missing" in meaning(file)[1][0]


def test_a_respelled_path_cannot_leave_the_root(tmp_path):
    root = data_set(tmp_path / "set", edited(history(), {f"/{SESSIONS}/0/dialogues/0/input_image/0": "data/link.png"}))
    (root / "data/LINK.png").symlink_to(put(tmp_path, "out.png", png(9)))
    assert ["leaves the data set's root" in fault.message for fault in validate_any(root).errors] == [True]


@pytest.mark.parametrize(("picture", "sound"), list(zip(PHOTOS, [*CLIPS, *CLIPS], strict=False)))
def test_media_of_any_kind_are_imported_untouched(tmp_path, picture, sound):
    files = {PHOTO: photo(*PHOTOS[picture]), CLIP: clip(*CLIPS[sound])}
    root, split = data_set(tmp_path / "set"), tmp_path / "split"
    for name, data in files.items():
        put(root, name, data)
    assert (importing.import_split(root, split), validate(split).errors) == ((), ())
    stored = load_split(split).users[0].media()[:2]
    assert [(split / "public" / one.path).read_bytes() for one in stored] == list(files.values())


@pytest.mark.slow
@every
@settings(max_examples=60)
@given(st.data())
def test_any_one_edit_gives_a_valid_split_or_errors_in_the_file(tmp_path_factory, name, data):
    root = tmp_path_factory.mktemp("set")
    document, file = (history(), FILE) if name == "cue-mem" else (SIBLINGS[name][0](), SIBLINGS[name][1])
    at = data.draw(st.sampled_from([at for at, _ in leaves(document)]))
    value = data.draw(st.sampled_from([..., None, True, -1, 1.5, "", " ", "x", "\0", "..", [], [[]], [1], {}, {"": 1}]))
    file = put(root, file, edited(document, {at: value}))
    if errors := validate_any(file, name).errors:
        assert all(str(file).endswith(fault.file) and fault.message for fault in errors)
    else:
        importing.import_split(file, root / "split", name)
        assert validate(root / "split").errors == ()


@every
@settings(max_examples=15)
@given(st.floats(0, 1, exclude_max=True), SAVERS)
def test_a_file_that_was_cut_short_is_never_taken_for_whole(tmp_path_factory, name, share, save):
    file, document = laid_out(tmp_path_factory.mktemp("set"), name)
    data = save(json.dumps(document, ensure_ascii=False))
    file.write_bytes(data[: int(share * len(data))])
    assert not validate_any(file, name).ok
    with pytest.raises((UsageError, importing.InvalidData)):
        importing.import_split(file, file.parent / "split")
