"""The prompts for a writer of whole sessions: a user's outline, and then each session. They serve every language."""

from collections.abc import Iterator, Mapping, Sequence

from cueforge.factory.catalog.language import named, phrased
from cueforge.factory.planning.plan import Plan, Remark, SessionPlan, Topic, fill_names
from cueforge.models.protocols import Turn

USER_WORDS, ASSISTANT_WORDS = 20, 36
"""The average length of a message that the writer is asked for."""
_LANGUAGES = {"en": "English", "zh": "Simplified Chinese"}
_OUTLINE = """\
You are planning a year of one invented person's chats with an AI assistant that remembers them. Write in {language}.

"bio": the person introduces themselves in three or four sentences, in the first person: their work, their home, and \
two or three named people who recur in their life. Mention no hobby, pet, habit or taste, and none of the listed facts.

"events": one entry for each listed session, in order. "event" is one or two sentences in the first person: what has \
happened, and what they want from the assistant. Make each one specific, ordinary, right for the season and unlike the \
others. Let two or three storylines run through the year, so that later sessions can pick up earlier ones.
- The session's fact should fit into the errand, but the errand need not be about it. Leave the fact of one session \
out of the events of sessions with other facts.
- If the session has a photo, give them a real reason to show that place, which needs no detail of the picture.
- A side remark will also come up in some sessions, and so will the things after "not", as things that are not so. \
Choose an errand near which all this would be natural, but do not put the remark or those things in the event.
- The fact may come up late in its session, so the errand must not need it from the start.

Reply with JSON alone."""
_SESSION = """\
Write one chat between an invented person and their AI assistant, which remembers earlier chats. Write in {language}. \
A reader should take it for a real log.

The user
- comes with a purpose, gets to it in their own way, and writes in their own manner throughout.
- gives concrete details, asks questions, sometimes disagrees or changes tack, and may pick up an earlier chat.
- writes about {user_words} words a message, from 3 to 50. They do not introduce themselves, and seldom sign off \
at length.

The assistant
- is useful: it gives specific advice, drafts and reasons, and answers what was asked.
- writes about {assistant_words} words a message, from 10 to 70, in plain prose with no lists, markup or dashes. \
It puts a draft in quotation marks, with no blanks to fill.
- does not flatter, does not repeat the user's words back, and ends only some messages with a question.
- has no body or life of its own, and knows only what the user has told it.

The notes say what certain rounds must hold. A round is a message from the user and the reply.
- A fact comes up in passing, where the talk leads to it, and in the user's own words, never the note's. That round \
alone must make it plain to a stranger. Add nothing that goes against it. Do not flag it with "by the way" every time.
- The assistant never asks for a fact, or guesses at one, that an earlier chat gave it. The user does not explain such \
a fact again: what they say just makes it evident.
- A foil is something that is not so: it was considered, ruled out, or is true of somebody else. Either speaker may \
name it, outside the fact's round, about as often as the fact's own value. Work each one in, rather than listing them.
- A spoken round is a voice message, written as it is said: at most 45 words that read well aloud, with no emoji, \
digits or abbreviations. Nobody mentions any sound behind it.
- In a photo's round, the user refers to the photo in their own way, and the assistant may. Both can see it, but you \
cannot, so they say only what would be true of any such picture: they name nothing in it beyond the note, and do not \
call it empty, tidy, bright or large. The assistant neither thanks them for it nor says what it cannot tell from it.

Some subjects are secret. Never name them, and give no clue to what this person does about them. Never use a listed \
word, in any sense, even in the plural.

Reply with JSON alone: "rounds", a list with the given number of entries, each with "user" and "assistant"."""


def _turns(instruction: str, plan: Plan, lines: Sequence[str]) -> tuple[Turn, ...]:
    text = instruction.format(
        language=_LANGUAGES[plan.language], user_words=USER_WORDS, assistant_words=ASSISTANT_WORDS
    )
    return Turn(role="system", text=text), Turn(role="user", text="\n".join(lines))


def _person(plan: Plan) -> list[str]:
    person = plan.person
    age = f"aged {person.age}" if person.age else None
    about = filter(None, (person.called, age, person.gender, person.occupation, person.temperament, person.description))
    return [f"Person: {', '.join(about)}", f"Manner: {person.manner}"]


def _secrets(plan: Plan, forbidden: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the secret subjects, and the forbidden words. All values of a trait are listed alike."""
    subjects = [fill_names(trait.question, plan.person.called) for trait in plan.secrets]
    words = sorted({word for group in forbidden.values() for word in group}, key=lambda word: (word.lower(), word))
    lines = ["", "Secret subjects:", *(f"- {subject}" for subject in subjects)] if subjects else []
    return [*lines, "", f"Words not to use (* is any ending): {', '.join(words)}"]


def _with_foils(topic: Topic, session: SessionPlan) -> str:
    foils = " or ".join(foil.label for foil in session.foils.get(topic.trait.id, ()))
    return f"{topic.fact} (not {foils})" if foils else topic.fact


def outline_prompt(plan: Plan) -> tuple[Turn, ...]:
    lines = [*_person(plan), "", "Sessions:"]
    for session in plan.sessions:
        notes = [f"wants {session.purpose}", f"fact: {_with_foils(session.topic, session)}"]
        notes += [f"photo {phrased(session.place)}"] if session.photo else []
        notes += [f"side remark: {_with_foils(topic, session)}" for topic in session.asides.values()]
        lines.append(f"- {session.id}, {session.date}: {'; '.join(notes)}")
    subjects = [session.topic for session in plan.sessions]
    return _turns(_OUTLINE, plan, [*lines, *_secrets(plan, plan.forbidden_words(subjects))])


def session_prompt(
    plan: Plan,
    session: SessionPlan,
    bio: str | None,
    event: str | None,
    earlier: Sequence[str],
    *,
    draws_subjects: bool,
) -> tuple[Turn, ...]:
    lines = [*_person(plan), *([f"Background: {bio}"] if bio else [])]
    lines += ["", "Earlier chats:", *(f"- {line}" for line in earlier)] if earlier else []
    lines += ["", f"Date: {session.date:%A} {session.date}", f"Purpose: {session.purpose}"]
    lines += [f"Today: {event or session.occasion}", f"Rounds: {session.rounds}", "", "Notes:"]
    for index in range(session.rounds):
        notes = _notes(plan, session, index, draws_subjects=draws_subjects)
        lines += (f"- Round {index + 1}: {note}" for note in notes)
    return _turns(
        _SESSION, plan, [*lines, *_secrets(plan, plan.forbidden_words([*session.facts.values()], session.all_foils))]
    )


def _notes(plan: Plan, session: SessionPlan, index: int, *, draws_subjects: bool) -> Iterator[str]:
    if index == 0 and session.photo:
        subject = session.subject if draws_subjects else None
        shown = named(subject) if subject else "the general scene"
        yield f"the user sends a photo of {shown} {phrased(session.place)}."
    if index in session.voices:
        yield "spoken."
    if topic := session.facts.get(index):
        is_known = any(other.topic is topic and other.date < session.date for other in plan.sessions)
        yield _fact_note(topic, session, is_known=is_known)
    yield from map(_remark_note, session.remarks.get(index, ()))


def _fact_note(topic: Topic, session: SessionPlan, *, is_known: bool) -> str:
    note = f'fact: "{topic.fact}".'
    if is_known:
        note += " An earlier chat gave it."
    if topic.unanswerable:
        note += f' The chat must leave this open, and not deny it either: "{topic.asked("the user")}"'
    if foils := session.foils.get(topic.trait.id):
        note += f" Foils: {'; '.join(foil.label for foil in foils)}."
    return note


def _remark_note(remark: Remark) -> str:
    note = f'the user says this, with the same names and numbers and nothing more on the matter: "{remark.text}".'
    note += " Its words may be used in this round, and the matter comes up in no other."
    if remark.scene:
        note += " A photo goes with it. Nobody says or guesses what the photo shows."
    return note
