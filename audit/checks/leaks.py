"""The check for give-away words.

Such a word reveals an unstated trait anywhere in the history, any trait in padding, or an answer in its question.
"""

from collections.abc import Sequence

from cueforge.audit.common.subjects import NO_CATALOG, Subject
from cueforge.audit.common.verdicts import pass_if_no_findings, verdict
from cueforge.factory.catalog.loading import all_words
from cueforge.schemas.records.audit import Check
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.split import CATALOG
from cueforge.schemas.words import Words


def leaks(subjects: Sequence[Subject], catalog: Catalog | None) -> Check:
    if not catalog:
        return verdict("leaks", "not_run", NO_CATALOG)
    asides = {aside.id: Words(aside.values) for aside in catalog.asides}
    revealing = asides | {trait.id: Words(all_words(trait)) for trait in catalog.traits}
    value_words = asides | {
        trait.id: Words(word for value in trait.values for word in value.words) for trait in catalog.traits
    }
    findings, read = [], 0
    for subject in subjects:
        gold = subject.gold
        unsaid = {fact.trait for fact in gold.facts if fact.explicitness == "implicit" or fact.value is None}
        unsaid |= {key.trait for key in gold.keys if key.trait and key.explicitness == "implicit"}
        texts = list(subject.texts())
        history = " ; ".join(text for _, _, text in texts)
        for trait in sorted(unsaid):
            if trait not in revealing:
                findings.append(f"{subject.id}: {trait} is not in {CATALOG}, so its words are unknown")
            elif revealing[trait].find(history):
                findings += [
                    f"{subject.id}, round {round_}: {word!r} gives away {trait}"
                    for _, round_, text in texts
                    if (word := revealing[trait].find(text))
                ]
        padding = {event.session for event in subject.files.events() if event.padding}
        filled = [(round_, text) for session, round_, text in texts if session in padding]
        for trait in (fact.trait for fact in gold.facts if fact.trait in value_words and fact.trait not in unsaid):
            findings += [
                f"{subject.id}, round {round_}: padding says {word!r}, a value of {trait}"
                for round_, text in filled
                if (word := value_words[trait].find(text))
            ]
        asked = {key.question: key.trait for key in gold.keys}
        for question in subject.questions:
            if (words := value_words.get(asked[question.id] or "")) and (word := words.find(question.text)):
                findings.append(f"{subject.id}, question {question.id}: its stem contains {word!r}")
        read += len(texts) + len(subject.questions)
    return pass_if_no_findings("leaks", findings, read, "messages and stems")
