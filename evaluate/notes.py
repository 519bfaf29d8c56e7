"""The report's notes: caveats that a reader of a run's numbers must know."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.answering.rejected_entries import LEFT_OUT
from cueforge.evaluate.checks import Contents
from cueforge.evaluate.memories import ORACLE, ORACLE_MEDIA, ORACLE_PERCEIVED, WORDS_ONLY
from cueforge.evaluate.perception.oracle import count_undescribed
from cueforge.evaluate.planning.grid import memory_roles, removed
from cueforge.evaluate.planning.sampling import Sample, askable, drawn_from
from cueforge.evaluate.plugins.lookup import Plugin
from cueforge.evaluate.protocols.catalog import protocols_for
from cueforge.models.registry import Ready
from cueforge.models.sounds import recordings
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.result import MORE_ANSWERERS, Setting, Setup
from cueforge.schemas.review.status import has_unapplied
from cueforge.schemas.split import IMPORTED, Split

BM25_BY_DEFAULT = (
    "bm25 is among the default memories, because the embedder of naive-rag (models.embed) is not installed. "
    "To get naive-rag, install Cueforge with its 'embedded' extra, or set models.embed to an endpoint."
)


def hear_advice(sound_model: str | None) -> str:
    """Return a clause that says how to have the sounds named, given the name of the model that made them."""
    advice = "set models.hear to a model that can name any sound, such as an endpoint that takes audio"
    if sound_model and sound_model.startswith(recordings.CARD_PREFIX):
        return f"set models.hear.options.recordings to the unchanged folder of the {sound_model}, or {advice}"
    return advice


def unknown_sounds_reason(role: str, model: Ready) -> str:
    """Return a clause that says why a closed-class model is not given a split's clips."""
    return (
        f"models.{role} ({model.prepared.card.name}) knows only {model.prepared.knows_only}, "
        "and this split's manifest does not say that its sounds are those"
    )


def of_review(split: Split) -> Iterator[str]:
    """Yield a note if the split's review is still to be applied."""
    if has_unapplied(Store(split.url)):
        yield (
            "The split's review has decisions that are not applied, so these figures count its questions as they were "
            "before them. `cueforge review` applies them."
        )


def of_protocol(split: Split, config: Evaluate) -> Iterator[str]:
    """Yield a note if the split's benchmark has a protocol, and the run follows none."""
    if not config.protocol and not config.retrieval_only and (names := protocols_for(split.manifest.source)):
        yield f"This run follows no protocol. To compare with published figures, give --protocol {' or '.join(names)}."


def of_models(split: Split, cards: Mapping[str, ModelCard], config: Evaluate) -> Iterator[str]:
    """Yield notes on the models that answered, judged, perceived or generated the data."""
    titles = {"answer": "answerer", "memory": "memories' language model", "see": "captioner"}
    titles |= {
        role: f"answerer {role.removeprefix(MORE_ANSWERERS)}" for role in cards if role.startswith(MORE_ANSWERERS)
    }
    for role, title in titles.items():
        if role in cards and cards[role].precision == "int8":
            yield f"The {title} ran with 8-bit weights and activations."
    if "judge" in cards:
        own = ", the answerer itself" if cards["judge"] == cards.get("answer") else ""
        prompt = "the prompt in evaluate.judge_prompt" if config.judge_prompt else "Cueforge's own prompt"
        yield f"Replies were judged by {cards['judge'].name}{own}, with {prompt}."
    yield from (card.note for role, card in cards.items() if card.note and role != "transcribe")
    yield from (card.note for role, card in split.manifest.models.items() if card.note and role in ("draw", "sound"))
    if dropped := sum(split.manifest.dropped_questions.values()):
        when = "made or reviewed" if split.manifest.review else "made"
        yield f"{dropped} planned questions were dropped when the split was {when}; its manifest says why."


def of_settings(split: Split, config: Evaluate, settings: Sequence[Setting], asked: Sample) -> Iterator[str]:
    """Yield notes on which questions were asked, and on settings whose scores are approximate or too good."""
    users = [user for user in split.manifest.users if user.id in asked]
    if skipped := split.counts["questions"] - sum(len(askable(user)) for user in split.users):
        yield f"{skipped} questions are left out: they have a clip in their stem."
    if config.side != "all":
        yield f"Only {config.side} questions were asked."
    if config.tasks:
        yield f"Only the questions of these tasks were asked: {', '.join(config.tasks)}."
    if not config.twins and any(user.twin_of for user in split.users):
        yield "The twins were not asked about."
    if total := drawn_from(split, config, asked):
        drawn = sum(map(len, asked.values()))
        yield (
            f"This is a sample, drawn with the seed {config.seed}: {drawn} of {total} questions, "
            f"about {len(users)} of {len(split.users)} users."
        )
    if {setting.memory for setting in settings} & {ORACLE, WORDS_ONLY}:
        undescribed = sum(count_undescribed(user) for user in split.users if user.id in asked)
        if undescribed:
            yield f"{undescribed} media have no true description, so the oracle is approximate."
        elif IMPORTED in split.manifest.extra:
            yield "This split is imported, so the oracle is approximate."
    if any(setting.audio == "split" for setting in settings):
        yield "With split audio, a background is heard with no speech over it, which no real system could do."
    for k in sorted({setting.k for setting in settings if setting.k}):
        if covered := sum(user.counts.rounds <= k for user in users):
            yield f"k = {k} covers the whole history of {covered} users, so their search cannot miss."


def of_perception(
    settings: Sequence[Setting], plugins: Mapping[str, Plugin], data: Contents, from_source: frozenset[Modality]
) -> Iterator[str]:
    """Yield notes on where the data's own text was used by default, and on which memories can use the media files."""
    if "image" in from_source & data.kinds:
        yield "Photos are read in the captions that came with the data. Set evaluate.captions for others."
    if "audio" in from_source & data.kinds:
        yield "Clips are read in the words that came with the data. Set evaluate.audio for others."
    for setting in settings:
        kinds, roles = data.kinds - removed(setting), memory_roles(setting, plugins)
        if "see" in roles and "image" in kinds:
            yield f"{setting.memory} can also ask models.see its own questions about the photos."
        if "encode" in roles and kinds:
            index = f" with a {setting.index} index" if setting.index else ""
            yield f"{setting.memory}{index} can also give the media themselves to models.encode."
        plugin = plugins.get(setting.memory)
        if plugin and plugin.service and kinds:
            yield f"{setting.memory} is also sent the media themselves, and may perceive more than their captions say."
        needed = plugin.needs_captions if plugin else None
        if needed and "image" in kinds and setting.captions != needed:
            yield (
                f"{setting.memory} makes no facts from photos at {setting.captions} captions. "
                f"It needs evaluate.captions={needed}."
            )


def _bare(model: str) -> str:
    """Return a model's name without its owner or folder."""
    return PurePosixPath(model).name.casefold()


def of_stand_ins(
    settings: Sequence[Setting], plugins: Mapping[str, Plugin], cards: Mapping[str, ModelCard], memory_role: str
) -> Iterator[str]:
    """Yield a note for each memory that ran on other models than those that it was published with."""
    for name in dict.fromkeys(setting.memory for setting in settings if setting.memory in plugins):
        stand_ins = []
        for listed, published in plugins[name].published_models.items():
            role = memory_role if listed == "answer" else listed
            if role in cards and _bare(cards[role].name) not in map(_bare, published):
                stand_ins.append(f"{cards[role].name} (models.{role}) stood in for {' or '.join(published)}")
        if stand_ins:
            yield f"{name} is not the published system: {'; '.join(stand_ins)}."


def of_edges(config: Evaluate, settings: Sequence[Setting], data: Contents, detector: Ready | None) -> Iterator[str]:
    """Yield a note on what named the things at the edges of photos."""
    if not any(setting.captions == "edges" and "image" in data.kinds - removed(setting) for setting in settings):
        return
    if detector:
        yield f"At edges captions, things are named from close-ups and by the detector {detector.prepared.card.name}."
    elif not config.detect:
        yield (
            "At edges captions, things are named from close-ups alone, which miss most of those in real photos. "
            "For a detector too, install Cueforge's 'embedded' extra and set evaluate.detect to true."
        )


def of_percepts(counts: Mapping[str, Counter[str]]) -> Iterator[str]:
    """Yield notes on incomplete or substituted captions and transcripts. `counts` is keyed by percept folder."""
    for folder, found in counts.items():
        for name, text in (
            ("cut", "ended at their token limit"),
            ("unnamed", "have a close-up in whose description no name could be read"),
            ("declined", "were declined by a model, so some or all of their words are missing"),
            ("empty", "were perceived as nothing at all"),
            ("filled", "came with no words, so the models described them at the default level"),
            ("absent", "have no file, so their source's words were used, whatever the level"),
        ):
            if found[name]:
                yield f"In {folder}, {found[name]} of {found['media']} media {text}."


def of_refusals(totals: Sequence[Setup]) -> Iterator[str]:
    """Yield a note for each setting that lost entries to the content filter. `totals` has one item per setting."""
    for setup in totals:
        if count := setup.events.get(LEFT_OUT):
            yield f"{setup.setting} was answered without {count} entries that the answerer's content filter refused."


def of_answers(answers: Sequence[Answer]) -> Iterator[str]:
    """Yield notes on the answers whose prompt or verdict was incomplete."""
    unsent = sum((Counter(answer.unsent) for answer in answers if answer.unsent), Counter[str]())
    oracles = ORACLE, ORACLE_PERCEIVED, ORACLE_MEDIA
    without_evidence = {
        (answer.user, answer.question)
        for answer in answers
        if answer.memory in oracles and not answer.error and not answer.recalled
    }
    for setting in dict.fromkeys(answer.setting for answer in answers if answer.self_answered):
        yield f"{setting} answered by itself, with its own prompt and model. No budget was enforced on it."
    verdicts = Counter(answer.verdict.status for answer in answers if answer.verdict)
    for count, text in (
        (verdicts["too_long"], "replies are too long for this benchmark's judge, and count as 0."),
        (verdicts["refused"], "replies are only a refusal, and count as 0 with no call to the judge."),
        (len(without_evidence), "questions name no evidence, so an oracle read nothing for them."),
        (sum(answer.over_budget > 0 for answer in answers), "prompts lost entries to evaluate.budget."),
        (unsent["image"], "times a picture went as words: it has no file, or the answerer cannot see."),
        (unsent["audio"], "times a clip went as words: it has no file, or the answerer cannot hear."),
    ):
        if count:
            yield f"{count} {text}"
