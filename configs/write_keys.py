"""Generation of the manual's tables of config keys. The tables replace the end of the page given as the argument."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from cueforge.configs.model import Config, ModelSpec, Roles

MARK = "<!-- The rest is written by: make schemas -->\n"
_HEAD = "| Key | Default | Takes | Meaning |\n|---|---|---|---|\n"
_KINDS = {"string": "text", "object": "mapping", "boolean": "`true`, `false`", "null": "`null`"}


def _takes(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        first, *others = map(_takes, schema["anyOf"])
        return ", or ".join([first, *("a list" if other == f"list of {first}" else other for other in others)])
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if schema.get("type") == "array":
        return f"list of {_takes(schema['items'])}"
    kind: str = schema.get("format") or schema.get("type", "object")
    kind = _KINDS.get(kind, kind)
    if "maximum" in schema:
        return f"{kind}, {schema['minimum']} to {schema['maximum']}"
    bounds = [f" {sign} {schema[key]}" for key, sign in (("minimum", "≥"), ("exclusiveMinimum", ">")) if key in schema]
    return "".join([kind, *bounds])


def _shown(value: Any) -> str:
    """Format a value as it would be typed after --set."""
    return f"`{yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=1000).strip()[1:-1]}`"


def _row(record: type[BaseModel], name: str, key: str, *cells: str) -> str:
    if not (meaning := record.model_fields[name].description):
        raise ValueError(f"{key} has no meaning to show; write a docstring under {record.__name__}.{name}")
    return f"| {' | '.join([f'`{key}`', *cells, ' '.join(meaning.split())])} |\n"


def rows(record: BaseModel, prefix: str) -> Iterator[str]:
    """Yield a table row for each key under a record, with the record's value as the default."""
    kind, values = type(record), record.model_dump(mode="json")
    for name, schema in kind.model_json_schema()["properties"].items():
        if isinstance(inner := getattr(record, name), BaseModel):
            yield from rows(inner, f"{prefix}{name}.")
        else:
            default = "the role's" if kind is ModelSpec and name in ("backend", "name") else _shown(values.get(name))
            yield _row(kind, name, prefix + name, default, _takes(schema))


def build() -> str:
    config = Config()
    specs = config.models.model_dump(mode="json")
    named = {
        role: spec and {key: spec[key] for key in ("backend", "name") if spec[key]} for role, spec in specs.items()
    }
    roles = (_row(Roles, role, f"models.{role}", _shown(spec)) for role, spec in named.items())
    sections = {
        "The seed": _HEAD + _row(Config, "seed", "seed", _shown(config.seed), "integer"),
        "`generate`": _HEAD + "".join(rows(config.generate, "generate.")),
        "`evaluate`": _HEAD + "".join(rows(config.evaluate, "evaluate.")),
        "`models`": "| Key | Default | Meaning |\n|---|---|---|\n" + "".join(roles),
        "Each model": _HEAD + "".join(rows(config.models.draw, "models.ROLE.")),
        "`cluster`": _HEAD + "".join(rows(config.cluster, "cluster.")),
    }
    return "".join(f"\n## {title}\n\n{table}" for title, table in sections.items())


def rewritten(page: str) -> str:
    """Return the page with everything after `MARK` replaced by the current tables."""
    return page.partition(MARK)[0] + MARK + build()


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.write_text(rewritten(file.read_text(encoding="utf-8")), encoding="utf-8")
