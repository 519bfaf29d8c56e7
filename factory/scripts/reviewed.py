"""What a re-roll takes from its source's review, besides the stems and the drops that the source's files show."""

from cueforge.schemas.records.gold import Gold
from cueforge.schemas.records.review import REASONS
from cueforge.schemas.records.script import Script, ScriptQuestion
from cueforge.schemas.review.resolving import Item, Review


def with_reworded_options(script: Script, user: str, review: Review) -> Script:
    """Return the script with the reviewer's texts for the options that it fixes."""

    def reworded(question: ScriptQuestion) -> ScriptQuestion:
        if (at := review.wordings.get(Item(user, question.id))) is None:
            return question
        texts, old = review.file.entries[at].options or {}, review.originals[user].own.question[question.id]
        new = {option.text: texts[option.letter].strip() for option in old.options if option.letter in texts}
        choices = tuple(one.model_copy(update={"text": new.get(one.text, one.text)}) for one in question.choices)
        return question.model_copy(update={"choices": choices})

    return script.model_copy(update={"questions": tuple(map(reworded, script.questions))})


def without_dropped_traits(script: Script, gold: Gold) -> Script:
    """Return the script without the implicit traits that a review left with no question. They become no spares."""
    dropped = {drop.trait for drop in gold.drops if drop.reason in REASONS} - {one.topic for one in script.questions}
    topics = tuple(topic for topic in script.topics if topic.options or topic.id not in dropped)
    return script.model_copy(update={"topics": topics})


def without_words(script: Script, user: str, review: Review) -> list[str]:
    """Return the names of the questions whose drop or rewording has no place in the script."""
    written, fixed = {one.id for one in script.questions}, {one.id for one in script.questions if one.choices}
    lost = {item for item in (*review.dropped, *review.wordings) if item.question not in written}
    lost |= {
        item for item, at in review.wordings.items() if review.file.entries[at].options and item.question not in fixed
    }
    return sorted(f"{item.user}/{item.question}" for item in lost if item.user == user)
