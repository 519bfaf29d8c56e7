"""Reading a catalog, and the rules for it that a schema cannot state."""

import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from cueforge.factory.words import Words
from cueforge.schemas.catalog import Catalog, Trait
from cueforge.schemas.documents import Fault, InvalidData, parse, read_yaml
from cueforge.schemas.errors import UsageError
from cueforge.schemas.references import repeats


def load_catalog(path: str | None) -> Catalog:
    name = path or "the built-in catalog"
    try:
        data = (Path(path) if path else files("cueforge.factory") / "catalog.yaml").read_bytes()
    except OSError as error:
        raise UsageError(f"generate.catalog: {name}: {error.strerror}. Give a YAML or JSON file.") from error
    catalog: Catalog = parse("catalog", read_yaml(data, name), name)
    faults = list(repeats(name, ((f"/traits/{i}/id", trait.id) for i, trait in enumerate(catalog.traits))))
    for index, trait in enumerate(catalog.traits):
        at = f"/traits/{index}"
        faults += [Fault(file=name, pointer=at + where, message=text) for where, text in _trait_faults(trait)]
        for key in ("id", "label", "thing", "sound", "recommendations"):
            faults += repeats(name, _shown(trait, key, at))
    if faults:
        raise InvalidData(faults)
    return catalog


def _shown(trait: Trait, key: str, at: str) -> Iterator[tuple[str, object]]:
    """What tells a trait's values apart."""
    for index, value in enumerate(trait.values):
        found = getattr(value, key)
        for one in found if isinstance(found, tuple) else filter(None, [found]):
            yield f"{at}/values/{index}/{key}", getattr(one, "name", one)


def _trait_faults(trait: Trait) -> Iterator[tuple[str, str]]:
    slots = {"{name}", "{other}"} if trait.kind == "person" else {"{name}"}
    giveaways = Words(word for value in trait.values for word in value.words)
    if trait.kind == "habit" and not trait.recommendation_question:
        yield "/recommendation_question", "a habit needs one; add it"
    for key in ("question", "recommendation_question"):
        if (stem := getattr(trait, key)) and set(re.findall(r"\{[^}]*\}", stem)) != slots:
            yield f"/{key}", f"must hold {' and '.join(sorted(slots))}, and nothing else in braces"
        if stem and (word := giveaways.find(stem)):
            yield f"/{key}", f"gives a value away with {word!r}; reword it"
    for index, value in enumerate(trait.values):
        at = f"/values/{index}"
        if (value.sound is not None, value.thing is None) != (trait.heard, trait.heard):
            yield at, "give every value of a trait a thing, or every value a sound, and not both"
        if value.sound and trait.kind != "habit":
            yield f"{at}/sound", "only a habit can be heard; give a thing"
        if trait.kind == "habit" and not value.recommendations:
            yield f"{at}/recommendations", "a habit's value needs at least one; add it"
        if set(re.findall(r"\{[^}]*\}", value.fact)) != slots - {"{name}"}:
            yield (
                f"{at}/fact",
                "write it in the first person, with {other} only for a person and no other braces",
            )
        if not Words(value.words).find(value.fact):
            yield f"{at}/fact", "holds none of the value's words; add one to it, or add its key word to them"
        rivals = Words(word for rival in trait.values if rival is not value for word in rival.words)
        if word := rivals.find(value.fact):
            yield f"{at}/fact", f"holds {word!r}, a word of another value; reword one of them"


def all_words(trait: Trait) -> list[str]:
    return [*trait.words, *trait.rival_words, *(word for value in trait.values for word in value.words)]


def assets(catalog: Catalog) -> frozenset[str]:
    values = [value for trait in catalog.traits for value in trait.values]
    things = [value.thing for value in values] + [thing for some in catalog.clutter.values() for thing in some]
    sounds = {value.sound.id for value in values if value.sound}
    return frozenset(sounds | {thing.cutout for thing in things if thing})
