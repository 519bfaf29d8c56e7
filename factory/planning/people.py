"""A user's identity: a persona from the researcher's file, with its missing fields drawn from the seed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

from faker import Faker

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import LanguagePack, language_pack
from cueforge.factory.planning.parts import owns, share_of
from cueforge.factory.planning.persona_fields import normalised
from cueforge.factory.planning.persona_table import COLUMNS, find_header, read_table
from cueforge.factory.planning.plan import Person
from cueforge.models.backend import Voice
from cueforge.schemas.base import Language
from cueforge.schemas.documents import naming, parse, read_text, read_typed
from cueforge.schemas.errors import InputError, UsageError
from cueforge.schemas.io.syntax import parse_json, split_lines
from cueforge.schemas.limits import DOCUMENT, too_many
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.persona import Persona
from cueforge.schemas.words import Words, neutral

# A persona is flat and small. This limit per line stops many lines from exceeding the limit for a whole file.
_PERSONA = DOCUMENT._replace(values=100)
_LINE_KINDS = (".csv", ".tsv", ".txt", ".jsonl")
_KINDS = (*_LINE_KINDS, ".json", ".yaml", ".yml")


def load_personas(settings: Generate) -> Sequence[Persona]:
    """Load the personas from a table, a text file with one description a line, a YAML or JSON list, or JSON Lines."""
    if (name := settings.personas) is None:
        return ()
    if (kind := Path(name).suffix.lower()) not in _KINDS:
        raise UsageError(f"generate.personas: {name} has an unknown file type. Save it as one of: {', '.join(_KINDS)}.")
    try:
        text = unicodedata.normalize("NFC", read_text(name))
    except OSError as error:
        raise UsageError(f"generate.personas: {name}: {error.strerror}. Correct the path.") from error
    document = _from_lines(text, name, kind) if kind in _LINE_KINDS else _from_list(read_typed(text, name), name)
    personas = [_tidy(persona) for persona in share_of(parse("personas", document, name), settings.part)]
    if len(personas) < settings.users:
        raise UsageError(
            f"generate.personas: {name} has {len(personas)} personas for this split, and generate.users is "
            f"{settings.users}. Add personas, or lower the number of users."
        )
    return personas


def _from_list(document: object, name: str) -> object:
    if not isinstance(document, list):
        return document
    records = []
    for number, record in enumerate(document, 1):
        with naming(f"{name}, persona {number}"):
            records.append(_record(record))
    return records


def _record(written: object) -> object:
    return normalised(written) if isinstance(written, dict) else written


def _from_lines(text: str, name: str, kind: str) -> list[object]:
    with naming(name):
        if len(lines := split_lines(text)) > DOCUMENT.values:
            raise too_many(DOCUMENT.values)
        # Concatenated files can have a byte-order mark in the middle.
        stripped = (line.strip().removeprefix("\ufeff") for line in lines)
        filled = {number: line for number, line in enumerate(stripped, 1) if line}
        if fence := next((number for number, line in filled.items() if line.startswith("```")), None):
            raise InputError(f"line {fence}: is not a persona; remove the code fence")
        if kind != ".jsonl":
            if header := find_header(text, may_be_prose=kind == ".txt"):
                return read_table(text, header, name)
            _reject_table_without_header(filled, kind)
    records: list[object] = []
    for number, line in filled.items():
        with naming(f"{name}, line {number}"):
            records.append(_record(parse_json(line, _PERSONA)) if kind == ".jsonl" else {"description": line})
    return records


def _reject_table_without_header(lines: Mapping[int, str], kind: str) -> None:
    """Reject a table that has no header.

    A .txt file counts as a table if at least half of its lines, and at least two, contain a tab.
    """
    tabbed = [number for number, line in lines.items() if "\t" in line]
    if kind != ".txt" or len(tabbed) >= max(2, len(lines) / 2):
        raise InputError(
            f"line {min(tabbed or lines, default=1)}: the table has no header with a known column; name its columns "
            f"({COLUMNS}), or save one description a line, with no tabs, as .txt"
        )


def _tidy(persona: Persona) -> Persona:
    """Return the persona with its whitespace collapsed to single spaces, as in the writer's text."""
    texts = {key: " ".join(value.split()) or None for key, value in persona if isinstance(value, str)}
    return persona.model_copy(update=texts)


def own_words(persona: Persona) -> str:
    """Return all of a persona's text that the writer can see."""
    return " ; ".join(filter(None, (persona.name, persona.occupation, persona.temperament, persona.description)))


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)


class Names:
    """The source of names for one user's history. The names reveal no trait, and differ from each other."""

    def __init__(self, catalog: Catalog, taken: Words, persona: Persona, rng: Random) -> None:
        self._catalog = catalog
        self._pack = language_pack(catalog.language)
        self._taken = taken
        self._rng = rng
        self._used = {persona.name} if persona.name else set()

    def _pick(self, candidates: Sequence[str], what: str) -> str:
        unused = [
            candidate
            for candidate in candidates
            if not any(candidate in used or used in candidate for used in self._used)
        ]
        name = neutral(unused, self._taken, what)[0]
        self._used.add(name)
        return name

    def _candidates(self, kind: str) -> list[str]:
        faker = _faker(self._pack.locale)
        faker.seed_instance(self._rng.getrandbits(63))
        return [str(faker.format(kind)) for _ in range(40)]

    def user(self, gender: str | None, part: str) -> tuple[str, str]:
        """Return the user's full name, and the name that questions use. `gender` is female, male, or None for any."""
        given = self._pick(self._candidates(f"first_name_{gender}" if gender else "first_name"), "names")
        family = self._pick([name for name in self._candidates("last_name") if owns(part, name)], "names")
        return self._pack.full_name.format(given=given, family=family), self._called(given, family)

    def _called(self, given: str, family: str) -> str:
        return self._pack.called.format(given=given, family=family)

    def person(self) -> str:
        return self._pick(
            list(map(self._called, self._candidates("first_name"), self._candidates("last_name"))), "names"
        )

    def pet(self) -> str:
        return self._pick(self._rng.sample(self._catalog.pet_names, len(self._catalog.pet_names)), "pet_names")


def _female_or_male(text: str, language: LanguagePack) -> str | None:
    """Return "female" or "male" if the text indicates exactly one, as in "trans woman" or "he rides", or else None."""
    genders = [gender for gender in ("female", "male") if Words(getattr(language, gender)).find(text)]
    return genders[0] if len(genders) == 1 else None


def _described(description: str, language: LanguagePack) -> tuple[int | None, str | None]:
    """Return the age and the gender that a description states, so that no random draw contradicts them."""
    age = re.search(language.age, description, re.IGNORECASE)
    return int(age[age.lastindex or 0]) if age else None, _female_or_male(description, language)


def _nearest_gender(gender: str, language: Language) -> str | None:
    return _female_or_male(gender, language_pack("en")) or _female_or_male(gender, language_pack(language))


def draw_voice(gender: str, language: Language, voices: Sequence[Voice], rng: Random) -> str:
    suiting = [voice for voice in voices if voice.gender in (gender, _nearest_gender(gender, language))]
    return rng.choice(suiting or voices).id


def draw_person(
    persona: Persona, catalog: Catalog, voices: Sequence[Voice], names: Names, taken: Words, rng: Random, part: str
) -> Person:
    if persona.description:
        age, gender = _described(persona.description, language_pack(catalog.language))
        occupation = temperament = None
    else:
        age, gender = rng.randint(23, 64), None
        occupation = rng.choice(neutral(catalog.occupations, taken, "occupations"))
        temperament = rng.choice(neutral(catalog.temperaments, taken, "temperaments"))
    gender = persona.gender or gender or rng.choice(("female", "male"))
    nearest = _nearest_gender(gender, catalog.language)
    name, called = (persona.name, persona.name) if persona.name else names.user(nearest, part)
    return Person(
        name=name,
        called=called,
        age=persona.age or age,
        gender=gender,
        occupation=persona.occupation or occupation,
        temperament=persona.temperament or temperament,
        voice=draw_voice(gender, catalog.language, voices, rng),
        description=persona.description,
    )
