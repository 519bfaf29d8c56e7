"""Who counts as the same participant, and which twin each one gets."""

import shutil

import pytest
from handmade import handmade
from running import ROOT, edit, read
from viewing import collecting, fill, join

from cueforge.viewer.study.folder import person_of


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    return handmade(tmp_path_factory.mktemp("split"), users=2)


def users_of(study, home):
    return [form["user"] for form in read(study / f"{home.strip('/')}.json")["forms"]]


def submit_all(client, home):
    for number in 1, 2:
        fill(client, f"{home}/{number}")
    return home


@pytest.mark.parametrize("enrol_first", [False, True])
def test_participants_get_each_twin_in_pairs_and_nobody_gets_both(split, tmp_path, enrol_first):
    names = "a", "b", "c", "../d", "e"
    with collecting(split, tmp_path) as client:
        homes = (join(client, name) for name in names)
        homes = [submit_all(client, home) for home in (list(homes) if enrol_first else homes)]
    met = [sorted(users_of(tmp_path, home)) for home in homes]
    assert met == [["u0", "u1-twin"]] * 2 + [["u0-twin", "u1"]] * 2 + [["u0", "u1-twin"]]
    assert [read(tmp_path / f"{home.strip('/')}.json")["number"] for home in homes] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("order", "gets_as_far_as"),
    [
        ("Ann x Bo", "the name"),
        ("x Ann Bo", "the form"),
        ("Ann x Bo", "one answer"),
        ("x y Ann z Bo", "every answer"),
    ],
)
def test_a_name_that_submits_nothing_takes_no_place(split, tmp_path, order, gets_as_far_as):
    with collecting(split, tmp_path) as client:
        for name in order.split():
            form = f"{join(client, name)}/1"
            if name in ("Ann", "Bo"):
                fill(client, form)
            elif gets_as_far_as == "the form":
                client.get(form)
            elif gets_as_far_as == "one answer":
                client.post(f"{form}/answer", data={"question": 1, "text": "A", "seconds": 1})
            elif gets_as_far_as == "every answer":
                fill(client, form, submit=False)
    people = read(tmp_path / "result.json")["rows"][0]["people"]
    assert (people["count"], people["shared"]) == (2, 9)


def test_a_form_that_was_opened_keeps_its_twin(split, tmp_path):
    with collecting(split, tmp_path) as client:
        slow = join(client, "Ann")
        seen = client.get(f"{slow}/1").text
        for name in "Bo", "Cy":
            submit_all(client, join(client, name))
    with collecting(split, tmp_path) as client:
        assert client.get(f"{slow}/1").text == seen
        submit_all(client, slow)
    assert users_of(tmp_path, slow) == ["u0", "u1"]


@pytest.mark.parametrize(
    ("name", "again"),
    [
        ("Ann Lee", " ann\u00a0 LEE"),
        ("Ann Lee", "AnnLee"),
        ("Ann", "An\u200bn"),
        ("Jos\u00e9", "JOSE\u0301"),
        ("P17", "\uff50\uff11\uff17"),
        ("O'Neil", "O\u2019Neil"),
        ("王伟", "王\u3000伟"),
    ],
)
def test_another_way_to_write_a_name_is_the_same_person(split, tmp_path, name, again):
    with collecting(split, tmp_path) as client:
        home = join(client, name)
        assert "That name is taken" in client.post("/", data={"name": again, "begin": ""}).text
        assert client.post("/", data={"name": again}).headers["Location"] == home
    assert len(list((tmp_path / "people").iterdir())) == 1


def test_an_unknown_name_enrols_nobody_and_learns_no_other_name(split, tmp_path):
    with collecting(split, tmp_path) as client:
        join(client, "Annabel")
        page = client.post("/", data={"name": "Anabel<i>"}).text
        assert "Nobody has begun" in page and "Annabel" not in page and "<i>" not in page
        assert client.post("/", data={"name": "\u200b", "begin": ""}).status_code == 400
    assert len(list((tmp_path / "people").iterdir())) == 1


def test_a_stored_study_keeps_its_people_and_their_twins(tmp_path):
    stored = shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "stored")
    study = stored / "study"
    other = shutil.copy(study / f"people/{person_of('p3')}.json", study / f"people/{person_of('p 3')}.json")
    edit(other, lambda person: person.update(name="p 3", number=4, forms=[{"user": "u0001"}]))
    with collecting(stored / "split", study, history="oracle") as client:
        for name, stored_as, user in ("P3", "p3", "u0001-twin"), ("p 3", "p 3", "u0001"), ("p 1", "p1", "u0001"):
            home = client.post("/", data={"name": name}).headers["Location"]
            assert home == f"/people/{person_of(stored_as)}" and client.get(f"{home}/1").is_success
            assert users_of(study, home) == [user]
        fill(client, f"/people/{person_of('p3')}/1")
        fill(client, f"{join(client, 'p5')}/1")
    assert read(study / "result.json")["rows"][0]["people"]["shared"] == 20
