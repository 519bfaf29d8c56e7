"""Where a re-roll's scripts come from: a split, or the package."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from cueforge.configs.model import Config, Generate
from cueforge.factory.catalog.language import places_of
from cueforge.factory.catalog.loading import all_words, load_catalog
from cueforge.factory.scripts.reviewed import with_reworded_options, without_dropped_traits, without_words
from cueforge.formats.opening import check_has_gold
from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import Fault, InvalidData, parse, read_json
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Location, Store
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.script import Script, ScriptRound, ScriptSession
from cueforge.schemas.review.originals import Originals
from cueforge.schemas.review.resolving import Review
from cueforge.schemas.review.status import check_applied, has_review
from cueforge.schemas.split import CATALOG, CONFIG, SCRIPT, UserFiles, load_split, read_document
from cueforge.schemas.words import Words

_BUILT_IN = files("cueforge.factory") / "builtin" / "script"
_BUILT_IN_AUTHOR = ModelCard(
    backend="batch",
    name="Claude",
    note="The built-in script is model-written. Other instances of the model were its judge and its reader.",
)


@dataclass(frozen=True)
class Source:
    name: str
    """What the manifest calls the source. It has the hash, and no path."""
    scripts: tuple[Script, ...]
    catalog: Catalog
    authors: dict[str, ModelCard]
    """The models that wrote and checked the words, by role."""
    hash: str
    """It goes into the seed, so that a re-roll differs from its source even if both are given one seed."""
    not_carried: tuple[str, ...] = ()
    """The questions whose drop or rewording in the source's review concerns what a re-roll draws anew."""


def source_for(settings: Generate, split: Location | None) -> Source | None:
    """Return the scripts that these settings re-roll, or None if new words are to be written."""
    if split is not None:
        return _of_split(split)
    if settings.script == "split":
        raise UsageError("generate.script is 'split'. Name the split with --from, or set generate.script to null.")
    return _built_in() if settings.script else None


def _built_in() -> Source:
    names = sorted(file.name for file in _BUILT_IN.iterdir())
    scripts = tuple(parse("script", read_json((_BUILT_IN / name).read_bytes(), name), name) for name in names)
    authors = dict.fromkeys(("write", "judge"), _BUILT_IN_AUTHOR)
    digest = fingerprint(scripts)
    return Source(f"the built-in script {digest[:12]}", scripts, load_catalog(None, "en"), authors, digest)


def _generated_users(split: Location) -> list[UserFiles]:
    check_has_gold(split, "a re-roll")
    users = [user for user in load_split(split).users if not user.twin_of]
    store = Store(split)
    for name in (CONFIG, CATALOG, *(SCRIPT.format(user.id) for user in users)):
        if not store.exists(name):
            raise UsageError(
                f"{store.url} has no {name}, so it cannot be re-rolled. Only a split that Cueforge 0.2.0 or later "
                "generated has scripts, and they are in its gold."
            )
    return users


def settings_of(split: Location) -> Generate:
    """Return the settings that a split was generated with, and the number of users that it has now."""
    users = _generated_users(split)
    config: Config = parse("config", read_document(Store(split), CONFIG), CONFIG, Config)
    return config.generate.model_copy(update={"users": len(users)})


def _of_split(location: Location) -> Source:
    """Return a split's scripts, with any edits to its messages and stems. Raise InvalidData if one cannot be used."""
    users, split, store = _generated_users(location), load_split(location), Store(location)
    catalog = parse("catalog", read_document(store, CATALOG), CATALOG)
    check_applied(store)
    review = Review(Originals(store)) if has_review(store) else None
    scripts, not_carried = [], []
    for user in users:
        name = SCRIPT.format(user.id)
        script = parse("script", read_document(store, name), name)
        if review:
            not_carried += without_words(script, user.id, review)
            script = with_reworded_options(script, user.id, review)
        script = _as_edited(script, user)
        if errors := errors_in(script, catalog) or list(_other_edits(script, user)):
            raise InvalidData(Fault(file=store.locate(name), pointer="", message=error) for error in errors)
        scripts.append(without_dropped_traits(script, user.gold()))
    authors = {role: card for role, card in split.manifest.models.items() if role in ("write", "judge")}
    name = f"the split with the hash {split.hash}"
    return Source(name, tuple(scripts), catalog, authors, split.hash, tuple(not_carried))


def _rounds(*sessions: ScriptSession) -> Iterator[tuple[str, ScriptRound]]:
    """Yield each round with the id that it has in a split."""
    for session in sessions:
        for number, round_ in enumerate(session.rounds, 1):
            yield f"{session.id}:{number}", round_


def _as_edited(script: Script, user: UserFiles) -> Script:
    """Return the script with the words that the split has now, and without the questions that it no longer has."""
    speech = {truth.round: truth.speech for truth in user.gold().media if truth.speech}
    texts = {
        round_.id: [message.text or speech.get(round_.id) for message in round_.messages]
        for session in user.sessions()
        for round_ in session.rounds
    }

    def edited(session: ScriptSession) -> ScriptSession:
        rounds = []
        for id, round_ in _rounds(session):
            match texts.pop(id, None):
                case [str(said), str(answered)]:
                    rounds.append(round_.model_copy(update={"user": said, "assistant": answered}))
                case _:
                    raise UsageError(f"{user.id} lacks a message of round {id}, which its script has.")
        return session.model_copy(update={"rounds": tuple(rounds)})

    sessions = tuple(map(edited, script.sessions))
    if texts:
        raise UsageError(f"{user.id} has the round {next(iter(texts))}, which its script lacks. Take it out.")
    stems = {question.id: question.text for question in user.questions()}
    questions = (one.model_copy(update={"text": stems[one.id]}) for one in script.questions if one.id in stems)
    return script.model_copy(update={"sessions": sessions, "questions": tuple(questions)})


def _other_edits(script: Script, user: UserFiles) -> Iterator[str]:
    """Yield each date, option and explicit key that was changed in the split alone, since a re-roll would undo it."""
    dates = {session.id: session.date for session in user.sessions()}
    differing = [f"the date of {session.id}" for session in script.sessions if dates[session.id] != session.date]
    questions, keys = {one.id: one for one in user.questions()}, {key.question: key for key in user.gold().keys}
    topics = {topic.id: topic for topic in script.topics}
    for question in (one for one in script.questions if one.choices):
        topic, texts = topics[question.topic], {choice.value: choice.text for choice in question.choices}
        options = {option.letter: option.text for option in questions[question.id].options}
        if Counter(options.values()) != Counter(texts.values()):
            differing.append(f"an option of {question.id}")
        elif topic.explicit and (key := keys.get(question.id)):
            if options.get(key.answer) != texts.get(None if topic.unanswerable else topic.stated):
                differing.append(f"the answer to {question.id}")
            elif not topic.rule and set(key.evidence) != _evidence(script, topic.id):
                differing.append(f"the evidence of {question.id}")
    yield from (f"{what} differs in the split; make the same change in this script, or undo it" for what in differing)


def _evidence(script: Script, topic: str) -> set[str]:
    return {id for id, round_ in _rounds(*script.sessions) if topic in round_.evidence_for}


def errors_in(script: Script, catalog: Catalog) -> list[str]:
    """Return the ids in a script that the catalog lacks, or else the give-away words in its messages and stems."""
    return list(_unknown_ids(script, catalog)) or list(_leaks(script, catalog))


def _unknown_ids(script: Script, catalog: Catalog) -> Iterator[str]:
    traits, places = {trait.id: trait for trait in catalog.traits}, places_of(catalog)
    topics = {topic.id: topic for topic in (*script.topics, *script.fillers)}
    for id, topic in topics.items():
        trait = traits.get(id) if isinstance(topic.trait, str) else topic.trait
        if not trait or not {*topic.options, topic.stated} <= {None, *(value.id for value in trait.values)}:
            yield f"{CATALOG} lacks the trait {id!r}, or one of its values"
    remarks = [remark for session in script.sessions for round_ in session.rounds for remark in round_.remarks]
    scenes = filter(None, [*(remark.scene for remark in remarks), *(question.scene for question in script.questions)])
    settings = {session.place for session in script.sessions} | {scene.place for scene in scenes}
    about = {session.topic for session in script.sessions} | {remark.topic for remark in remarks}
    about |= {question.topic for question in script.questions}
    yield from (f"{CATALOG} lacks the trait {id!r}" for id in script.spares if id not in traits)
    yield from (f"{CATALOG} lacks the place {id!r}" for id in sorted(settings - places.keys()))
    yield from (f"it has no topic {id!r}" for id in sorted(about - topics.keys()))


def _leaks(script: Script, catalog: Catalog) -> Iterator[str]:
    secrets = {*script.spares, *(topic.id for topic in script.topics if not topic.explicit)}
    for trait in (trait for trait in catalog.traits if trait.id in secrets):
        words, values = Words(all_words(trait)), Words(word for value in trait.values for word in value.words)
        for question in (one for one in script.questions if one.topic == trait.id):
            if word := values.find(question.text):
                yield f"the stem of {question.id} says {word!r}, which is a value of {trait.id}; reword it"
        for id, round_ in _rounds(*script.sessions):
            if word := words.find(f"{round_.user} ; {round_.assistant}"):
                yield f"round {id} says {word!r}, which gives away {trait.id}; reword it"
