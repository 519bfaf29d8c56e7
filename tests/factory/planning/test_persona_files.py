import json

import pytest

from cueforge.configs.model import Generate
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.people import load_personas
from cueforge.models.backend import Voice
from cueforge.schemas import CueforgeError

PEOPLE = [
    {"name": "Zoë Reed", "age": 34, "gender": "female", "occupation": "nurse, night shift"},
    {"name": "Bo Lind", "age": 58, "gender": "non-binary"},
]
TABLE = 'name|age|gender|occupation\nZoë Reed|34|female|"nurse, night shift"\nBo Lind|58|non-binary|\n'


def personas(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return load_personas(Generate(personas=str(tmp_path / name), users=1))


def records(*arguments):
    return [one.model_dump(exclude_none=True) for one in personas(*arguments)]


@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.txt"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_table_is_read_however_it_is_saved(tmp_path, caplog, name, separator, encoding, end):
    assert records(tmp_path, name, TABLE.replace("|", separator).replace("\n", end), encoding) == PEOPLE
    assert not caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "Our personas, 2025|||\n|||\n\n" + TABLE + "|||\n",
        "Description\n" + TABLE + "Total|92||\n",
        TABLE.replace("name|age|gender|occupation", " Full Name |AGE (years)|Sex|Job_Title"),
        TABLE.replace("name|age|gender|occupation", "姓名|年龄|性别|职业"),
        TABLE.replace("name", "First name|Surname").replace("Zoë ", "Zoë|").replace("Bo ", "Bo|"),
        TABLE.replace("34|female", '"34"|F').replace("58|non-binary|", "58.0| Non-Binary |N/A"),
        TABLE.replace("34|female", "34 years|Female.").replace("58|non-binary|", '"58,0"|non-binary'),
        TABLE.replace("Bo Lind", "\ufeffname|age|gender|occupation\nBo Lind"),
        TABLE.replace("nurse, ", "nurse,\n"),
        "".join(f"|{line}|\n" for line in TABLE.splitlines()),
    ],
)
@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.txt", "\t")])
def test_a_table_is_read_however_it_is_laid_out(tmp_path, text, name, separator):
    assert records(tmp_path, name, text.replace("|", separator)) == PEOPLE


def test_columns_and_lines_that_are_not_used_are_named(tmp_path, caplog):
    text = "Wave 2\n,Name,Sex,Gender,City,Blank\n0,Ann,F,agender,Leeds,\n1,,,,,\n"
    assert records(tmp_path, "a.csv", text) == [{"name": "Ann", "gender": "agender"}]
    assert "columns are ignored: 'column 1', 'Sex', 'City'." in caplog.text
    assert "are ignored: 1, 4." in caplog.text


@pytest.mark.parametrize(
    ("name", "header"), [("a.txt", ""), ("a.txt", "Description\n"), ("a.csv", "Bio\n"), ("a.csv", "persona\n")]
)
def test_a_description_keeps_its_commas(tmp_path, name, header):
    lines = ["A baker, 34, female; quiet", "Name: Bo, age: 58, job: porter", 'A nurse called "Sam"']
    lines.append("Name, age and job are unknown")
    assert records(tmp_path, name, header + "\n".join(lines)) == [{"description": line} for line in lines]


def test_one_stray_tab_makes_no_table(tmp_path):
    assert records(tmp_path, "a.txt", "A\tbaker\n\tA nurse") == [{"description": "A baker"}, {"description": "A nurse"}]


def test_a_chinese_family_name_comes_first(tmp_path):
    assert records(tmp_path, "a.csv", "名,姓,性别\n静,李,女") == [{"name": "李静", "gender": "female"}]


@pytest.mark.parametrize("name", ["a.yaml", "a.json", "a.jsonl"])
def test_records_are_read_as_leniently_as_rows(tmp_path, name):
    written = [
        {"Full name": "Zoë Reed", "Age": "34", "Sex": "Woman", "job": "nurse, night shift"},
        {"name": "Bo Lind", "age": 58.0, "gender": "Non-binary", "occupation": ""},
    ]
    text = "\n".join(map(json.dumps, written)) if name == "a.jsonl" else json.dumps(written)
    assert records(tmp_path, name, text) == PEOPLE


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("a.csv", "\nAnn,34,F\nBo,58,M", "line 2: the table has no header"),
        ("a.txt", "Vorname\tAlter\nAnn\t34", "line 1: the table has no header"),
        ("a.csv", "name,age\n\nAnn,30-39", "line 3: the age '30-39'"),
        ("a.csv", "name,age\nAnn,34.5", "line 2: the age '34.5'"),
        ("a.csv", "name,age\nAnn,1.000", "line 2: the age '1.000'"),
        ("a.csv", "name,age\nAnn,121", "line 2: the age '121'"),
        ("a.csv", "name,sex\nAnn,2", "line 2: the gender '2' is a code"),
        ("a.csv", "name,job\nAnn,nurse, night shift", "line 2: has 3 cells.*in quotes"),
        ("a.csv", "name,job\nAnn,nurse\nExported on Monday", "line 3: has 1 cell"),
        ("a.csv", 'name,job\nAnn,"nurse\nBo,porter', "line 2: .*quotation marks"),
        ("a.csv", "name,job,Job\nAnn,nurse,porter", "line 1: the columns 'job' and 'Job'"),
        ("a.yaml", "- {}\n- {age: old}", "persona 2: the age 'old'"),
        ("a.yaml", "- {job: nurse, occupation: porter}", "persona 1: .*occupation a second time"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_place(tmp_path, name, text, says):
    with pytest.raises(CueforgeError, match=says):
        personas(tmp_path, name, text)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("gender", "heard"), [("non-binary", {"female", "male"}), ("trans woman", {"female"})])
def test_any_gender_is_kept_and_gets_a_name_and_a_voice(tmp_path, language, gender, heard):
    found, catalog = personas(tmp_path, "a.yaml", f"- gender: {gender}"), load_catalog(None, language)
    voices = [Voice(id=one, gender=one, languages=(language,)) for one in ("female", "male")]
    people = [Planner(catalog, Generate(), seed, voices, found).plan(0).person for seed in range(8)]
    assert ({one.gender for one in people}, {one.voice for one in people}) == ({gender}, heard)
    assert all(one.name for one in people)


PORTER = "A night porter who keeps bees."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Personas\n{PORTER}\n", [{"description": PORTER}]),
        (f"User description\n{PORTER}\n", [{"description": PORTER}]),
        (f"ID\tPersona\tAge\n7\t{PORTER}\t58\n", [{"description": PORTER, "age": 58}]),
        ("Persona\tAge\nP 1\t58\n", [{"age": 58}]),
        ("Username\tFull name\nbo58\tBo Lind\n", [{"name": "Bo Lind"}]),
        ("ID,Name,City\n7,Bo Lind,Leeds\n", [{"name": "Bo Lind"}]),
        ("Retired teacher, bio, chemistry\n", [{"description": "Retired teacher, bio, chemistry"}]),
    ],
)
def test_headings_are_told_from_descriptions_and_from_each_other(tmp_path, text, expected):
    assert records(tmp_path, "a.txt", text) == expected
