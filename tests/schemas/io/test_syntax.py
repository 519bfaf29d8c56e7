import json

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from saved import SAVERS

from cueforge.schemas.documents import InvalidData, read_json, read_yaml
from cueforge.schemas.errors import Refused
from cueforge.schemas.io.syntax import json_of, yaml_of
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


@pytest.mark.parametrize(("write", "read"), [(json.dumps, json_of), (yaml.safe_dump, yaml_of)])
@given(VALUES)
def test_the_limits_are_exact_and_an_alias_counts_as_what_it_stands_for(write, read, value):
    inner = [value]
    document = [inner, [inner]]
    text, (values, levels) = write(document), shape(document)
    assert read(text, Bounds(10**6, values, levels)) == document
    with pytest.raises(Refused, match="keys and values"):
        read(text, Bounds(10**6, values - 1, levels))
    with pytest.raises(Refused, match="nested deeper"):
        read(text, Bounds(10**6, values, levels - 1))


@settings(max_examples=400)
@example(["!!bool ", "a"])
@example(["!!int ", '"', '"'])
@example(["!!map ", "a"])
@given(st.lists(st.sampled_from([*'[]{}:,"\\a1 \n\t\0é', "- ", ": ", "? ", "&a ", "*a", "<<", "!!set ", "!!float "])))
def test_any_text_gives_a_value_or_a_fault_of_its_file(pieces):
    for read in (read_json, read_yaml):
        try:
            read("".join(pieces).encode(), "f")
        except InvalidData as error:
            assert [fault.file for fault in error.faults] == ["f"]


def test_a_yaml_number_is_what_it_looks_like():
    assert read_yaml("[010, 1e-3, 26E9, 1:30, 0x10, 1_000]", "f") == [10, 0.001, "26E9", "1:30", 16, 1000]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"a: 1\r\nb: caf\xe9", "line 2 is not Unicode text; save it as UTF-8"),
        (b"```yaml\na: 1\n```", "line 1: .*remove the code fence"),
        (b"a:\n\tb: 1", "line 2: .*spaces, not tabs"),
        ("a: 1\nb:\xa02\nc: 3".encode(), "line 2: .*no-break"),
        (b'a: "C:\\Users\\me"', "line 1: .*single quotes"),
        (b"a: &a [1, *a]", "line 1: the alias .* inside its own value"),
        (b"a: *b", "line 1: .*undefined alias"),
    ],
)
def test_a_slip_in_yaml_is_named(data, says):
    with pytest.raises(InvalidData, match=says):
        read_yaml(data, "f")
