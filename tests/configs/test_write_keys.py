import pytest
import yaml
from manual import Page, text
from running import ROOT, write_described

from cueforge.configs.loading import load_config
from cueforge.configs.model import Config, ModelSpec
from cueforge.configs.write_keys import rows
from cueforge.schemas.base import Record

PAGE = ROOT / "docs/reference/configuration.md"


def keys(document, prefix=""):
    for key, value in document.items():
        opened = isinstance(value, dict) and value and prefix != "models."
        yield from keys(value, f"{prefix}{key}.") if opened else [prefix + key]


def test_the_page_is_in_step_with_the_model(tmp_path):
    page, copy = PAGE.read_text(encoding="utf-8"), tmp_path / "page.md"
    copy.write_text(page + "| `generate.gone` | `3` |\n", encoding="utf-8")
    write_described("write_keys", copy)
    assert copy.read_text(encoding="utf-8") == page, "run: make schemas"


def test_every_key_is_listed_with_a_default_that_changes_nothing():
    listed = {text(row["Key"]): text(row["Default"]) for row in map(dict, Page(PAGE).rows("Default"))}
    stored, of_a_model = keys(Config().model_dump()), (f"models.ROLE.{key}" for key in ModelSpec.model_fields)
    assert listed.keys() == {*stored, *of_a_model, "cluster.executor"}
    given = [(key.replace("ROLE", "see"), yaml.safe_load(value)) for key, value in listed.items()]
    assert load_config(None, [(key, value) for key, value in given if value != "the role's"]) == Config()


def test_a_key_without_a_meaning_is_rejected():
    class Section(Record):
        size: int = 1

    with pytest.raises(ValueError, match=r"mine\.size has no meaning to show; write a docstring under Section\.size"):
        list(rows(Section(), "mine."))
