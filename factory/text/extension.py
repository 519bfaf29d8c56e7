"""The unit in which the writer adds habits to a catalog. New habits get the same checks as any other trait."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field, JsonValue, ValidationError

from cueforge.cluster.units import Output, Tick
from cueforge.factory.catalog.language import places_of
from cueforge.factory.catalog.loading import trait_errors
from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.common.seeds import seed_for
from cueforge.factory.text.author import WritingError
from cueforge.models.protocols import ChatRequest, EmptyReply, Models, Rejected, Turn
from cueforge.schemas.base import Record, Slug, Text
from cueforge.schemas.documents import suggest
from cueforge.schemas.records.catalog import Catalog, Thing, Trait, Value
from cueforge.schemas.records.gold import CueType

STAGE = "traits invented"
_EXAMPLE_SIZE = 25  # centimetres, for the example from a catalog that gives no sizes
_INSTRUCTION = """You extend the catalog of a memory benchmark. Invent one habit in the given subcategory, unlike \
the habits listed, and reply with one JSON object in the form of the example and in its language.
The question and the recommendation question hold {name} and give no value away. There are five values, which \
exclude each other. For each: a short label; the fact in the first person; words that would give it away, one of \
which is in the fact; one object that the habit really leaves lying about, named in English with its article, and \
named again in the example's language; the length of its longer side in centimetres; its emoji, or null if no emoji \
shows that very object; and a new thing to recommend to such a person, in words other than the object's.
The objects are of about the same size, and all rest on furniture or all on the ground. Of the places listed, choose \
those where every one of them would be ordinary. The cue type is "direct" if each object names its value, and \
"inferred" if it takes a step of common knowledge to get from the object to the value."""


class DraftValue(Record):
    label: Text
    fact: Text
    words: tuple[Text, ...]
    object: Text
    object_in_language: Text
    size: float = Field(gt=0)
    emoji: str | None = None
    recommendation: Text


class Draft(Record):
    id: Slug
    question: Text
    recommendation_question: Text
    places: tuple[Text, ...] = Field(min_length=1)
    rests_on: Literal["furniture", "ground"]
    cue_type: CueType
    values: tuple[DraftValue, ...] = Field(min_length=4, max_length=8)


@dataclass(frozen=True)
class Extension:
    catalog: Catalog
    count: int
    attempts: int
    seed: int


def _as_draft(trait: Trait) -> dict[str, JsonValue]:
    values: list[JsonValue] = [
        {
            "label": value.label,
            "fact": value.fact,
            "words": list(value.words),
            "object": thing.name,
            "object_in_language": thing.local or thing.name,
            "size": thing.size or _EXAMPLE_SIZE,
            "emoji": _emoji(thing.cutout),
            "recommendation": value.recommendations[0],
        }
        for value in trait.values
        if (thing := value.thing)
    ]
    return {
        "id": trait.id,
        "question": trait.question,
        "recommendation_question": trait.recommendation_question,
        "places": list(trait.places or ["living room"]),
        "rests_on": "ground" if trait.things[0].rests_on == "ground" else "furniture",
        "cue_type": trait.cue_type or "direct",
        "values": values,
    }


def _emoji(cutout: str | None) -> str | None:
    return "".join(chr(int(code, 16)) for code in re.findall(r"\b1?[0-9A-F]{4}\b", cutout or "")) or None


def _cutout(emoji: str) -> str | None:
    """Return an emoji's OpenMoji code, which keeps the variation selector only inside a sequence."""
    emoji = emoji.strip() if "\u200d" in emoji else emoji.strip().replace("\ufe0f", "")
    return "-".join(f"{ord(char):04X}" for char in emoji) or None


def _as_trait(text: str, domain: str, subcategory: str, english: bool) -> Trait:
    draft = Draft.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    values = tuple(
        Value(
            id=str(number),
            label=value.label,
            fact=value.fact.rstrip(".\u3002"),
            words=value.words,
            thing=Thing(
                name=value.object,
                local=None if english else value.object_in_language,
                cutout=_cutout(value.emoji or ""),
                rests_on=draft.rests_on,
                size=value.size,
            ),
            recommendations=(value.recommendation,),
        )
        for number, value in enumerate(draft.values, 1)
    )
    return Trait(
        id=draft.id,
        kind="habit",
        domain=domain,
        subcategory=subcategory,
        question=draft.question,
        recommendation_question=draft.recommendation_question,
        places=draft.places,
        cue_type=draft.cue_type,
        values=values,
    )


def _objects(trait: Trait) -> set[str]:
    return {thing.id for thing in trait.things}


def _errors(trait: Trait, catalog: Catalog, known: list[Trait]) -> list[str]:
    errors = [f"{error.pointer}: {error.message}" for error in trait_errors(trait, "", "")]
    if trait.id in {other.id for other in known} | {aside.id for aside in catalog.asides}:
        errors.append("/id: it is taken; choose another")
    places = places_of(catalog)
    errors += [
        f"/places: {name!r} is not listed; {suggest(name, places)}" for name in trait.places if name not in places
    ]
    if twin := next((other for other in known if len(_objects(other) & _objects(trait)) > 1), None):
        errors.append(f"it shares its objects with the habit {twin.id!r}; invent another")
    return errors


def _fewest(known: Sequence[Trait]) -> tuple[str, str]:
    """Return the domain and the subcategory that have the fewest habits."""
    return Counter((trait.domain, trait.subcategory) for trait in known if trait.kind == "habit").most_common()[-1][0]


def first_turns(catalog: Catalog, known: Sequence[Trait]) -> tuple[Turn, ...]:
    """Return the prompt for the next habit, whose example is the catalog's first seen habit."""
    habits, (domain, subcategory) = [trait for trait in known if trait.kind == "habit"], _fewest(known)
    example, places = next(trait for trait in habits if trait.seen), ", ".join(places_of(catalog))
    listed = "\n".join(f"- {trait.question}" for trait in habits if trait.domain == domain)
    return (
        Turn(role="system", text=_INSTRUCTION),
        Turn(role="user", text=f"Subcategory: {example.subcategory}"),
        Turn(role="assistant", text=json.dumps(_as_draft(example), ensure_ascii=False)),
        Turn(role="user", text=f"Subcategory: {subcategory}\nPlaces: {places}\nHabits so far:\n{listed}"),
    )


async def extend(job: Extension, models: Models, tick: Tick) -> Output:
    """Have the writer invent habits, each in the subcategory that has the fewest.

    An invalid draft is sent back to the writer with its errors.
    """
    known = list(job.catalog.traits)
    for number in range(job.count):
        domain, subcategory = _fewest(known)
        start = first_turns(job.catalog, known)
        feedback: tuple[Turn, ...] = ()
        for attempt in range(job.attempts):
            request = ChatRequest(
                turns=start + feedback,
                max_tokens=1200,
                temperature=0.8,
                seed=seed_for(job.seed, "trait", number, attempt),
                json_schema=Draft.model_json_schema(),
            )
            try:
                text = (await models.write(request)).text
            except Rejected as error:
                text, errors, feedback = str(error), [REJECTED], ()
                continue
            except EmptyReply:
                text, errors = "", ["the reply was empty"]
                continue
            try:
                trait = _as_trait(text, domain, subcategory, job.catalog.language == "en")
                errors = _errors(trait, job.catalog, known)
            except ValidationError as error:
                errors = [f"{'/'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()]
            if not errors:
                break
            feedback = (Turn(role="assistant", text=text), Turn(role="user", text="Mend:\n" + "\n".join(errors[:8])))
        else:
            raise WritingError("new trait", errors[0], text[:200])
        known.append(trait)
        tick(STAGE)
    return Output(summary=[trait.model_dump(mode="json") for trait in known[len(job.catalog.traits) :]])
