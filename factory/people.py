"""Who a user is: a persona from the researcher's file, with what it leaves out drawn from the seed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

from faker import Faker

from cueforge.configs.model import Generate
from cueforge.factory.language import Tongue, tongue
from cueforge.factory.parts import owns, share_of
from cueforge.factory.plan import Person
from cueforge.models.backend import Voice
from cueforge.schemas.catalog import Catalog
from cueforge.schemas.documents import naming, parse, read_text, read_typed
from cueforge.schemas.errors import Refused, UsageError
from cueforge.schemas.limits import DOCUMENT, too_many
from cueforge.schemas.persona import Persona
from cueforge.schemas.syntax import FENCE, UNFENCE, json_of, lines_of
from cueforge.schemas.words import Words, neutral

# A persona is flat and has few keys, so that many lines cannot add up to more than a whole file may hold.
_PERSONA = DOCUMENT._replace(values=100)


def load_personas(settings: Generate) -> Sequence[Persona]:
    """From a list in YAML or JSON, from JSON Lines, or from text with one description a line."""
    if (name := settings.personas) is None:
        return ()
    if (kind := Path(name).suffix.lower()) not in (".yaml", ".yml", ".json", ".jsonl", ".txt"):
        raise UsageError(f"generate.personas: {name} is of no known kind. Give a .txt, .yaml, .json or .jsonl file.")
    try:
        text = unicodedata.normalize("NFC", read_text(name))
    except OSError as error:
        raise UsageError(f"generate.personas: {name}: {error.strerror}. Correct the path.") from error
    document = _by_line(text, name, kind) if kind in (".txt", ".jsonl") else read_typed(text, name)
    for record in document if isinstance(document, list) else ():
        if isinstance(record, dict) and isinstance(record.get("gender"), str):
            record["gender"] = record["gender"].strip().lower()
    personas = [_tidy(one) for one in share_of(parse("personas", document, name), settings.part)]
    if len(personas) < settings.users:
        raise UsageError(
            f"generate.personas: {name} has {len(personas)} personas for this split, and generate.users is "
            f"{settings.users}. Add personas, or lower the number of users."
        )
    return personas


def _by_line(text: str, name: str, kind: str) -> list[object]:
    with naming(name):
        if len(lines := lines_of(text)) > DOCUMENT.values:
            raise too_many(DOCUMENT.values)
    records: list[object] = []
    for number, written in enumerate(lines, 1):
        # Files that were joined have a byte-order mark in the middle.
        if line := written.strip().removeprefix("\ufeff"):
            with naming(f"{name}, line {number}"):
                if line.startswith(FENCE):
                    raise Refused(f"is no persona; {UNFENCE}")
                records.append(json_of(line, _PERSONA) if kind == ".jsonl" else {"description": line})
    return records


def _tidy(persona: Persona) -> Persona:
    """With plain, single spaces, as the writer's text has them."""
    texts = {key: " ".join(value.split()) or None for key, value in persona if isinstance(value, str)}
    return persona.model_copy(update=texts)


def own_words(persona: Persona) -> str:
    """All of a persona that reaches the writer."""
    return " ; ".join(filter(None, (persona.name, persona.occupation, persona.temperament, persona.description)))


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)


class Names:
    """One user's names: they give nothing away, and differ from each other."""

    def __init__(self, catalog: Catalog, taken: Words, persona: Persona, rng: Random) -> None:
        self._catalog = catalog
        self._tongue = tongue(catalog.language)
        self._taken = taken
        self._rng = rng
        self._used = {persona.name} if persona.name else set()

    def _pick(self, candidates: Sequence[str], what: str) -> str:
        unused = [one for one in candidates if not any(one in used or used in one for used in self._used)]
        self._used.add(name := neutral(unused, self._taken, what)[0])
        return name

    def _some(self, kind: str) -> list[str]:
        faker = _faker(self._tongue.locale)
        faker.seed_instance(self._rng.getrandbits(63))
        return [str(faker.format(kind)) for _ in range(40)]

    def user(self, gender: str, part: str) -> tuple[str, str]:
        """The full name, and the one that questions use."""
        given = self._pick(self._some(f"first_name_{gender}"), "names")
        family = self._pick([name for name in self._some("last_name") if owns(part, name)], "names")
        return self._tongue.full_name.format(given=given, family=family), self._called(given, family)

    def _called(self, given: str, family: str) -> str:
        return self._tongue.called.format(given=given, family=family)

    def person(self) -> str:
        return self._pick(list(map(self._called, self._some("first_name"), self._some("last_name"))), "names")

    def pet(self) -> str:
        return self._pick(self._rng.sample(self._catalog.pet_names, len(self._catalog.pet_names)), "pet_names")


def _described(description: str, language: Tongue) -> tuple[int | None, str | None]:
    """The age and the gender that a description states, so that no draw contradicts it."""
    age = re.search(language.age, description, re.IGNORECASE)
    genders = [gender for gender in ("female", "male") if Words(getattr(language, gender)).find(description)]
    return int(age[age.lastindex or 0]) if age else None, genders[0] if len(genders) == 1 else None


def draw_person(
    persona: Persona, catalog: Catalog, voices: Sequence[Voice], names: Names, taken: Words, rng: Random, part: str
) -> Person:
    if persona.description:
        age, gender = _described(persona.description, tongue(catalog.language))
        occupation = temperament = None
    else:
        age, gender = rng.randint(23, 64), None
        occupation = rng.choice(neutral(catalog.occupations, taken, "occupations"))
        temperament = rng.choice(neutral(catalog.temperaments, taken, "temperaments"))
    gender = persona.gender or gender or rng.choice(("female", "male"))
    name, called = (persona.name, persona.name) if persona.name else names.user(gender, part)
    return Person(
        name=name,
        called=called,
        age=persona.age or age,
        gender=gender,
        occupation=persona.occupation or occupation,
        temperament=persona.temperament or temperament,
        voice=rng.choice([voice for voice in voices if voice.gender == gender] or voices).id,
        description=persona.description,
    )
