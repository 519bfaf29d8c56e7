import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved import SAVERS

from cueforge.configs.loading import load_config
from cueforge.configs.model import Generate
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.people import load_personas
from cueforge.schemas import CueforgeError

CATALOG = load_catalog(None)
LINES = "A 71-year-old widow; she still rides her bicycle everywhere.\n\nA quiet night porter.\n"


def personas(tmp_path, name, data, **settings):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return load_personas(Generate(personas=str(tmp_path / name), **settings))


@pytest.mark.parametrize(
    "data", [LINES, LINES.replace("\n", "\r\n").encode("utf-8-sig"), LINES.replace(" ", "\xa0").encode("utf-16")]
)
def test_no_draw_contradicts_a_description(tmp_path, data):
    found = personas(tmp_path, "people.txt", data)
    assert found[1].description == "A quiet night porter."
    for seed in range(6):
        plan = Planner(CATALOG, load_config("gpu").generate, seed, personas=found).plan(0)
        assert (plan.person.age, plan.person.gender, plan.person.occupation) == (71, "female", None)
        assert "commute" not in {topic.trait.id for topic in plan.topics}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("people.yaml", "- {name: A. Porter, gender: Male}\n- {}"),
        ("people.json", '[{"name": "A. Porter", "gender": "male"}, {}]'),
        ("people.jsonl", '{"name": "A. Porter", "gender": "male"}\n{}\n'),
    ],
)
def test_what_a_persona_leaves_out_is_drawn(tmp_path, name, data):
    first, second = Planner(CATALOG, Generate(), 0, personas=personas(tmp_path, name, data)).plans()
    assert (first.person.name, first.person.gender) == ("A. Porter", "male")
    assert all("A. Porter" in question.stem for question in first.questions)
    assert {first.person.occupation, second.person.occupation} <= set(CATALOG.occupations)


def test_a_relatives_age_or_gender_is_not_the_personas(tmp_path):
    found = personas(tmp_path, "people.txt", "A plumber with a 5-year-old girl and an old mother.", users=1)
    people = [Planner(CATALOG, Generate(), seed, personas=found).plan(0).person for seed in range(6)]
    assert {(person.age, person.gender) for person in people} == {(None, "female"), (None, "male")}


def test_dev_and_test_take_different_personas(tmp_path):
    dev, test = (personas(tmp_path, "people.txt", LINES, users=1, part=part) for part in ("dev", "test"))
    assert (len(dev), len(test)) == (1, 1)
    assert dev != test


@pytest.mark.parametrize(
    ("name", "data", "says"),
    [
        ("people.txt", "Only one.", "has 1 personas"),
        ("people.txt", b"Caf\xe9 owner\nBaker", "save it as UTF-8"),
        ("people.txt", "```text\nA baker.\n```", "line 1: .*code fence"),
        ("people.yaml", "", "is empty"),
        ("people.json", "", "not valid JSON"),
        ("people.json", "// mine\n[{}, {}]", "not valid JSON"),
        ("people.json", "[{}, {},\n]", "not valid JSON"),
        ("people.json", "```json\n[{}, {}]\n```", "not valid JSON"),
        ("people.xlsx", "name\nA\nB", "unknown file type"),
        ("people.yaml", "- {}\n- {ocupation: baker}", "at /1/ocupation: .*did you mean 'occupation'"),
        ("people.jsonl", "{}\n{oops", "line 2"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, name, data, says):
    with pytest.raises(CueforgeError, match=says):
        personas(tmp_path, name, data)


def test_a_persona_file_is_relative_to_its_config(tmp_path):
    (tmp_path / "config.yaml").write_text("generate: {personas: people.txt}")
    assert load_config(tmp_path / "config.yaml").generate.personas == str(tmp_path / "people.txt")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.TXT", "Zoë sails.\n\n\ufeff😀 Bo\n"),
        ("a.jsonl", '{"description": "Zoë sails."}\n{"description": "\\ud83d\\ude00 Bo"}\n'),
        ("a.json", '[\n\t{"description": "Zoë sails."},\n\t{"description": "\\ud83d\\ude00 Bo"}\n]'),
        ("a.yml", "- description: >\n    Zoë\n    sails.\n- description: 😀 Bo\n"),
    ],
)
@given(SAVERS, st.sampled_from(["NFC", "NFD"]))
def test_personas_are_the_same_however_they_are_saved(tmp_path_factory, name, text, save, accents):
    found = personas(tmp_path_factory.mktemp("people"), name, save(unicodedata.normalize(accents, text)))
    assert [one.description for one in found] == ["Zoë sails.", "😀 Bo"]
