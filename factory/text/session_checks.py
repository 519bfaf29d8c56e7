"""The checks of a whole session that need no model: its shape, its form, and the words that it may and must use."""

from collections.abc import Iterator, Sequence

from cueforge.factory.planning.plan import Plan, Remark, SessionPlan
from cueforge.factory.text.drafting import Fault
from cueforge.factory.text.form import FormChecks
from cueforge.schemas.words import Words, contains, length

_MAX_SPOKEN = {"en": 60, "zh": 100}  # in words or characters: a clip of about 25 seconds


def session_faults(plan: Plan, session: SessionPlan, messages: Sequence[str]) -> Iterator[Fault]:
    if len(messages) != 2 * session.rounds:
        yield Fault("wrong_rounds", f"There must be {session.rounds} rounds, not {len(messages) // 2}.")
        return
    checks = FormChecks(plan.language, plan.person)
    others = [topic.other for topic in session.facts.values()]
    for index in range(session.rounds):
        said, answered = messages[2 * index : 2 * index + 2]
        for speaker, reason in (
            ("user", checks.user_turn(said)),
            ("assistant", checks.assistant_turn(answered, others)),
        ):
            if reason:
                yield Fault(reason, f"The {speaker}'s message in round {index + 1} has this fault: {reason}.")
        if index in session.voices and length(said) > _MAX_SPOKEN[plan.language]:
            yield Fault("too_long", f"The spoken message in round {index + 1} is too long.")
        if word := _forbidden_in(plan, session, index).find(f"{said} ; {answered}"):
            yield Fault("leak", f'Round {index + 1} may not use "{word}".')
        for remark in session.remarks.get(index, ()):
            for name in _names(remark):
                if not Words([name]).find(said):
                    yield Fault("fact_not_stated", f'The user must say "{name}" in round {index + 1}.')
    yield from _foil_faults(session, messages)


def _forbidden_in(plan: Plan, session: SessionPlan, index: int) -> Words:
    """Return a round's forbidden words. Those of its own remarks are allowed."""
    groups = plan.forbidden_words([*session.facts.values()], session.all_foils)
    for remark in session.remarks.get(index, ()):
        trait = remark.topic.trait.id
        groups[trait] = [word for word in groups.get(trait, ()) if not Words([word]).find(remark.text)]
    return Words(*groups.values())


def _names(remark: Remark) -> list[str]:
    """Return the words of a remark that its questions use, so that a paraphrase must keep them."""
    names = dict.fromkeys((*remark.topic.reserved, remark.claim))
    return [name for name in names if name and contains(remark.text, name)]


def _foil_faults(session: SessionPlan, messages: Sequence[str]) -> Iterator[Fault]:
    for index, topic in session.facts.items():
        for foil in session.foils.get(topic.trait.id, ()):
            words = Words([foil.label, *foil.words])
            rounds = {position // 2 for position, message in enumerate(messages) if words.find(message)}
            if index in rounds:
                yield Fault("foil_misplaced", f'Take "{foil.label}" out of round {index + 1}, and name it in another.')
            elif not rounds:
                yield Fault("foil_misplaced", f'Name "{foil.label}" in a round other than {index + 1}.')
