import json
import shutil

import pytest
import yaml
from evaluating import configured
from jsonschema import Draft202012Validator
from reviewing import applied, decide
from running import ROOT, read, write_described

from cueforge.audit import audit
from cueforge.evaluate import predict
from cueforge.formats.exporting import export_split
from cueforge.schemas import Question
from cueforge.schemas.documents import InvalidData, dump
from cueforge.schemas.io.store import Store
from cueforge.schemas.review.originals import Originals
from cueforge.schemas.review.sampling import draw_sample
from cueforge.schemas.split import USER_FILES

FOLDER = ROOT / "schemas/json"


def test_the_published_schemas_are_in_step_with_the_records(tmp_path):
    write_described("write_schemas", tmp_path)
    published, written = ({file.name: file.read_text() for file in folder.iterdir()} for folder in (FOLDER, tmp_path))
    assert published == written, "run: make schemas"


def test_a_plain_validator_accepts_every_file_of_a_run_and_rejects_another_kind(finished, tmp_path):
    documents = {name: read(finished.out / "split" / file.format("u0001")) for name, file in USER_FILES.items()}
    documents |= {name: read(finished.out / f"split/gold/{name}.json") for name in ("catalog", "config")}
    documents["script"] = read(finished.out / "split/gold/users/u0001/script.json")
    documents["manifest"] = read(finished.out / "split/manifest.json")
    documents["result"] = read(finished.out / "run/result.json")
    documents["answer"] = json.loads((finished.out / "run/answers.jsonl").read_text().splitlines()[0])
    documents["audit"] = audit(finished.out / "split", models=False, out=tmp_path).model_dump(mode="json")
    documents["personas"] = [{"name": "Kim", "description": "Lives by the sea."}]
    documents["study"] = read(ROOT / "tests/stored/format-1/study/study.json")
    documents["submission"] = read(min((ROOT / "tests/stored/format-1/study/people").iterdir()))
    documents["invitations"] = {"kind": "invitations", "format_version": 1, "invited": [{"name": "a", "token": None}]}
    documents["card"] = {"name": "Kitchens", "authors": ["A lab"]}
    export_split(finished.out / "split", tmp_path / "sealed", "split", seal=True)
    predict(tmp_path / "sealed", tmp_path / "replies", configured("no-context", sample=1))
    documents["systems"] = read(tmp_path / "replies/systems.json")
    documents["prediction"] = read(tmp_path / "replies/predictions.jsonl")
    reviewed = shutil.copytree(finished.out / "split", tmp_path / "reviewed")
    decide(reviewed, "u0001", "Q001", "drop")
    draw_sample(Originals(Store(reviewed)), 2, None)
    applied(reviewed)
    documents["review"] = yaml.safe_load((reviewed / "gold/review.yaml").read_text())
    documents |= {f"review-{name}": read(reviewed / f"gold/review/{name}.json") for name in ("applied", "sample")}
    assert len(documents) == len(list(FOLDER.iterdir())) - 2  # no run writes a catalog extension or the OpenAPI file
    for name in documents:
        schema = read(FOLDER / f"{name}.schema.json")
        assert schema["$schema"] == "https://json-schema.org/draft/2020-12/schema"
        Draft202012Validator.check_schema(schema)
        assert [kind for kind, one in documents.items() if Draft202012Validator(schema).is_valid(one)] == [name]


def test_nothing_is_written_that_its_schema_rejects():
    with pytest.raises(InvalidData, match=r"q\.json at /0/text"):
        dump("question", [Question.model_construct(id="Q1", text="")], "q.json")


@pytest.mark.parametrize("name", ["a b", "odd [1]*", "a::b", "100%#?", "数据"])
def test_a_folder_name_is_only_a_name(tmp_path, name):
    store = Store(tmp_path / name)
    (store / "inner").write("x/y.txt", b"1")
    assert store.files() == ["inner/x/y.txt"]
    assert (tmp_path / name / "inner/x/y.txt").read_bytes() == b"1"


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("disk full")

    store = Store(tmp_path)
    store.write("a", b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="disk full"):
        store.write("a", b"new")
    assert (store.files(), store.read("a")) == (["a"], b"old")
