"""Moving traits between a script's implicit ones and its spares. The words were checked against both alike."""

from collections.abc import Iterator
from itertools import count

from cueforge.factory.planning.plan import fill_names
from cueforge.schemas.records.catalog import Trait
from cueforge.schemas.records.gold import ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION
from cueforge.schemas.records.script import Script, ScriptQuestion, ScriptTopic


def without_unasked(script: Script) -> Script:
    """Return the script with each implicit trait that has lost its questions as a spare, which needs no cues."""
    asked = {question.topic for question in script.questions}
    unasked = [topic for topic in script.topics if not topic.options and topic.id not in asked]
    topics = tuple(topic for topic in script.topics if topic not in unasked)
    return script.model_copy(update={"topics": topics, "spares": (*script.spares, *(topic.id for topic in unasked))})


def with_implicit(script: Script, spare: Trait) -> Script:
    """Return the script with this spare as a further implicit trait, and its questions in the catalog's words."""
    stems = {LONG_PATTERN: spare.question, RECOMMENDATION: spare.recommendation_question}
    asked = stems if spare.kind == "habit" else {ENTITY_RECALL: spare.question}
    questions = (
        ScriptQuestion(id=id, topic=spare.id, task=task, text=fill_names(str(stem), script.called))
        for (task, stem), id in zip(asked.items(), free_ids(script), strict=False)
    )
    return script.model_copy(
        update={
            "topics": (*script.topics, ScriptTopic(trait=spare.id)),
            "spares": tuple(id for id in script.spares if id != spare.id),
            "questions": (*script.questions, *questions),
        }
    )


def free_ids(script: Script) -> Iterator[str]:
    """Yield the question ids that the script does not use."""
    used = {question.id for question in script.questions}
    return (id for number in count(1) if (id := f"Q{number:03}") not in used)
