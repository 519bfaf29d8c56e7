import pytest
import yaml
from handmade import handmade
from huggingface_hub import DatasetCard
from markdown_it import MarkdownIt
from running import edit

from cueforge.schemas import load_split, validate
from cueforge.schemas.card.writing import write_card
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import Audit, Check
from cueforge.schemas.records.manifest import ModelCard


@pytest.fixture
def split(tmp_path):
    return handmade(tmp_path, users=1)


def card(split, audit=None, **changes):
    write_card(Store(split), load_split(split).manifest.model_copy(update=changes), audit)
    return (split / "README.md").read_text()


def test_the_card_shows_the_manifest_and_its_text_stays_text(split):
    model = ModelCard(backend="b", name="a|b\n# c", licence="MIT", note="<img src=x> [a](http://b) *c*")
    text = card(split, models={"draw": model}, dropped_questions={"cue_not_verified": 3}, ruled_out=("pet/cat",))
    assert "| without twins | 1 | 6 | 6 | 7 | 1 | 9 |\n| with twins | 2 | 12 | 12 | 14 | 2 | 18 |" in text
    assert "| questions dropped | cue_not_verified | 3 |" in text
    assert r"| draw | b | a\|b \# c | - | - | MIT | \<img src=x\> \[a\](http\://b) \*c\* |" in text
    assert "pet/cat" in text and "No audit has been run" in text


def test_the_sound_probes_note_is_shown_for_hearing_alone(split):
    whisper = ModelCard(backend="whisper", name="tiny", note="Knows 43 sounds.")
    text = card(split, models={"transcribe": whisper, "hear": whisper})
    assert [line.split()[1] for line in text.splitlines() if "Knows 43 sounds." in line] == ["hear"]


def test_an_audit_stays_only_while_the_split_does(split):
    check = Check(name="leaks", value=0, ok=True, status="passed", message="Fine.", findings=("SECRET",))
    audit = Audit(
        kind="audit", format_version=1, source="s", split_hash=load_split(split).hash, ok=True, checks=[check]
    )
    assert card(split, audit) == card(split)
    assert "The audit passed" in card(split) and "SECRET" not in (split / "audit.json").read_text()
    edit(split / "public/users/u0/questions.json", lambda questions: questions[0].update(text="Changed?"))
    assert "No audit has been run" in card(split) and not (split / "audit.json").exists()
    (split / "audit.json").write_text("{")
    assert "No audit has been run" in card(split)


def test_someone_elses_readme_is_kept(split):
    (split / "README.md").write_text("Mine.")
    assert card(split) == "Mine."


def test_a_stored_card_is_rewritten(split):
    (split / "README.md").write_text("<!-- Cueforge rewrites this file while this line is its first. -->\n\n# Old")
    assert "## Counts" in card(split)


def test_the_authors_words_stay_text_also_in_the_citation_and_the_metadata(split):
    name = "R&D {one}: 100%\n---\n```"
    about = {"name": name, "description": "1. <b>New</b>", "authors": ["A lab", "B_c"], "year": 2030, "limits": ["- x"]}
    (split / "card.yaml").write_text(yaml.safe_dump(about))
    text = card(split)
    assert DatasetCard(text).data.pretty_name == name
    assert "\n1\\. \\<b\\>New\\</b\\>\n" in text and "\n- \\- x\n" in text
    [citation] = [token.content for token in MarkdownIt().parse(DatasetCard(text).text) if token.type == "fence"]
    assert r"title = {{R\&D \textbraceleft{}one\textbraceright{}: 100\% --- ```}}," in citation
    assert r"author = {A lab and B\_c}," in citation and "year = {2030}," in citation


@pytest.mark.parametrize(
    ("backend", "licence", "ids", "terms"),
    [
        ("diffusers", "Apache-2.0", "unknown", []),
        ("collage", "CC BY-SA 4.0; cut-outs by OpenMoji", "cc-by-sa-4.0", ["share-alike"]),
        ("collage", "the folder's: CC0. The rest: CC BY-SA 4.0", ["cc-by-sa-4.0", "other"], ["share-alike"]),
        ("photos", "CC BY-SA 4.0; CC BY-NC 2.0", ["cc-by-sa-4.0", "other"], ["share-alike", "commercially"]),
        ("photos", "CC BY 2.0", "other", []),
    ],
)
def test_media_pass_on_the_licences_of_the_works_in_them(split, backend, licence, ids, terms):
    text = card(split, models={"draw": ModelCard(backend=backend, name="pictures", licence=licence)})
    assert DatasetCard(text).data.license == ids
    assert [term for term in ("share-alike", "commercially") if term in text] == terms


def test_a_mistake_in_the_authors_file_is_found_by_validate(split):
    (split / "card.yaml").write_text("autors: [A lab]")
    assert "card.yaml at /autors: unknown key 'autors'; did you mean 'authors'?" in map(str, validate(split).errors)
