import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from published import HAYSTACK, longmemeval, put

from cueforge.formats.common import stream
from cueforge.formats.common.reading import Position, Reading
from cueforge.formats.opening import as_split, validate_any
from cueforge.schemas.io.store import Store

TEXTS = st.text('a茶😀 \n\0\\ud8"', max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats(-1e300, 1e300, allow_subnormal=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)
ITEM = json.dumps(longmemeval()[0]).encode()


def top():
    return Position(Reading("", ""), "file")


def streamed(data, place=None):
    Store("memory://stream").write("a.json", data)
    return [item for _, item in stream.items(Store("memory://stream/a.json"), place or top())]


@given(st.lists(VALUES), st.booleans(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.integers(12, 40))
def test_the_items_are_those_of_the_whole_document_wherever_it_is_cut(values, escaped, encoding, chunk):
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(stream, "_CHUNK", chunk)
        assert streamed(json.dumps(values, ensure_ascii=escaped).encode(encoding)) == values


def test_half_a_character_is_replaced_and_counted():
    place, data = top(), rb'["a\ud83d\u0041", "\uDE00b", "\\ud83d", "\ud83d\ude00"]'
    assert streamed(data, place) == ["a\ufffdA", "\ufffdb", r"\ud83d", "😀"]
    assert len(list(place.reading.grouped_warnings())) == 2


@pytest.mark.parametrize(
    ("data", "pointer", "words"),
    [
        (b"[" + ITEM + b"," + ITEM[: ITEM.index(b"bowline")], f"/1/{HAYSTACK}/0/1/content", "premature EOF"),
        (b"[" + ITEM + b', {"answer": NaN}]', "/1/answer", "NaN"),
        (b"[" + ITEM + b', {"answer": 1, "answer": 2}]', "/1", "duplicate key 'answer'"),
        (ITEM + b"\n" + ITEM, "", "trailing garbage"),
        (b"[" + ITEM + b', "caf\xe9"]', "", "save it as UTF-8"),
        (b"[" + ITEM + b"," + b"[" * 5000, "/1", "limit of 64 levels"),
        (b"version 1 of a pointer", "", "not valid JSON"),
        (b"```json\n[]\n```", "", "invalid char in json text"),
        (b"", "", "not valid JSON"),
        (b"PAR1 and no more", "", "not valid Parquet"),
    ],
    ids=range(10),
)
def test_damage_is_named_with_its_place(tmp_path, data, pointer, words):
    [fault] = validate_any(put(tmp_path, "a.json", data)).errors
    assert (fault.file.endswith("a.json"), fault.pointer, words in fault.message) == (True, pointer, True)


def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(items):
        item = longmemeval()[0]
        item[HAYSTACK][0][1]["content"] = "A knot. " * 25_000
        file = put(tmp_path, "a.json", [item | {"question_id": str(number)} for number in range(items)])
        tracemalloc.start()
        try:
            with as_split(file, Store(tmp_path / "splits")):
                assert validate_any(file).counts["users"] == items
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # builds the validators
    assert peak(20) < 1.5 * peak(3)
