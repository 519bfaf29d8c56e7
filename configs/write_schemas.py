"""The published JSON Schemas, made from the typed records. `make schemas` writes them."""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from cueforge.configs.model import Config
from cueforge.schemas.documents import TYPES


class _Plain(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def build() -> dict[str, str]:
    """Return the text of each schema file, by file name."""
    texts = {}
    for name, record in {**TYPES, "config": Config}.items():
        schema = TypeAdapter(record).json_schema(schema_generator=_Plain)
        if name == "config":  # a file holds only what differs from the defaults, or from a preset
            schema["properties"]["extends"] = {"description": "A preset to start from.", "type": "string"}
            del schema["$defs"]["ModelSpec"]["required"]
        schema = {"$schema": _Plain.schema_dialect, **schema, "title": f"Cueforge {name}"}
        texts[f"{name}.schema.json"] = json.dumps(schema, indent=2) + "\n"
    return texts


if __name__ == "__main__":
    for file, text in build().items():
        (Path(sys.argv[1]) / file).write_text(text, encoding="utf-8")
