"""What a plan adds for a writer of whole sessions: a manner, and each session's purpose, fact round and foils."""

from collections import Counter
from dataclasses import replace
from itertools import cycle
from random import Random

from cueforge.factory.common.seeds import stream
from cueforge.factory.planning.plan import Plan, SessionPlan, Topic
from cueforge.schemas.records.catalog import Value

# Only the writer reads these, so they serve every language.
_PURPOSES = (
    "help with wording a message to somebody",
    "a choice between two courses of action",
    "a plan for a day that is coming up",
    "an explanation of something that puzzles them",
    "help with a practical problem",
    "a second opinion on something that they have nearly decided",
    "to grumble, and then to work out what to do",
    "to share good news, and to think about what follows from it",
    "a check of some figures, costs or timings",
    "ideas, of which they turn most down",
    "to rehearse an awkward conversation",
    "a checklist, which they then trim",
    "to understand a letter, a form or a rule",
    "to find out why something went wrong",
    "advice about a person at work",
    "to learn the basics of a skill",
    "to settle a friendly disagreement",
    "to report how earlier advice turned out, and to adjust it",
    "help with getting started on something that they keep putting off",
    "reassurance about a small worry",
    "a few lines for a card, a toast or a notice",
    "to save some time or money",
)
_MANNERS = (
    "full, tidy sentences, with a dry understatement now and then",
    "quick and mostly in lower case, with few commas and the odd abbreviation",
    "warm and rambling, with digressions and exclamation marks",
    "brisk and to the point; gives the facts, then the question",
    "polite and a little formal; thanks people and explains the background",
    "thinks aloud, and corrects themselves halfway through",
    "sceptical; pushes back and asks why",
    "tells everything as a small story, and quotes what people said",
    "worries about details, and asks what could go wrong",
    "jokey and self-mocking, with a taste for exaggeration",
    "precise; gives numbers, dates and exact terms",
    "plain and casual, with contractions and sentence fragments",
)


def with_briefs(plan: Plan, rng: Random) -> Plan:
    purposes, earlier, sessions = cycle(rng.sample(_PURPOSES, len(_PURPOSES))), Counter[str](), []
    for session in plan.sessions:
        subject = session.topic.trait.id
        # An aside has one session for all its foils. A subject has several, and each brings up the next one.
        rivals = _wrong_options(session.topic)
        foils = {topic.trait.id: _wrong_options(topic) for topic in session.asides.values()}
        foils[subject] = (rivals[earlier[subject] % len(rivals)],)
        earlier[subject] += 1
        sessions.append(
            replace(
                session,
                purpose=next(purposes),
                topic_round=_topic_round(session, rng),
                foils=foils if len(session.talk) > 1 else {},
            )
        )
    manners = stream(plan.seed, "manners").sample(_MANNERS, len(_MANNERS))  # users take turns, so that they differ
    person = replace(plan.person, manner=manners[plan.index % len(manners)])
    return replace(plan, person=person, sessions=tuple(sessions))


def _wrong_options(topic: Topic) -> tuple[Value, ...]:
    return tuple(option for option in topic.options if option != topic.stated)


def _topic_round(session: SessionPlan, rng: Random) -> int:
    """Return a round that has nothing else to say, or else the first, which never has an aside or a remark."""
    busy = {*session.asides, *session.remarks, *([0] if session.photo else [])}
    return rng.choice([index for index in range(session.rounds) if index not in busy] or [0])
