"""The part of a reply's JSON Schema that constrained decoders can enforce."""

from collections.abc import Iterator
from typing import Any

_KEPT = ("type", "enum", "const", "required", "description", "$ref", "minItems", "maxItems", "minimum", "maximum")
_SCHEMA_MAPS = ("properties", "$defs")


def reduce_schema(schema: Any) -> Any:
    """Return the schema with only the keywords that constrained decoders can enforce.

    The result accepts every reply that the full schema accepts, and more, so the caller must still validate against the
    full schema.
    """
    if not isinstance(schema, dict):
        return schema
    kept = {key: schema[key] for key in _KEPT if key in schema}
    for key in _SCHEMA_MAPS:
        if key in schema:
            kept[key] = {name: reduce_schema(child) for name, child in schema[key].items()}
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        kept["anyOf"] = [reduce_schema(branch) for branch in branches]
    # Each key applies only to what its partner keyword does not cover. The partner is dropped, so the key alone would
    # forbid too much.
    for key, partner in (("items", "prefixItems"), ("additionalProperties", "patternProperties")):
        if key in schema and partner not in schema:
            kept[key] = reduce_schema(schema[key])
    return kept


def _subschemas(schema: Any) -> Iterator[Any]:
    yield schema
    if isinstance(schema, dict):
        children = [child for key in _SCHEMA_MAPS for child in schema.get(key, {}).values()]
        children += schema.get("anyOf", ())
        if "items" in schema:
            children.append(schema["items"])
        for child in children:
            yield from _subschemas(child)


def is_strict(schema: dict[str, Any]) -> bool:
    """Return whether OpenAI's strict mode accepts a reduced schema.

    Every part must have a type, and each object must require all its named keys and allow no others.
    """

    def is_accepted(part: Any) -> bool:
        if not isinstance(part, dict):
            return False
        if "$ref" in part:
            return len(part) == 1
        kinds = part.get("type", ())
        if "object" in kinds:
            named = set(part.get("properties", ()))
            return part.get("additionalProperties") is False and set(part.get("required", ())) == named
        return "items" in part if "array" in kinds else bool(kinds or "anyOf" in part)

    return schema.get("type") == "object" and all(map(is_accepted, _subschemas(schema)))
