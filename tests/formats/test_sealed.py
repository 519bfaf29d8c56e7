"""A sealed release holds no gold, and every command either takes it or says that it is sealed."""

import json
import re
import shutil

import pytest
from handmade import handmade
from published import SIBLINGS, sibling
from running import call_main, edit, outputs, read, without_card

from cueforge.formats.exporting import export_split
from cueforge.formats.opening import as_split, validate_any
from cueforge.schemas import load_split, validate
from cueforge.schemas.errors import UsageError
from cueforge.schemas.split import sealed

formats = pytest.mark.parametrize("name", ["split", "parquet"])


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return handmade(tmp_path_factory.mktemp("source"), users=2)


def seal(source, out, name="split", **options):
    export_split(source, out, name, seal=True, **options)
    return out


def unpack(release):
    with as_split(release) as folder:
        split = load_split(folder)
        return split.hash, [user.id for user in split.users]


@formats
def test_other_gold_changes_no_byte_of_a_release_but_for_the_totals_on_its_card(source, tmp_path, name):
    other = shutil.copytree(source, tmp_path / "other")
    for file in other.glob("gold/users/*/gold.json"):
        changes = {"answer": "A", "task": "SECRET", "explicitness": None, "evidence": [], "evidence_media": []}
        edit(file, lambda gold, changes=changes: gold.update(keys=[key | changes for key in gold["keys"]], facts=[]))
    edit(other / "gold/config.json", lambda config: config.update(seed=2**90))
    edit(other / "public/users/u0/questions.json", lambda questions: questions[0].update(extra={"task": "SECRET"}))
    edit(other / "manifest.json", lambda one: [part.update(extra={"a": "SECRET"}) for part in (one, *one["users"])])
    first, second = seal(source, tmp_path / "first", name), seal(other, tmp_path / "second", name)
    assert without_card(first) == without_card(second)
    assert not any("gold" in file for file in outputs(first))
    assert str(2**90) not in (second / "README.md").read_text()


def test_a_generated_release_names_no_task_cue_or_seed(split, tmp_path):
    edit(split / "gold/config.json", lambda config: config.update(seed=2**100 + 12345))
    files = outputs(seal(split, tmp_path / "out"))
    golds = [user.gold() for user in load_split(split).users]
    cues = {cue.description for gold in golds for one in gold.media for cue in one.cues if cue.role == "background"}
    assert cues
    card = files.pop("README.md")
    for secret in (*cues, str(2**100 + 12345)):
        assert secret.encode() not in card + files["manifest.json"]
    assert not re.search(rb"long_pattern|answer_refusal|plicit|evidence", b"".join(files.values()))


@formats
def test_a_release_has_one_of_each_pair_unless_asked(source, tmp_path, name):
    one, both = seal(source, tmp_path / "one", name), tmp_path / "both"
    warnings = export_split(source, both, name, seal=True, twins=True)
    assert unpack(one) == (sealed(load_split(source), twins=False).hash, ["u0", "u1"])
    assert unpack(both) == (sealed(load_split(source), twins=True).hash, ["u0", "u0-twin", "u1", "u1-twin"])
    assert "compares twins" in warnings[0]
    assert [validate_any(release).counts["questions"] for release in (one, both)] == [18, 36]
    assert validate_any(one).ok and validate_any(both).ok


def test_a_twins_media_are_left_out_with_the_twin(source, tmp_path):
    kept = {medium.path for user in load_split(source).users if not user.twin_of for medium in user.media()}
    files = {f"media/{file.name}" for file in (seal(source, tmp_path) / "public/media").iterdir()}
    assert files == kept and len(kept) < len(list((source / "public/media").iterdir()))


@pytest.mark.parametrize("benchmark", SIBLINGS)
@pytest.mark.parametrize("media", [True, False])
def test_an_import_is_the_same_release_in_both_formats(tmp_path, benchmark, media):
    sibling(root := tmp_path / "set", benchmark, media=media)
    releases = [seal(root, tmp_path / name, name) for name in ("split", "parquet")]
    assert unpack(releases[0]) == unpack(releases[1])
    assert validate_any(releases[1]).ok
    assert not any(b"SECRET" in data for data in without_card(releases[0]).values())


def test_a_release_is_validated_like_a_split_and_may_not_hold_gold(source, tmp_path):
    release = seal(source, tmp_path / "out")
    edit(release / "public/users/u0/questions.json", lambda questions: questions[4]["options"][0].update(image="no"))
    next((release / "public/media").iterdir()).write_bytes(b"damaged")
    shutil.copytree(source / "gold", release / "gold")
    messages = " ".join(map(str, validate(release).errors))
    for part in ("there is no image 'no'", "has the hash", "gold/catalog.json: must not be in a sealed split"):
        assert part in messages


def test_a_parquet_release_may_not_hold_gold_either_and_is_not_taken_for_an_unfinished_split(source, tmp_path):
    release = seal(source, tmp_path / "out", "parquet")
    shutil.copytree(source / "gold", release / "gold")
    found = validate_any(release)
    assert not found.ok and "must not be in a sealed split" in str(found.errors[0])
    with pytest.raises(UsageError, match="is a Parquet export"):
        load_split(release)


def test_a_damaged_table_is_named(source, tmp_path):
    release = seal(source, tmp_path / "out", "parquet")
    (release / "public/messages/000001.parquet").write_text("version https://git-lfs.github.com/spec/v1")
    assert "public/messages/000001.parquet: is not a table" in str(validate_any(release).errors[0])


@formats
def test_a_command_that_needs_gold_says_so(source, tmp_path, name):
    release, out = seal(source, tmp_path / "release", name), tmp_path / "out"
    (file := tmp_path / "p.jsonl").write_text(json.dumps({"user": "u0", "question": "Q0", "reply": "A"}))
    before = outputs(release)
    for command in (
        ["audit", release, "--no-models"],
        ["export", release, "--out", out],
        ["score", release, file, "--out", out],
        ["view", release, "--collect", tmp_path / "study"],
        ["generate", "cpu", "--from", release, "--out", out],
    ):
        done = call_main(*command)
        assert (done.returncode, "is sealed" in done.stderr) == (2, True), (command, done.stderr)
    assert outputs(release) == before
    assert not out.exists()


@pytest.mark.parametrize(
    ("name", "options", "says"),
    [("cue-mem", {"seal": True}, "has the answers"), ("split", {"twins": True}, "is for --sealed")],
)
def test_flags_that_do_not_fit_are_refused(source, tmp_path, name, options, says):
    with pytest.raises(UsageError, match=says):
        export_split(source, tmp_path / "out", name, **options)


def test_the_ways_around_the_seal_are_named(split, tmp_path):
    assert read(split / "gold/config.json")["seed"] == 0
    warnings = call_main("export", split, "--sealed", "--out", tmp_path / "out").stderr
    assert "The seed is guessable" in warnings


def test_an_open_copy_is_the_split_without_its_work(split, tmp_path):
    call_main("audit", split, "--no-models")
    out = tmp_path / "out"
    assert export_split(split, out, "split") == []
    copied = without_card(out)
    assert len(copied.pop("questions.jsonl").splitlines()) == load_split(split).counts["questions"]
    assert copied == without_card(split)
    assert validate(out).ok and not (out / ".work").exists()
