"""`generate` and `run` on a split that was reviewed."""

import shutil

import pytest
from fakes import calls, fake_config
from made import SMALL
from reviewing import applied, decide, published, stems, user_of
from running import call_main, read, save

from cueforge.factory import generate
from cueforge.schemas import load_split, validate
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.review.originals import Originals
from cueforge.schemas.review.sampling import draw_sample

pytestmark = pytest.mark.slow


def config(made, **changes):
    return fake_config(log=str(made.parent / "calls")) | {
        "generate": SMALL | {"users": 1, "image_options": 0.5} | changes
    }


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    out = tmp_path_factory.mktemp("made") / "split"
    generate(config(out), out)
    return out


@pytest.fixture
def out(made, tmp_path):
    """A copy with decisions that are not applied: all questions but two are dropped, and one is reworded."""
    out = shutil.copytree(made, tmp_path / "split")
    user = user_of(out, "u0001")
    worded = {question.id for question in user.questions() if question.options[0].text}
    explicit = [key.question for key in user.gold().keys if key.explicitness == "explicit" and key.question in worded]
    for question in stems(out, "u0001").keys() - set(explicit):
        decide(out, "u0001", question, "drop")
    decide(out, "u0001", explicit[0], "reword", text="Reworded?", options={"A": "the first one"})
    decide(out, "u0001", explicit[1], "accept")
    return out


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_repeat_keeps_the_review_and_pays_nothing(out, made, overwrite):
    applied(out)
    before, paid = published(out), len(calls(made.parent / "calls"))
    generate(config(made), out, overwrite=overwrite)
    assert published(out) == before and len(calls(made.parent / "calls")) == paid


def test_adding_users_applies_the_review_however_much_it_drops(out, made):
    shutil.rmtree(out / ".work")
    split = generate(config(made, users=2), out)
    assert len(stems(out, "u0001")) == 2 and "Reworded?" in stems(out, "u0001").values() and validate(out).ok
    assert split.manifest.review.questions == len(stems(made, "u0001")) + len(stems(out, "u0002"))
    split = generate(config(made, users=3), out)
    assert split.manifest.dropped_questions == {"review": len(stems(made, "u0001")) - 2} and validate(out).ok


def test_decisions_are_stale_under_another_seed_and_hold_again_under_their_own(out, made):
    written, count = (out / "gold/review.yaml").read_text(), len(stems(made, "u0001"))
    totals = generate(config(made) | {"seed": 5}, out, overwrite=True).manifest.review
    assert (totals.stale, totals.decided, len(stems(out, "u0001"))) == (count, 0, count)
    assert ["is stale" in warning.message for warning in validate(out).warnings] == [True] * count
    assert (out / "gold/review.yaml").read_text() == written
    assert f"| stale decisions, not applied | {count} |" in (out / "README.md").read_text()
    totals = generate(config(made), out, overwrite=True).manifest.review
    assert (totals.stale, len(stems(out, "u0001"))) == (0, 2)


def test_new_media_void_an_acceptance_but_not_a_drop(made, tmp_path):
    out = shutil.copytree(made, tmp_path / "split")
    heard = [key.question for key in user_of(out, "u0001").gold().keys if "audio" in str(key.evidence_media)]
    decide(out, "u0001", heard[0], "drop")
    decide(out, "u0001", heard[1], "accept")
    totals = generate(config(made, cue_db=-10), out, overwrite=True).manifest.review
    assert (totals.dropped, totals.accepted, totals.stale) == (1, 0, 1)


def test_a_sample_outlives_new_users_but_not_another_seed_and_earlier_ones_are_counted(made, tmp_path):
    out = shutil.copytree(made, tmp_path / "split")
    for one in draw_sample(Originals(Store(out)), 3, None).questions:
        decide(out, one.user, one.question, "accept")
    assert generate(config(made, users=2), out).manifest.review.sample.good == 3
    assert "The split has gained questions since." in (out / "README.md").read_text()
    assert generate(config(made) | {"seed": 5}, out, overwrite=True).manifest.review.sample is None
    assert any("gives no rate" in warning.message for warning in validate(out).warnings)
    draw_sample(Originals(Store(out)), 2, 9)
    assert applied(out).sample.earlier_samples == 1


def test_a_wrong_decision_stops_generate_before_it_changes_anything(out, made):
    decide(out, "u0001", "Q999", "drop")
    with pytest.raises(InvalidData, match="no question 'Q999'"):
        generate(config(made) | {"seed": 5}, out, overwrite=True)
    assert published(out) == published(made)


def test_a_lost_file_is_restored_as_reviewed(out, made):
    applied(out)
    before = published(out)
    (out / "public/users/u0001/questions.json").unlink()
    generate(config(made), out)
    assert published(out) == before


def test_a_reroll_keeps_the_words_of_the_review_and_names_what_it_cannot_keep(out, made, tmp_path, capsys):
    models = {"models": config(made)["models"]}
    with pytest.raises(UsageError, match="cueforge review"):
        generate(models, tmp_path / "new", source=out)
    applied(out)
    questions = generate(models, tmp_path / "new", source=out).users[0].questions()
    worded = {question.id: question for question in questions if question.options[0].text}
    assert {id: question.text for id, question in worded.items()} == stems(out, "u0001")
    assert sum(option.text == "the first one" for one in worded.values() for option in one.options) == 1
    pictured = next(one.id for one in user_of(made, "u0001").questions() if one.options[0].image)
    assert f"drawn anew: u0001/{pictured}" in capsys.readouterr().err


def test_a_trait_whose_questions_were_dropped_is_no_spare_of_a_reroll(made, tmp_path):
    out = shutil.copytree(made, tmp_path / "split")
    keys = user_of(out, "u0001").gold().keys
    trait = next(key.trait for key in keys if key.explicitness == "implicit" and not key.group)
    for key in (key for key in keys if key.trait == trait):
        decide(out, "u0001", key.question, "drop")
    applied(out)
    settings = {"models": config(made)["models"], "generate": {"extra_traits": 4, "recurrences": 1}}
    for name in ("new", "newer"):
        user = generate(settings, tmp_path / name, source=out).users[0]
        assert trait not in {key.trait for key in user.gold().keys}
        out = tmp_path / name


def test_a_job_is_brought_up_to_date_with_its_review_only_if_asked(made, tmp_path):
    file = save(tmp_path / "config.yaml", config(made) | {"evaluate": {"memories": ["full"]}})
    job = "run", file, "--out", (out := tmp_path / "job")
    assert call_main(*job).returncode == 0
    paid = len(calls(made.parent / "calls"))
    decide(out / "split", "u0001", "Q001", "drop")
    before, refused = (out / "run/result.json").read_bytes(), call_main(*job)
    assert (refused.returncode, "--overwrite" in refused.stderr) == (2, True)
    assert (out / "run/result.json").read_bytes() == before
    assert [call_main(*job, "--overwrite").returncode, call_main(*job).returncode] == [0, 0]
    split = load_split(out / "split")
    assert "Q001" not in stems(out / "split", "u0001") and len(calls(made.parent / "calls")) == paid
    assert "when the split was made or reviewed" in (out / "run/result.json").read_text()
    assert read(out / "run/result.json")["split_hash"] == read(out / "split/audit.json")["split_hash"] == split.hash
