"""Validation of a memory's class and its options."""

import dataclasses
import inspect
import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError

from cueforge.evaluate.common.memory import Memory
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError

_ROLES = "answer", "see", "embed", "encode", "rerank"


def check_class(kind: Any) -> type[Memory]:
    if not (isinstance(kind, type) and issubclass(kind, Memory)):
        raise UsageError("it is not a memory; make it a subclass of cueforge.evaluate.Memory")
    if lacking := sorted(kind.__abstractmethods__):
        raise UsageError(f"it is abstract; define {' and '.join(lacking)}")
    for name in ("write", "recall", "close"):
        method = getattr(kind, name)
        if not any(map(inspect.iscoroutinefunction, (method, inspect.unwrap(method)))):
            raise UsageError(f"its {name} is not a coroutine; define it with `async def`, and with no `yield`")
    try:
        inspect.signature(kind).bind(None)
    except TypeError as error:
        raise UsageError(f"its __init__ must take the context alone ({error}); put settings in Options") from error
    roles: Any = kind.roles
    if not isinstance(roles, tuple | list):
        raise UsageError(f'its roles are {roles!r}; make them a tuple, as in ("embed",)')
    for role in roles:
        if role not in _ROLES:
            raise UsageError(f"it lists the unknown role {role!r}; {suggest(str(role), _ROLES)}")
    if not isinstance(kind.ranked, bool):
        raise UsageError(f"its ranked is {kind.ranked!r}; make it True or False")
    gpus: Any = kind.gpus
    if not isinstance(gpus, int | float) or not (0.01 <= gpus < 1 or (gpus >= 0 and gpus % 1 == 0)):
        raise UsageError(f"its gpus are {gpus!r}; give a whole number, or a share of one GPU from 0.01")
    if kind.Options is not None and _keys(kind.Options) is None:
        raise UsageError("its Options must be a dataclass or a pydantic model")
    return kind


def _keys(form: Any) -> list[str] | None:
    if isinstance(form, type) and issubclass(form, BaseModel):
        return [field.alias or name for name, field in form.model_fields.items()]
    return [field.name for field in dataclasses.fields(form)] if dataclasses.is_dataclass(form) else None


def parse_options(name: str, kind: type[Memory], options: Mapping[str, JsonValue]) -> Any:
    """Validate a memory's options, and return them as an instance of its `Options`, or None if it has no `Options`.

    An unknown key is rejected at any depth, unless a pydantic model allows extra keys.
    """
    place = f"evaluate.options.{name}"
    if kind.Options is None:
        if options:
            raise UsageError(f"{place}.{next(iter(options))}: {name} takes no options; remove {', '.join(options)}")
        return None
    allows = getattr(kind.Options, "model_config", {}).get("extra") == "allow"
    try:
        return TypeAdapter(kind.Options).validate_json(json.dumps(dict(options)), extra=None if allows else "forbid")
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            path, message = [str(step) for step in fault["loc"]], fault["msg"].removeprefix("Value error, ")
            if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
                hint = suggest(path[0], known) if len(path) == 1 and (known := _keys(kind.Options)) else "remove it"
                message = f"{name} has no such option; {hint}"
            faults.append(f"{'.'.join([place, *path])}: {message}")
        raise UsageError("; ".join(faults)) from error
    except Exception as error:
        raise UsageError(f"{place}: its Options cannot be made ({type(error).__name__}: {error})") from error
