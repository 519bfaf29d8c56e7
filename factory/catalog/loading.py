"""Loading a catalog, and checking the rules that its schema cannot express."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from cueforge.factory.catalog.language import places_of
from cueforge.schemas.base import Language, Record
from cueforge.schemas.documents import Fault, InvalidData, parse, pointer, read_text, read_typed, read_yaml, suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Aside, Catalog, Frame, Sound, Thing, Trait
from cueforge.schemas.references import repeats
from cueforge.schemas.words import Words, content

_NAMED = ("person", "pet")
_FRAME_SLOTS = {"question": ["{name}"], "fact": ["{value}"], "lure": ["{value}"]}
_ARRANGEMENT_SLOTS = {"fact": ["{value}"], "claim": ["{name}", "{value}"]}
_ERRAND_SLOTS = {
    "done": ["{value}"],
    "dropped": ["{value}"],
    "how_many": ["{name}"],
    "which": ["{name}", "{order}"],
    "when": ["{name}", "{value}"],
}
_Errors = Iterator[tuple[str, str]]


def load_catalog(path: str | None, language: Language = "en") -> Catalog:
    """Return the validated catalog at `path`, or the language's built-in catalog if there is no path."""
    if not path:  # the tests check the built-in catalogs, which saves every run a second or more
        return Catalog.model_validate(_builtin(language))
    try:
        text = unicodedata.normalize("NFC", read_text(path))
    except OSError as error:
        raise UsageError(f"generate.catalog: {path}: {error.strerror}. Give a YAML or JSON file.") from error
    catalog: Catalog = parse("catalog", _extended(read_typed(text, path), path), path)
    if catalog.language != language:
        message = f"is {catalog.language!r}, but the split is to be in {language!r}; change this or generate.language"
        raise InvalidData([Fault(file=path, pointer="/language", message=message)])
    errors = [Fault(file=path, pointer=where, message=said) for where, said in _catalog_errors(catalog)]
    ids = [(f"/traits/{index}/id", trait.id) for index, trait in enumerate(catalog.traits)]
    ids += [(f"/asides/{index}/id", aside.id) for index, aside in enumerate(catalog.asides)]
    errors += repeats(path, ids)
    errors += repeats(path, ((f"/places/{index}/id", place.id) for index, place in enumerate(catalog.places)))
    for index, trait in enumerate(catalog.traits):
        errors += trait_errors(trait, f"/traits/{index}", path)
    for index, aside in enumerate(catalog.asides):
        errors += repeats(path, ((f"/asides/{index}/values/{i}", value) for i, value in enumerate(aside.values)))
    if errors:
        raise InvalidData(errors)
    return catalog


@cache
def _builtin(language: str) -> Any:
    name = f"{language}.yaml"
    data = (files("cueforge.factory") / "builtin" / name).read_bytes()
    return _extended(read_yaml(data, name), name)


def _extended(document: Any, file: str) -> Any:
    if not isinstance(document, dict):
        return document
    if "extends" not in document:
        if "remove" in document:
            message = "only a catalog that extends a built-in one can remove traits; add `extends`, or delete this"
            raise InvalidData([Fault(file=file, pointer="/remove", message=message)])
        return document
    if (base := document["extends"]) not in get_args(Language):
        message = f"{base!r} is not a built-in catalog; use one of: {', '.join(get_args(Language))}"
        raise InvalidData([Fault(file=file, pointer="/extends", message=message)])
    own = {key: value for key, value in document.items() if key not in ("extends", "remove")}
    removed = [] if document.get("remove") is None else document["remove"]
    if errors := list(_removal_errors(removed, _builtin(base)["traits"], own.get("traits"))):
        raise InvalidData([Fault(file=file, pointer=where, message=said) for where, said in errors])
    kept = [trait for trait in _builtin(base)["traits"] if not _goes(trait, removed)]
    asides = _builtin(base)["asides"]
    if "frames" in own:  # these replace all built-in frames, also those of single asides
        asides = [aside | {"frame": None} for aside in asides]
    return _merged(_builtin(base) | {"traits": kept, "asides": asides}, own)


def _goes(trait: dict[str, Any], removed: list[str]) -> bool:
    """Return whether a trait is removed, or is a detail of a person or a pet that is."""
    return trait["id"] in removed or trait.get("entity") in removed


def _removal_errors(removed: Any, builtin: list[dict[str, Any]], own: Any) -> _Errors:
    if not isinstance(removed, list) or not all(isinstance(name, str) for name in removed):
        yield "/remove", "must be a list of traits' ids, such as [commute, pet]"
        return
    known = [trait["id"] for trait in builtin]
    for index, name in enumerate(removed):
        if name not in known:
            yield f"/remove/{index}", f"the built-in catalog has no trait {name!r}; {suggest(name, known)}"
    gone = {trait["id"] for trait in builtin if _goes(trait, removed)}
    for index, trait in enumerate(own if _have_ids(own) else ()):
        if trait["id"] in gone and "kind" not in trait:
            yield f"/traits/{index}", f"changes {trait['id']!r}, which is removed; write it out in full, or keep it"


def _have_ids(entries: Any) -> bool:
    return (
        isinstance(entries, list)
        and bool(entries)
        and all(isinstance(entry, dict) and isinstance(entry.get("id"), str) for entry in entries)
    )


def _merged(base: Any, own: Any) -> Any:
    """Merge a file's own data over the catalog that it extends.

    The file's entries come first and keep their order, so that an error's JSON pointer is correct for that file.
    """
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _merged(base.get(key), value) for key, value in own.items()}
    if _have_ids(base) and _have_ids(own):
        by_id, changed = {entry["id"]: entry for entry in base}, {entry["id"] for entry in own}
        kept = [entry for entry in base if entry["id"] not in changed]
        return [_merged(by_id.get(entry["id"]), entry) for entry in own] + kept
    return own


def _slots(text: str) -> set[str]:
    return set(re.findall(r"\{[^}]*\}|[{}]", text))


def _catalog_errors(catalog: Catalog) -> _Errors:
    introduced = {trait.id: trait.kind for trait in catalog.traits if not trait.entity}
    for index, trait in enumerate(catalog.traits):
        if trait.entity and trait.kind in _NAMED and introduced.get(trait.entity) != trait.kind:
            yield f"/traits/{index}/entity", f"no trait {trait.entity!r} introduces a {trait.kind}; name one that does"
    if not catalog.pet_names and any(trait.kind == "pet" for trait in catalog.traits):
        yield "/pet_names", "a catalog with a pet needs some; add them"
    for index, frame in enumerate(catalog.frames):
        needed = _FRAME_SLOTS | {"question": ["{name}", "{noun}"]}
        yield from _frame_errors(frame, f"/frames/{index}", needed, ["{noun}", "{sibling}", "{other}"])
    for index, aside in enumerate(catalog.asides):
        yield from _aside_errors(aside, f"/asides/{index}")
    yield from _place_errors(catalog)
    if catalog.language != "en":
        for at, cue in _cues(catalog):
            if not cue.local:
                yield f"{at}/local", f"add the name of {cue.name!r} in the catalog's language"


def _place_errors(catalog: Catalog) -> _Errors:
    known = places_of(catalog)
    used = [(pointer("clutter", place), place) for place in catalog.clutter]
    for number, trait in enumerate(catalog.traits):
        used += [(f"/traits/{number}/places/{index}", place) for index, place in enumerate(trait.places)]
    for at, name in used:
        if name not in known:
            yield at, f"there is no place {name!r}; add it to the catalog's places, or {suggest(name, known)}"
    for index, place in enumerate(catalog.places):
        if catalog.language != "en" and not place.local:
            yield f"/places/{index}/local", f"add {place.phrase!r} in the catalog's language"


def _slot_errors(record: Record, at: str, needed: dict[str, list[str]], optional: Sequence[str] = ()) -> _Errors:
    but = f" but {' or '.join(optional)}" if optional else ""
    for key, slots in needed.items():
        if not set(slots) <= _slots(getattr(record, key)) <= {*slots, *optional}:
            yield f"{at}/{key}", f"must hold {' and '.join(slots)}, and nothing else in braces{but}"


def _frame_errors(frame: Frame, at: str, needed: dict[str, list[str]], optional: Sequence[str]) -> _Errors:
    if frame.subtype == "implicit_overclaim":
        yield f"{at}/subtype", "these questions are made from implicit traits, not from frames; remove the frame"
    yield from _slot_errors(frame, at, needed, optional)
    if content(frame.fact) <= content(frame.lure):
        yield f"{at}/lure", "says all that the fact says, so it would answer the question; leave out or change a word"


def _aside_errors(aside: Aside, at: str) -> _Errors:
    if aside.frame:
        optional = ["{noun}", "{sibling}"] if aside.sibling else ["{noun}"]
        yield from _frame_errors(aside.frame, f"{at}/frame", _FRAME_SLOTS, optional)
        if word := Words(aside.values).find(aside.frame.question):
            yield f"{at}/frame/question", f"gives a value away with {word!r}; reword it"
    if aside.arrangement:
        yield from _slot_errors(aside.arrangement, f"{at}/arrangement", _ARRANGEMENT_SLOTS)
    if aside.errand:
        yield from _slot_errors(aside.errand, f"{at}/errand", _ERRAND_SLOTS)


def trait_errors(trait: Trait, at: str, file: str) -> list[Fault]:
    """Return all errors within one trait. `at` is the trait's JSON pointer."""
    found = [*_stem_errors(trait), *_value_errors(trait)]
    errors = [Fault(file=file, pointer=at + where, message=text) for where, text in found]
    for key in ("id", "label", "thing", "sound", "picture", "recommendations", "gift"):
        errors += repeats(file, _shown(trait, key, at))
    return list(dict.fromkeys(errors))


def _shown(trait: Trait, key: str, at: str) -> Iterator[tuple[str, object]]:
    """Yield the JSON pointer and each name or id under `key` that must differ between a trait's values."""
    for index, value in enumerate(trait.values):
        found, where = getattr(value, key), f"{at}/values/{index}/{key}"
        for item in found if isinstance(found, tuple) else filter(None, [found]):
            if isinstance(item, str):
                yield where, item
                continue
            tint = item.tint if isinstance(item, Thing) and item.tint else ""
            names = (item.name, item.local, *(name + tint for name in (item.id, *item.labels)))
            yield from ((where, name) for name in dict.fromkeys(names) if name)


def _stem_errors(trait: Trait) -> _Errors:
    slots = {"{name}", "{other}"} if trait.kind in _NAMED else {"{name}"}
    giveaways = Words(word for value in trait.values for word in value.words)
    if trait.kind == "habit" and not trait.recommendation_question:
        yield "/recommendation_question", "a habit needs one; add it"
    if trait.entity and trait.kind not in _NAMED:
        yield "/entity", "only a person or a pet has further details; remove it, or change the kind"
    stems = {"/question": trait.question, "/recommendation_question": trait.recommendation_question}
    for at, stem in (stems | {f"/wordings/{index}": stem for index, stem in enumerate(trait.wordings)}).items():
        if stem and _slots(stem) != slots:
            yield at, f"must hold {' and '.join(sorted(slots))}, and nothing else in braces"
        if stem and (word := giveaways.find(stem)):
            yield at, f"gives a value away with {word!r}; reword it"


def _value_errors(trait: Trait) -> _Errors:
    first = trait.values[0]
    if trait.kind != "habit" and not trait.entity and not trait.seen:
        yield "/values/0/thing", f"this {trait.kind} needs a portrait; give every value a thing"
    if trait.entity and trait.seen:
        yield "/values/0/thing", "a further detail can only be said; remove the things"
    for index, value in enumerate(trait.values):
        at = f"/values/{index}"
        if (bool(value.thing), bool(value.sound)) != (trait.seen, trait.heard) or (value.thing and value.sound):
            yield at, "give every value of a trait a thing, or every value a sound, or none of them either"
        if value.sound and trait.kind != "habit":
            yield f"{at}/sound", "only a habit can be heard; give a thing"
        for key in ("picture", "gift"):
            if bool(getattr(value, key)) != bool(getattr(first, key)):
                yield f"{at}/{key}", f"give every value of a trait a {key}, or none"
        if value.picture and value.thing:
            yield f"{at}/picture", "a value with a thing is shown by that; remove the picture"
        own = [thing for other in trait.values for thing in (other.thing, other.picture) if thing]
        if value.gift and any(value.gift.name == thing.name or value.gift.id == thing.id for thing in own):
            yield f"{at}/gift", "is the thing or picture of one of the trait's values; recommend something new"
        if trait.kind == "habit" and not value.recommendations:
            yield f"{at}/recommendations", "a habit's value needs at least one; add it"
        if _slots(value.fact) != ({"{other}"} if trait.kind in _NAMED else set()):
            yield f"{at}/fact", "write it in the first person, with {other} for a person or a pet, and no other braces"
        if not Words(value.words).find(value.fact):
            yield f"{at}/fact", "holds none of the value's words; add one to it, or add its key word to them"
        rivals = Words(word for rival in trait.values if rival is not value for word in rival.words)
        if word := rivals.find(value.fact):
            yield f"{at}/fact", f"holds {word!r}, a word of another value; reword one of them"


def _cues(catalog: Catalog) -> Iterator[tuple[str, Thing | Sound]]:
    """Yield every thing and sound in the catalog, with its JSON pointer."""
    for number, trait in enumerate(catalog.traits):
        for index, value in enumerate(trait.values):
            for key in ("thing", "sound", "picture", "gift"):
                if cue := getattr(value, key):
                    yield pointer("traits", number, "values", index, key), cue
    for place, things in catalog.clutter.items():
        yield from ((pointer("clutter", place, index), thing) for index, thing in enumerate(things))


def all_words(trait: Trait) -> list[str]:
    return [*trait.words, *trait.rival_words, *(word for value in trait.values for word in value.words)]


def assets(catalog: Catalog) -> frozenset[str]:
    """Return the ids of all things and sounds that the catalog uses."""
    return frozenset(cue.id for _, cue in _cues(catalog))
