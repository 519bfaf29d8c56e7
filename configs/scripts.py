"""Which settings a script fixes, because its words depend on them, and which a re-roll may change."""

from collections.abc import Iterator, Mapping
from typing import Any

from cueforge.configs.model import Generate
from cueforge.schemas.errors import UsageError

_FREE = {
    *("script", "users", "twins", "extra_traits", "image_options", "tokenizer", "attempts", "max_dropped"),
    *("recurrences", "sound_rounds", "cue_size", "cue_db", "cue_db_spread", "decoy_objects", "decoy_sounds"),
}


def fixed_settings(written_with: Generate) -> dict[str, Any]:
    return written_with.model_dump(mode="json", exclude=_FREE)


def _conflicts(given: Mapping[str, Any], written_with: Generate) -> Iterator[str]:
    """Yield each given setting that the script does not have, with the script's value."""
    if given.get("users", 0) > written_with.users:
        yield f"generate.users is at most {written_with.users}"
    for key, fixed in fixed_settings(written_with).items():
        if isinstance(fixed, dict):
            differing = [name for name, count in given.get(key, {}).items() if count != fixed.get(name, 0)]
            yield from (f"generate.{key}.{name} is {fixed.get(name, 0)}" for name in differing)
        elif given.get(key, fixed) != fixed:
            yield f"generate.{key} is {fixed!r}"


def check_fits_script(name: str, given: Mapping[str, Any], written_with: Generate) -> None:
    """Raise UsageError if the `generate` section of the config `name` asks for other words than the script has."""
    if conflicts := list(_conflicts(given, written_with)):
        raise UsageError(
            f"{name}: a re-roll keeps its script's words, so {', and '.join(conflicts)}. "
            "Leave that out, or write new words."
        )


def keeps_script(document: Mapping[str, Any], written_with: Generate) -> bool:
    """Return whether a config can keep a preset's script: it names no writer, and needs no other words."""
    return "write" not in document.get("models", {}) and not any(_conflicts(document.get("generate", {}), written_with))
