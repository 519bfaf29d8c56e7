"""The part of a reply's JSON Schema that constrained decoders can enforce."""

from collections.abc import Iterator
from typing import Any

_PLAIN = ("type", "enum", "const", "required", "description", "$ref", "minItems", "maxItems", "minimum", "maximum")
_MAPS = ("properties", "$defs")


def reduced(schema: Any) -> Any:
    """Return the schema with only the keywords that constrained decoders can enforce.

    The result accepts every reply that the full schema accepts, and more, so the caller must still validate against the
    full schema.
    """
    if not isinstance(schema, dict):
        return schema
    kept = {key: schema[key] for key in _PLAIN if key in schema}
    kept |= {key: {name: reduced(one) for name, one in schema[key].items()} for key in _MAPS if key in schema}
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        kept["anyOf"] = [reduced(branch) for branch in branches]
    # Each key applies only to what its partner keyword does not cover. The partner is dropped, so the key alone would
    # forbid too much.
    for key, partner in (("items", "prefixItems"), ("additionalProperties", "patternProperties")):
        if key in schema and partner not in schema:
            kept[key] = reduced(schema[key])
    return kept


def _parts(schema: Any) -> Iterator[Any]:
    yield schema
    if isinstance(schema, dict):
        inner = [one for key in _MAPS for one in schema.get(key, {}).values()]
        for one in (*inner, *schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ())):
            yield from _parts(one)


def is_strict(schema: dict[str, Any]) -> bool:
    """Return whether OpenAI's strict mode accepts a reduced schema.

    Every part must have a type, and each object must require all its named keys and allow no others.
    """

    def fits(part: Any) -> bool:
        if not isinstance(part, dict):
            return False
        if "$ref" in part:
            return len(part) == 1
        kinds = part.get("type", ())
        if "object" in kinds:
            named = set(part.get("properties", ()))
            return part.get("additionalProperties") is False and set(part.get("required", ())) == named
        return "items" in part if "array" in kinds else bool(kinds or "anyOf" in part)

    return schema.get("type") == "object" and all(map(fits, _parts(schema)))
