import json

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from saved import SAVERS

from cueforge.schemas.documents import InvalidData, read_json, read_yaml
from cueforge.schemas.errors import InputError
from cueforge.schemas.io.syntax import parse_json, parse_yaml
from cueforge.schemas.limits import Bounds

TEXTS = st.text('aé茶😀 :,[{"\\', max_size=5)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


def shape(value):
    """How many keys and values, and how many levels."""
    if not isinstance(value, dict | list):
        return 1, 0
    inner = [shape(one) for one in ([*value, *value.values()] if isinstance(value, dict) else value)]
    return 1 + sum(values for values, _ in inner), 1 + max((levels for _, levels in inner), default=0)


@given(VALUES, SAVERS)
def test_a_document_is_the_same_however_it_is_saved(value, save):
    document = {"a": value}
    assert read_json(save(json.dumps(document, indent="\t", ensure_ascii=False)), "f") == document
    assert read_yaml(save(yaml.safe_dump(document, allow_unicode=True)), "f") == document


@pytest.mark.parametrize(("write", "read"), [(json.dumps, parse_json), (yaml.safe_dump, parse_yaml)])
@given(VALUES)
def test_the_limits_are_exact_and_an_alias_counts_as_what_it_stands_for(write, read, value):
    inner = [value]
    document = [inner, [inner]]
    text, (values, levels) = write(document), shape(document)
    assert read(text, Bounds(10**6, values, levels)) == document
    with pytest.raises(InputError, match="keys and values"):
        read(text, Bounds(10**6, values - 1, levels))
    with pytest.raises(InputError, match="nested deeper"):
        read(text, Bounds(10**6, values, levels - 1))


@settings(max_examples=400)
@example(["!!bool ", "a"])
@example(["!!int ", '"', '"'])
@example(["!!map ", "a"])
@given(st.lists(st.sampled_from([*'[]{}:,"\\a1 \n\t\0é', "- ", ": ", "? ", "&a ", "*a", "<<", "!!set ", "!!float "])))
def test_any_text_gives_a_value_or_an_error_of_its_file(pieces):
    for read in (read_json, read_yaml):
        try:
            read("".join(pieces).encode(), "f")
        except InvalidData as error:
            assert [fault.file for fault in error.faults] == ["f"]


def test_a_yaml_number_is_what_it_looks_like():
    assert read_yaml("[010, 1e-3, 26E9, 1:30, 0x10, 1_000]", "f") == [10, 0.001, "26E9", "1:30", 16, 1000]


def test_yaml_as_people_type_it():
    text = "a:\t[yes, off, 2024-01-02, mine:Memory, http://127.0.0.1/v1]\t# a comment\n0: a"
    assert read_yaml(text, "f") == {"a": [True, False, "2024-01-02", "mine:Memory", "http://127.0.0.1/v1"], "0": "a"}


def test_a_key_that_overrides_a_merged_one_is_no_duplicate():
    assert read_yaml("a: &a {x: 1}\nb: {c: &c {<<: *a, x: 2}}\nd: {<<: *c}", "f")["d"] == {"x": 2}


def test_a_json_error_gives_its_line_and_column():
    with pytest.raises(InvalidData, match=r"f: is not valid JSON .*line 2 column 2"):
        read_json(b"[1,\n // two\n 2]", "f")


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"a: 1\r\nb: caf\xe9", "line 2 is not Unicode, perhaps Windows-1252; save it as UTF-8"),
        (b"```yaml\na: 1\n```", "line 1, column 1: found character"),
        (b"a:\n\tb: 1", "line 2, column 1: found character"),
        ("a: 1\nb:\xa02\nc: 3".encode(), "line 2, column 1: while scanning a simple key; line 3, column 1: could not"),
        (b'a: "C:\\Users\\me"', "line 1, column 9: "),
        (b"a: &a [1, *a]", "line 1: the alias .* inside its own value"),
        (b"a: *b", "line 1, column 4: found undefined alias"),
        (b"a: &a {x: 1}\nb: {<<: *a, y: 2,\n y: 3}", "line 3: duplicate key 'y'"),
        (b"1: a\n'1': b", "line 2: duplicate key '1'"),
    ],
)
def test_a_yaml_error_gives_its_line(data, says):
    with pytest.raises(InvalidData, match=says):
        read_yaml(data, "f")
