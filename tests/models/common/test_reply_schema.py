"""The part of a JSON Schema that is sent to a constrained decoder."""

from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from cueforge.models.common.reply_schema import is_strict, reduce_schema

LEAVES = [{"type": "string", "maxLength": 0}, {"type": "integer", "multipleOf": 2}, {"enum": [1, "a"]}, True, False]
SCHEMAS = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.one_of(
        st.fixed_dictionaries({"items": inner}, optional={"prefixItems": st.lists(inner, min_size=1, max_size=1)}),
        st.fixed_dictionaries(
            {"additionalProperties": inner},
            optional=dict.fromkeys(("properties", "patternProperties"), st.fixed_dictionaries({"a": inner})),
        ),
        st.dictionaries(st.sampled_from(["oneOf", "anyOf", "allOf"]), st.lists(inner, min_size=1, max_size=2)),
        st.fixed_dictionaries({"not": inner}),
    ),
    max_leaves=4,
)


@given(st.lists(SCHEMAS, min_size=4, max_size=4))
def test_a_reduced_schema_admits_all_that_the_whole_one_does(schemas):
    atoms = ["", "a", 1, 2]
    for schema in schemas:
        whole, part = Draft202012Validator(schema), Draft202012Validator(reduce_schema(schema))
        for reply in (*atoms, *([one] for one in atoms), *({key: one} for one in atoms for key in "ab")):
            assert part.is_valid(reply) or not whole.is_valid(reply)


def test_a_property_named_like_a_keyword_is_kept_and_an_open_inner_object_is_not_strict():
    closed = {"type": "object", "required": ["format"], "additionalProperties": False}
    schema = closed | {"properties": {"format": {"type": "array", "items": {"type": "string", "enum": ["a"]}}}}
    assert reduce_schema(schema) == schema
    assert is_strict(schema)
    assert not is_strict(closed | {"properties": {"format": {"type": "array", "items": {"type": "object"}}}})
