"""The card of an export."""

import re

import pytest
import yaml
from handmade import handmade
from huggingface_hub import DatasetCard
from published import sibling
from running import call_main, edit

from cueforge.formats.exporting import export_split
from cueforge.formats.importing import import_split
from cueforge.schemas import load_split
from cueforge.schemas.card.facts import Facts
from cueforge.schemas.card.writing import render_card

KINDS = {
    "split": ("split", False),
    "sealed": ("split", True),
    "parquet": ("parquet", False),
    "sealed-parquet": ("parquet", True),
    "cue-mem": ("cue-mem", False),
}
COLLAGE = {"backend": "collage", "name": "collage", "licence": "CC BY-SA 4.0; cut-outs by OpenMoji (openmoji.org)"}


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    source = handmade(folder / "source", users=2)
    edit(source / "manifest.json", lambda manifest: manifest.update(models={"draw": COLLAGE}))
    edit(source / "gold/config.json", lambda config: config.update(generate={"cue_size": 0.11, "personas": "SECRET"}))
    (source / "card.yaml").write_text(yaml.safe_dump({"name": "Kitchens", "licence": "CC BY 4.0"}))
    call_main("audit", source, "--no-models")
    for kind, (name, seal) in KINDS.items():
        export_split(source, folder / kind, name, seal=seal)
    return folder


def shared_part(folder):
    return re.sub(r"(?s)## Files.*?(?=## Counts)", "", DatasetCard.load(folder / "README.md").text)


@pytest.mark.parametrize("kind", KINDS)
def test_every_export_has_the_splits_card(exports, kind):
    text = shared_part(exports / kind)
    assert text == shared_part(exports / "source")
    for part in (
        "cut-outs by OpenMoji",
        "| long_pattern | 2 | 6 | 8 |",
        "| cue_size | 0.11 |",
        "| draw | collage |",
        "| letter-balance |",
        "## Limits",
        "@misc{kitchens,",
    ):
        assert part in text
    assert "SECRET" not in text
    assert DatasetCard.load(exports / kind / "README.md").data.license == ["cc-by-4.0", "cc-by-sa-4.0"]
    assert (exports / kind / "audit.json").exists() != KINDS[kind][1]


def test_an_open_copy_keeps_the_authors_licence_when_it_is_exported_again(exports, tmp_path):
    export_split(exports / "split", tmp_path, "split", seal=True)
    assert shared_part(tmp_path) == shared_part(exports / "source")


def test_an_imports_release_counts_its_tasks_and_claims_no_sides(tmp_path):
    import_split(sibling(tmp_path / "set", "locomo"), tmp_path / "split")
    [warning] = export_split(tmp_path / "split", tmp_path / "out", "split", seal=True)
    assert "secret only if those of LoCoMo are" in warning
    assert "| Task | All |" in shared_part(tmp_path / "out")


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_datasets_loads_the_questions_of_every_export(exports, tmp_path, monkeypatch, kind):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    from datasets import load_dataset

    questions = load_dataset(str(exports / kind), split="test", cache_dir=str(tmp_path))
    assert len(questions) == (18 if KINDS[kind][1] else 36)
    assert questions[0]["question" if kind == "cue-mem" else "text"].startswith("Which pet is it?")


def test_an_export_shows_no_stale_audit_and_says_that_it_leaves_out_the_authors_readme(tmp_path):
    source = handmade(tmp_path / "source", users=1)
    call_main("audit", source, "--no-models")
    edit(source / "public/users/u0/questions.json", lambda questions: questions[0].update(text="Changed?"))
    (source / "README.md").write_text("Mine.")
    [warning] = export_split(source, tmp_path / "out", "parquet")
    assert "card.yaml" in warning
    assert "No audit has been run" in (tmp_path / "out/README.md").read_text()
    assert not (tmp_path / "out/audit.json").exists() and (source / "audit.json").exists()


def test_only_a_split_with_clips_speaks_of_its_voices(exports):
    manifest = load_split(exports / "source").manifest
    for clips in (0, 1):
        users = [
            user.model_copy(update={"counts": user.counts.model_copy(update={"clips": clips})})
            for user in manifest.users
        ]
        assert (b"Voices are" in render_card(Facts(manifest.model_copy(update={"users": users})))) == bool(clips)
