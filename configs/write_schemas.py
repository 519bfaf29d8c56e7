"""The published JSON Schemas, made from the typed records. `make schemas` writes them."""

import json
import sys
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from cueforge.configs.model import Config
from cueforge.schemas.base import Language
from cueforge.schemas.documents import TYPES


class _Plain(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _catalog_extension() -> dict[str, Any]:
    """Return the schema of a catalog file that holds only what it adds to a built-in one, changes or removes."""
    schema = TypeAdapter(TYPES["catalog"]).json_schema(schema_generator=_Plain)
    for name, record in schema["$defs"].items():
        record["required"] = ["id"] if name in ("Place", "Trait", "Value", "Aside") else []
        record["properties"].get("values", {}).pop("minItems", None)
    schema["required"] = ["extends"]
    schema["properties"]["extends"] = {"description": "The built-in catalog to start from.", "enum": get_args(Language)}
    schema["properties"]["remove"] = {
        "description": "The ids of built-in traits to leave out. The details of a person or a pet go with them.",
        "type": "array",
        "items": {"type": "string"},
    }
    return schema


def build() -> dict[str, str]:
    """Return the text of each schema file, by file name."""
    records = {**TYPES, "config": Config}
    schemas = {name: TypeAdapter(record).json_schema(schema_generator=_Plain) for name, record in records.items()}
    texts = {}
    for name, schema in (schemas | {"catalog-extension": _catalog_extension()}).items():
        if name == "config":  # a file holds only what differs from the defaults, or from a preset
            schema["properties"]["extends"] = {
                "description": "A preset to start from, or several, of which a later one wins.",
                "type": ["string", "array"],
                "items": {"type": "string"},
            }
            del schema["$defs"]["ModelSpec"]["required"]
        published = {"$schema": _Plain.schema_dialect, **schema, "title": f"Cueforge {name}"}
        texts[f"{name}.schema.json"] = json.dumps(published, indent=2) + "\n"
    return texts


if __name__ == "__main__":
    for file, text in build().items():
        (Path(sys.argv[1]) / file).write_text(text, encoding="utf-8")
