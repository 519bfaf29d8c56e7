"""Checks of a reviewer's wording: it may not give an answer away, or change which option is right."""

from collections.abc import Collection, Iterator

from cueforge.schemas.documents import InvalidData
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.history import Question
from cueforge.schemas.records.review import Decision
from cueforge.schemas.review.originals import Documents
from cueforge.schemas.review.resolving import Item, Review, fault
from cueforge.schemas.words import Words, contains, tokens


def reworded(question: Question, entry: Decision) -> Question:
    texts = {letter: text.strip() for letter, text in (entry.options or {}).items()}
    options = tuple(one.model_copy(update={"text": texts.get(one.letter, one.text)}) for one in question.options)
    return question.model_copy(update={"text": (entry.text or question.text).strip(), "options": options})


def check_wordings(review: Review, catalog: Catalog | None, only: Collection[Item] = ()) -> None:
    """Raise InvalidData if a rewording cannot be used. With `only`, other questions are not checked."""
    values, faults = _value_words(catalog), []
    for item, at in review.wordings.items():
        if only and item not in only:
            continue
        own = review.originals[item.user].own
        old = own.question[item.question]
        new = reworded(old, review.file.entries[at])
        faults += [fault(at, "text", error) for error in _stem_errors(own, old, new, values)]
        faults += [fault(at, "options", error) for error in _option_errors(own, old, new, values)]
    if faults:
        raise InvalidData(review.file.with_lines(faults))


def _value_words(catalog: Catalog | None) -> dict[str, list[tuple[str, ...]]]:
    """Return the words of each value, by trait or aside."""
    if not catalog:
        return {}
    asides: dict[str, list[tuple[str, ...]]] = {one.id: [(value,) for value in one.values] for one in catalog.asides}
    return asides | {trait.id: [value.words for value in trait.values] for trait in catalog.traits}


def _stem_errors(
    own: Documents, old: Question, new: Question, values: dict[str, list[tuple[str, ...]]]
) -> Iterator[str]:
    """As for a writer, a stem may not bring in a value of any of the user's traits."""
    key = own.key[old.id]
    if not tokens(new.text):
        yield "the stem has no words; write one"
    for trait in dict.fromkeys(filter(None, (key.trait, *(fact.trait for fact in own.gold.facts)))):
        words = Words(*values.get(trait, ()))
        if (word := words.find(new.text)) and not words.find(old.text):
            yield f"the stem says {word!r}, which is a value of {trait}; use other words"
            return
    for answer in [option.text for option in (*old.options, *new.options)] or [key.answer]:
        if answer and contains(new.text, answer) and not contains(old.text, answer):
            yield f"the stem says {answer!r}, which is {'an option' if old.options else 'the answer'}; use other words"
            return


def _option_errors(
    own: Documents, old: Question, new: Question, values: dict[str, list[tuple[str, ...]]]
) -> Iterator[str]:
    key = own.key[old.id]
    if not (changed := [pair for pair in zip(old.options, new.options, strict=True) if pair[0] != pair[1]]):
        return
    if key.group or any(thread.trait == key.trait for thread in own.gold.threads):
        yield "the options of a refusal group or a thread must match other texts; reword only the stem, or drop it"
        return
    for before, after in changed:
        was, text = before.text or "", after.text or ""
        others = [one.text or "" for one in (*old.options, *new.options) if one.letter != after.letter]
        rivals = [words for words in map(Words, values.get(key.trait or "", ())) if not words.find(was)]
        rivals = [words for words in rivals if any(map(words.find, others))]
        if not tokens(text):
            yield f"option {after.letter} has no words; write some"
        elif any(contains(text, other) and not contains(was, other) for other in others) or any(
            words.find(text) for words in rivals
        ):
            yield f"option {after.letter} would say what another option says; keep its meaning"
