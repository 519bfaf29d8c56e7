"""Histories padded to a length."""

import io
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from fakes import calls, fake_config, fake_models, kind_of
from made import made_split, settings_of
from PIL import Image
from pydantic import ValidationError
from running import edit
from scipy.stats import ks_2samp

from cueforge.audit import audit
from cueforge.configs.loading import load_config
from cueforge.factory import forecast, generate
from cueforge.factory.catalog.loading import all_words, load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.fillers import filler_sessions
from cueforge.models.common.tokens import estimate
from cueforge.models.protocols import ChatReply, Pick
from cueforge.schemas import CueforgeError
from cueforge.schemas.errors import UsageError
from cueforge.schemas.words import Words

SHORT, LONG = 20000, 32768
TASKS = settings_of().tasks.model_dump()


def padded_to(tokens, **changes):
    return settings_of("cpu", **{"users": 1, "rounds": 4, "tasks": TASKS, "history_tokens": tokens} | changes)


def full_size(**options):
    """Its photos are as large as a collage: 27 by 21 tokens."""
    models = fake_models(**options)

    async def draw(request):
        picture, file = await models.draw(request), io.BytesIO()
        small = Image.open(io.BytesIO(picture.jpeg))
        small.resize((768, 576)).save(file, "JPEG", comment=small.info["comment"])
        box = picture.edge  # the thing stays square in the wider picture
        edge = box and box.model_copy(update={"right": box.left + 0.75 * (box.right - box.left)})
        return picture.model_copy(update={"jpeg": file.getvalue(), "edge": edge})

    return replace(models, draw=draw)


def rounds_of(user):
    """By id: the date, the words and the files of each round."""
    files, speech = {one.id: one.sha256 for one in user.media()}, {one.medium: one.speech for one in user.gold().media}
    return {
        one.id: (
            session.date,
            tuple(said.text or speech[f"{one.id}:audio"] for said in one.messages),
            tuple(files[medium] for medium in one.messages[0].media),
        )
        for session in user.sessions()
        for one in session.rounds
    }


@pytest.fixture(scope="module")
def lengths(tmp_path_factory):
    """By target: a split, and the calls that made it."""
    folder, made = tmp_path_factory.mktemp("lengths"), {}
    for tokens in (None, SHORT, LONG):
        log = folder / f"{tokens}.log"
        made[tokens] = made_split(folder / str(tokens), padded_to(tokens), 3, full_size(log=str(log))), calls(log)
    return made


@pytest.mark.parametrize("target", [SHORT, LONG])
def test_a_history_is_as_long_as_it_says_and_within_one_session_of_its_target(lengths, target):
    split, _ = lengths[target]
    for user, entry in zip(split.users, split.manifest.users, strict=True):
        words = sum(estimate(text) for _, texts, _ in rounds_of(user).values() for text in texts)
        photos = sum(one.medium.endswith(":image") for one in user.gold().media if one.round)
        assert target - 2 * 567 - 400 < entry.tokens == words + 567 * photos <= target
    assert [check.name for check in audit(split, models=False).checks if check.ok is False] == []


def test_every_length_has_the_same_questions_and_evidence_and_holds_the_shorter(lengths):
    for side in range(2):
        users = [split.users[side] for split, _ in lengths.values()]
        rounds = list(map(rounds_of, users))
        keyed = [
            [(key.question, key.answer, [own[one] for one in key.evidence]) for key in user.gold().keys]
            for user, own in zip(users, rounds, strict=True)
        ]
        assert keyed[0] == keyed[1] == keyed[2] and len(keyed[0]) > 25
        assert users[0].questions() == users[1].questions() == users[2].questions()
        assert set(rounds[0].values()) < set(rounds[1].values()) < set(rounds[2].values())
    bare, short, long = ({call["key"] for call in made} for _, made in lengths.values())
    assert bare < short < long, "a journal of the shorter serves the longer"


def test_padding_says_nothing_of_any_question_and_its_ids_are_like_the_others(lengths):
    user = lengths[LONG][0].users[0]
    plan = Planner(load_catalog(None), padded_to(LONG), 3).plan(0)
    padding = {event.session for event in user.events() if event.padding}
    said = [texts for name, (_, texts, _) in rounds_of(user).items() if name.partition(":")[0] in padding]
    asked = Words(*([word for value in topic.trait.values for word in value.words] for topic in plan.topics))
    unsaid = Words(*([*topic.reserved, *all_words(topic.trait) * (not topic.explicit)] for topic in plan.topics))
    assert len(padding) > 10 and not any(asked.find(text) or unsaid.find(text) for texts in said for text in texts)
    assert [session.id for session in user.sessions()] == [f"S{n:02}" for n in range(1, len(padding) + 11)]
    assert not padding & {round_.partition(":")[0] for key in user.gold().keys for round_ in key.evidence}
    assert {one.id.rpartition(":")[0] for one in user.media() if one.id[0] != "Q"} <= rounds_of(user).keys()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_neither_dates_nor_media_tell_padding_from_the_rest(language):
    settings = padded_to(10**6, users=6, language=language)
    days = {False: [], True: []}
    for plan in Planner(load_catalog(None, language), settings, 0).plans():
        fillers = list(islice(filler_sessions(plan, settings), 40 if plan.index else 400))
        for session in (*plan.sessions, *fillers[:40]):
            days[session.padding].append(session.date.toordinal())

        def layouts(sessions):
            return Counter(
                (bool(one.photo), *one.voices, one.photos, one.rounds, len(one.remarks) + len(one.asides))
                for one in sessions
            )

        assert layouts(fillers[:40]) == layouts(plan.sessions * 4)
        per_day = Counter(session.date for session in (*plan.sessions, *fillers))
        assert (len(per_day), max(per_day.values())) == ((50, 1) if plan.index else (365, 2))
        assert not any(plan.forbidden().find(topic.fact) for topic in plan.fillers.topics)
    assert ks_2samp(days[False], days[True]).pvalue > 0.01


def test_padding_that_fails_is_passed_over_and_costs_no_question(tmp_path):
    settings, models = padded_to(5000, tasks={}, twins=False), fake_models()
    plan = Planner(load_catalog(None), settings, 0).plan(0)
    first, second = (session.topic.fact for session in islice(filler_sessions(plan, settings), 2))
    secret = next(topic for topic in plan.topics if not topic.explicit and topic.trait.seen).trait.values[0]

    async def write(request):
        reply = await models.write(request)
        leaking = kind_of(request) == "opening" and first in reply.text
        return ChatReply(text=f"{reply.text} {secret.fact}.") if leaking else reply

    async def draw(request):  # as with a generator, a scene of the second subject may show anything
        picture = await models.draw(request)
        return picture.model_copy(update={"exact": getattr(request, "subject", None) != stray})

    async def spot(request):
        return Pick(name=request.names[0]) if request.anywhere else await models.spot(request)

    stray = next(topic for topic in plan.fillers.topics if topic.fact == second).stated.thing
    (user,) = made_split(tmp_path, settings, models=replace(models, write=write, draw=draw, spot=spot)).users
    assert len(user.questions()) == len(plan.questions) and not user.gold().drops
    assert sum(event.padding for event in user.events()) > 5
    assert not any(first in event.text for event in user.events())
    assert stray.name not in {cue.description for truth in user.gold().media for cue in truth.cues}


def test_a_writer_that_only_repeats_itself_ends_in_an_error(tmp_path):
    settings, models = padded_to(50000, tasks={}, twins=False), fake_models()

    async def write(request):
        return await models.write(request.model_copy(update={"seed": 0}) if kind_of(request) == "event" else request)

    with pytest.raises(CueforgeError, match="Most padding sessions fail, the last as padding_repeats"):
        made_split(tmp_path, settings, models=replace(models, write=write))


def test_a_target_below_the_history_is_refused(tmp_path):
    with pytest.raises(ValidationError, match=r"history_tokens counts tokens.*32768 for 32K"):
        padded_to(32)
    with pytest.raises(CueforgeError, match=r"history_tokens is 500, but the history has \d+ tokens before"):
        made_split(tmp_path, padded_to(500))


def test_a_catalog_with_no_habit_to_spare_is_refused():
    catalog, settings = load_catalog(None), padded_to(32768)
    used = {topic.trait.id for topic in Planner(catalog, settings, 0).plan(0).topics}
    small = catalog.model_copy(update={"traits": tuple(trait for trait in catalog.traits if trait.id in used)})
    with pytest.raises(UsageError, match=r"generate\.history_tokens: padding needs a seen habit"):
        Planner(small, settings, 0).plan(0)


def test_the_audit_finds_padding_that_contradicts_an_explicit_trait(tmp_path):
    user = made_split(tmp_path, padded_to(3000, twins=False)).users[0]
    number = next(number for number, event in enumerate(user.events()) if event.padding)
    told = next(fact.trait for fact in user.gold().facts if fact.explicitness == "explicit")
    rival = next(trait for trait in user.catalog().traits if trait.id == told).values[0].words[0].rstrip("*")
    edit(
        tmp_path / "public/users/u0001/dialogues.json",
        lambda sessions: sessions[number]["rounds"][0]["messages"][1].update(text=f"So it is {rival}."),
    )
    (leaks,) = (check for check in audit(tmp_path, models=False).checks if check.ok is False)
    assert leaks.name == "leaks" and f"padding says {rival!r}, a value of {told}" in leaks.findings[0]


def test_the_dry_run_counts_the_padding(lengths):
    settings = padded_to(LONG)
    plan = forecast.with_padding(Planner(load_catalog(None), settings, 3).plan(0), settings)
    expected, made = forecast.calls([plan], settings), Counter(next(iter(one["request"])) for one in lengths[LONG][1])
    assert made["turns"] == pytest.approx(expected["write"] + expected["judge"], rel=0.15)
    assert "sessions of padding" in forecast.forecast(load_config("demo", [("generate.history_tokens", 32768)]))


def test_a_longer_split_in_the_same_folder_pays_only_for_its_padding(tmp_path):
    from tokenizers import Tokenizer, models, pre_tokenizers

    by_word = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
    by_word.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    (tmp_path / "words").mkdir()
    by_word.save(str(tmp_path / "words/tokenizer.json"))
    log, out = tmp_path / "log", tmp_path / "split"
    for tokens in (600, 1200):
        settings = {"users": 1, "history_tokens": tokens, "tokenizer": str(tmp_path / "words")}
        split = generate(fake_config(log=str(log)) | {"generate": settings}, out, overwrite=True)
    keys = [call["key"] for call in calls(log)]
    assert len(keys) == len(set(keys))
    (user,), length = split.users, split.manifest.users[0].tokens
    words = sum(len(text.split()) for _, texts, _ in rounds_of(user).values() for text in texts)
    assert 1100 < length == words + sum(one.kind == "image" for one in user.media()) <= 1200
    card = (out / "README.md").read_text()
    assert f"{length:,} tokens, after padding to at most 1,200" in card and "the tokenizer of words," in card
    with pytest.raises(UsageError, match=r"generate\.tokenizer: "):
        generate(fake_config() | {"generate": {"tokenizer": str(out)}}, out, overwrite=True)


@pytest.mark.parametrize("preset", ["cpu", "tasks", "gpu"])
def test_padding_speaks_of_nothing_that_a_question_recommends(preset):
    settings = load_config(preset, [("generate.users", 3), ("generate.history_tokens", 10**5)]).generate
    for plan in Planner(load_catalog(settings.catalog, "en"), settings, 0).plans():
        offered = [value for topic in plan.topics for value in topic.trait.values]
        text = " ; ".join(one for value in offered for one in value.recommendations)
        gifts = {value.gift.id for value in offered if value.gift}
        for topic in plan.fillers.topics:
            assert not Words(all_words(topic.trait)).find(text)
            assert not gifts & {value.thing.id for value in topic.trait.values}
