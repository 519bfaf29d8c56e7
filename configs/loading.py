"""Loading of a config from a preset or a file, with overrides applied."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from cueforge.configs.model import Config
from cueforge.schemas.dates import Calendar
from cueforge.schemas.documents import Fault, InvalidData, parse, read_text, read_typed, read_yaml, schema_errors
from cueforge.schemas.errors import InputError, UsageError

Source = str | os.PathLike[str] | Mapping[str, Any] | Config | None
_PRESETS = files("cueforge.configs") / "presets"
_OVERRIDES = "the command line"


def presets() -> list[str]:
    return sorted(file.name.removesuffix(".yaml") for file in _PRESETS.iterdir())


def load_config(source: Source, overrides: Iterable[tuple[str, Any]] = ()) -> Config:
    """Load and validate a config, and apply `overrides`, which are pairs of a dotted key and a value."""
    try:
        # `memories` stays unset unless a layer names it, since only the default may be replaced.
        merged = Config().model_dump(mode="json", exclude={"evaluate": {"memories"}})
        layers = [*_layers(source), (_OVERRIDES, _nest(overrides))]
        for name, layer in layers:
            _normalise(layer, name, ("generate", "start"), lambda day: Calendar().read(day).day.isoformat())
            if faults := schema_errors("config", layer, name):
                raise InvalidData(faults)
            merged = _merge(merged, layer)
        names = " with ".join(name for name, layer in layers if layer)
        config: Config = parse("config", merged, names, Config)
    except InvalidData as error:
        raise UsageError("\n".join(map(_in_dotted_keys, error.faults))) from error
    for key in layers[-1][1].get("evaluate", {}):
        if any(getattr(grid, key, None) for grid in config.evaluate.grids):
            raise UsageError(
                f"{_OVERRIDES}: evaluate.{key} is hidden by evaluate.grids, which sets it too. "
                "Change it there, or add --set 'evaluate.grids=[]'."
            )
    return config


def parse_override(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise UsageError(f"--set {text}: write it as key=value, for example --set generate.users=4")
    try:
        return key.strip(), read_yaml(value, f"--set {key}")
    except InvalidData as error:
        raise UsageError(str(error)) from error


def _normalise(document: Any, file: str, keys: tuple[str, ...], normalise: Callable[[str], str]) -> None:
    """Replace the string at `keys`, if there is one, by its normalised spelling. The schema checks other types."""
    for key in keys[:-1]:
        document = document.get(key) if isinstance(document, dict) else None
    if isinstance(document, dict) and isinstance(written := document.get(keys[-1]), str) and written:
        try:
            document[keys[-1]] = normalise(written)
        except InputError as error:
            raise UsageError(f"{file}: {'.'.join(keys)}: {error}") from error


def _beside(config: Path, written: str) -> str:
    """Return a path from a config file, taken as relative to that file's folder."""
    if re.search(r"[\x00-\x1f]", written):  # in double quotes, YAML reads the \t of "my\traits" as a tab
        raise InputError(f"{written!r} holds a control character; write the path with /")
    return str(config.parent / Path(written).expanduser())


def _in_dotted_keys(fault: Fault) -> str:
    message = fault.message
    if re.search(r"/(api_key_env|base_url|mirrors(/\d+)?)$", fault.pointer):  # the value may be a pasted secret
        message = (
            "base_url and each of the list of mirrors must be like http://host:port/v1, with no password or query, "
            "and api_key_env the NAME of the environment variable that holds the key"
        )
    return ": ".join(filter(None, (fault.file, fault.pointer[1:].replace("/", "."), message)))


def _layers(source: Source) -> list[tuple[str, Any]]:
    """Return the name and content of each preset that the source extends, and last of the source itself."""
    if source is None:
        return []
    if isinstance(source, Config | Mapping):
        name, document = "the config", to_jsonable_python(source, fallback=os.fspath)
        if isinstance(source, Config):
            document["cluster"]["executor"] = source.cluster.executor  # a config's dump leaves this key out
            if "memories" not in source.evaluate.model_fields_set:
                del document["evaluate"]["memories"]
    elif source in presets():
        name, document = f"preset {source}", read_yaml((_PRESETS / f"{source}.yaml").read_bytes(), str(source))
    else:
        name, document = os.fspath(source), _read_file(Path(source))
    if not isinstance(document, dict) or "extends" not in document:
        return [(name, document)]
    if (base := document.pop("extends")) not in presets():
        raise UsageError(f"{name}: extends: there is no preset {base!r}; use one of: {', '.join(presets())}")
    return [*_layers(base), (name, document)]


def _read_file(path: Path) -> Any:
    try:
        document = read_typed(read_text(str(path)), str(path))
    except OSError as error:
        choices = ", ".join(presets())
        raise UsageError(f"{path}: {error.strerror}. Give a YAML file or a preset ({choices}).") from error
    if document is None:
        raise UsageError(f"{path} is empty. Write at least one key, such as 'extends: demo'.")
    for key in ("catalog", "personas"):
        _normalise(document, str(path), ("generate", key), partial(_beside, path))
    return document


def _nest(overrides: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Return the overrides as one nested document. A later override changes only the keys that it names."""
    layer: dict[str, Any] = {}
    for key, value in overrides:
        for name in reversed(key.split(".")):
            value = {name: value}
        layer = _update(layer, value)
    return layer


def _update(below: Any, above: Any) -> Any:
    """Merge two overrides. Unlike `_merge`, this keeps a model's other keys when its backend changes."""
    if not isinstance(below, dict) or not isinstance(above, dict):
        return above
    return below | {key: _update(below.get(key), value) for key, value in above.items()}


def _merge(below: Any, above: Any) -> Any:
    """Merge a layer of a config over the layers below it."""
    if not isinstance(below, dict) or not isinstance(above, dict):
        return above
    if "backend" in below and above.get("backend", below["backend"]) != below["backend"]:
        return above  # a different backend inherits no keys, especially not the model's name
    return below | {key: _merge(below.get(key), value) for key, value in above.items()}
