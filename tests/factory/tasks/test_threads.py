"""The tasks beyond CUE-Mem's. Keys are worked out again from the public files, with nothing from plan or gold."""

import asyncio
import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import timedelta

import pytest
from fakes import calls, fake_models, kind_of, shown
from hypothesis import assume, given
from hypothesis import strategies as st
from made import THREAD_TASKS, made_split, settings_of
from pydantic import ValidationError
from scipy.stats import chisquare

from cueforge.factory import forecast
from cueforge.factory.assembly import users
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.screening import Screening, screen, traits_to_screen
from cueforge.factory.planner import Planner
from cueforge.factory.planning.truth import arrange, draw_truths
from cueforge.factory.tasks.registry import QUESTION_TYPES, check_tasks
from cueforge.factory.text.checks import Checks
from cueforge.models.protocols import ChatReply, Media, Pick
from cueforge.schemas import validate
from cueforge.schemas.errors import UsageError
from cueforge.schemas.words import Words

CATALOG, SETTINGS = load_catalog(None), settings_of()
VALUES = [value for trait in CATALOG.traits for value in trait.values]
AGO = {"Today": 0, "Two days ago": 2, "Three days ago": 3, "Four days ago": 4, "Five days ago": 5, "Six days ago": 6}
# With all of CUE-Mem's tasks beside them, and two of some.
MIXED = settings_of("cpu", sessions=12, rounds=4, tasks=SETTINGS.tasks.model_dump() | {"temporal": 2, "labels": 2})


def pattern(template):
    return r"([\w ]+?)".join(map(re.escape, re.split(r"\{\w+\}", template)))


class Reader:
    """Answers by patterns, and by looking at the fake's pictures."""

    def __init__(self, user):
        self.name = user.name
        self.seen = {one.id: shown(Media(sha256="", url=user.locate(one))) for one in user.media() if "jpg" in one.path}
        self.rounds = [
            (session.date, said.text or "", next((self.seen[one] for one in said.media if one in self.seen), None))
            for session in user.sessions()
            for said in (round_.messages[0] for round_ in session.rounds)
        ]

    def find(self, pattern):
        return [(day, found, photo) for day, text, photo in self.rounds for found in re.finditer(pattern, text)]

    def knowledge_update(self, question, texts):
        stated = [
            (day, value.label)
            for value in VALUES
            if value.label in texts
            for day, _, _ in self.find(re.escape(f"{value.fact}."))
        ]
        assert sorted(label for _, label in stated) == sorted(texts)
        return [max(stated)[1]]

    def conflict_detection(self, question, texts):
        retracted = []
        for aside in (aside for aside in CATALOG.asides if aside.arrangement):
            fact = pattern(aside.arrangement.fact)
            for _, found, _ in self.find(
                rf"{fact}(?: now, instead of|, and I had it down as) ([\w ]+?)(?: by mistake)?\."
            ):
                claims = [aside.arrangement.claim.format(name=self.name, value=value) for value in found.groups()]
                retracted.append((claims[0], claims[1]))
        assert all(any(text in pair for pair in retracted) for text in texts), "each option's value is mentioned"
        return [old for _, old in retracted]

    def asked(self, question, key):
        """Return the errand that a question is about, and what stands in its template's last slot."""
        for errand in (aside.errand for aside in CATALOG.asides if aside.errand):
            if found := re.fullmatch(pattern(getattr(errand, key)), question.text):
                return errand, found.groups()[-1]
        return None, None

    def temporal_reasoning(self, question, texts):
        errand, value = self.asked(question, "when")
        if errand:
            found = self.find(rf"({'|'.join(AGO)}) {re.escape(errand.done.format(value=value))}\.")
            return [str(day - timedelta(days=AGO[one[1]])) for day, one, _ in found]
        errand, _ = self.asked(question, "which")
        return [self.find(rf"Today {pattern(errand.done)}\.")[-(" last " in question.text)][1][1]]

    def multi_session_counting(self, question, texts):
        errand, _ = self.asked(question, "how_many")
        done, dropped = (self.find(rf"{pattern(text)}\.") for text in (errand.done, errand.dropped))
        assert len({day for day, _, _ in done + dropped}) == 4
        return [str(len(done))]

    def photo_search(self, question, texts):
        return [one.letter for one in question.options if any(self.seen[one.image] == sent for *_, sent in self.rounds)]

    def label_learning(self, question, texts):
        (new,) = (self.seen[medium] for medium in question.media)
        taught = self.find(r"the thing in this photo is (\w+)")
        assert all(photo != new for *_, photo in taught)
        return [found[1] for _, found, photo in taught if photo["subject"] == new["subject"]]

    def pictured_entity(self, question, texts):
        who = re.search(r"'s (\w+ \w+)", question.text)[1]
        return [photo["subject"] for *_, photo in self.find(rf"My {who} [\w ]+ the thing in this photo")]

    def other_home(self, question, texts):
        own, away = (
            [photo["edge"] for *_, photo in self.find(f"photo at my {whose} place")]
            for whose in ("own", r"friend \w+'s")
        )
        assert len(own) == len(away) and len(set(own)) == len(set(away)) == 1 and own != away
        values = [value for value in VALUES if value.thing and value.thing.name == own[0]]
        return [text for value in values for text in (value.label, *value.recommendations)]


@pytest.mark.parametrize(("settings", "seed"), [(settings_of(users=4), 1), (MIXED.model_copy(update={"users": 2}), 2)])
def test_every_key_follows_from_the_public_files(tmp_path, settings, seed):
    split, solved = made_split(tmp_path, settings, seed), Counter()
    assert not validate(tmp_path).errors
    for user in split.users:
        reader, gold = Reader(user), user.gold()
        homes = {thread.trait for thread in gold.threads if thread.rule == "home"}
        assert not gold.drops
        for question, key in zip(user.questions(), gold.keys, strict=True):
            kind = "other_home" if key.trait in homes and question.options[0].text else key.task
            if hasattr(reader, kind):
                texts = [option.text or option.letter for option in question.options]
                found = getattr(reader, kind)(question, texts)
                assert [letter for letter, text in zip("ABCD", texts, strict=True) if text in found] == [key.answer]
                solved[kind] += 1
    assert solved.keys() == {*THREAD_TASKS, "other_home"} and min(solved.values()) >= len(split.users)


def test_answers_are_uniform_over_options_as_planned_and_letters_are_balanced():
    places, letters, numbers = defaultdict(Counter), defaultdict(Counter), Counter()
    for plan in Planner(CATALOG, settings_of(users=120), 4).plans():
        truths = draw_truths(plan)
        for question in (one for one in plan.questions if one.topic.rule):
            own, twin = (truth.answer(question.topic) for truth in truths)
            assert (own == twin) == question.topic.explicit
            for side, answer in enumerate((own, twin)):
                kind = question.task, question.topic.rule == "date", side
                places[kind][[choice.value for choice in question.choices].index(answer)] += 1
                letters[question.task, side][[one.value for one in arrange(plan, question, truths)].index(answer)] += 1
            if question.topic.rule in ("conflict", "label", "entity", "date"):  # which remark decides
                remarks = [
                    one for session in plan.sessions for _, one in session.remarked() if one.topic is question.topic
                ]
                value = truths[0].value(question.topic)
                first = remarks[0].decides if question.topic.explicit else truths[0].shown(remarks[0]) == value
                numbers[len(remarks), first] += 1
    assert len(places) == 20 and min(chisquare([one[n] for n in range(4)]).pvalue for one in places.values()) > 0.001
    assert all(one == dict.fromkeys(range(4), 30) for one in letters.values())
    for size in (2, 4):
        total = numbers[size, True] + numbers[size, False]
        assert (
            chisquare([numbers[size, True], numbers[size, False]], [total / size, total - total / size]).pvalue > 0.001
        )


@given(
    st.fixed_dictionaries(dict.fromkeys(SETTINGS.tasks.model_dump(), st.integers(0, 2))),
    st.integers(2, 4),
    st.sampled_from(["en", "zh"]),
    st.integers(0, 99),
)
def test_whatever_the_config_allows_can_be_planned(tasks, rounds, language, index):
    for sessions in range(1, 40):
        try:
            settings = settings_of("cpu", tasks=tasks, rounds=rounds, sessions=sessions, language=language)
            check_tasks(settings)
            break
        except (ValidationError, UsageError):
            assume(sessions < 39)
    plan = Planner(load_catalog(None, language), settings, 0).plan(index)
    assert sum(bool(topic.rule) for topic in plan.topics) == sum(tasks.values())
    for topic in (topic for topic in plan.topics if topic.rule):
        remarks = [one for session in plan.sessions for _, one in session.remarked() if one.topic is topic]
        needs = next(kind for kind in QUESTION_TYPES.values() if topic.rule in kind.rules).needs(settings)
        assert len(remarks) <= needs.sessions and sum(bool(one.scene) for one in remarks) == needs.photos
    unsaid = Words(*(value.words for topic in plan.topics if not topic.explicit for value in topic.trait.values))
    for session in plan.sessions:
        assert not session.remarks.keys() & {0, *session.voices, *session.asides}
        assert all(len(held) <= 3 and sum(bool(one.scene) for one in held) <= 1 for held in session.remarks.values())
        assert max(Counter(one.topic.trait.id for _, one in session.remarked()).values(), default=1) == 1
        assert not any(unsaid.find(one.text) for _, one in session.remarked())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sessions": 3}, "remarks in 4 different sessions; raise sessions to 4"),
        ({"recurrences": 5}, "remarks in 10 different sessions"),
        ({"sessions": 8}, "these tasks.* need 3 rounds; raise rounds or sessions"),
        ({"rounds": 19, "tasks": {"counting": 19}}, "Lower generate.tasks.temporal or generate.tasks.counting"),
        ({"rounds": 19, "tasks": {"conflicts": 25}}, "too few asides.* under generate.tasks"),
        ({"rounds": 9, "tasks": {"shared_photos": 51}}, "generate.tasks.shared_photos: each needs a seen habit"),
    ],
)
def test_a_config_that_cannot_be_planned_is_told_what_to_change(changes, message):
    with pytest.raises(UsageError, match=message):
        Planner(CATALOG, settings_of(**changes), 0).plan(0)


def test_nothing_that_writes_depends_on_an_implicit_value_and_the_forecast_is_exact(tmp_path, monkeypatch):
    alone = settings_of(users=1, twins=False)
    made_split(tmp_path / "a", alone, models=fake_models(log=str(tmp_path / "a.log")))
    made_split(tmp_path / "both", settings_of(users=1), models=fake_models(log=str(tmp_path / "both.log")))
    swapped = lambda plan: [replace(truth, user=plan.user) for truth in draw_truths(plan)[::-1]]  # noqa: E731
    monkeypatch.setattr(users, "draw_truths", swapped)
    made_split(tmp_path / "b", alone, models=fake_models(log=str(tmp_path / "b.log")))
    own, other = (
        [call for call in calls(tmp_path / name) if "turns" in call["request"]] for name in ("a.log", "b.log")
    )
    assert {call["key"] for call in own} == {call["key"] for call in other} != set()
    plans = Planner(CATALOG, settings_of(users=1), 0).plans()
    expected = forecast.calls(plans, SETTINGS)
    traits = traits_to_screen(plans).values()
    screened = sum(len(one.values) * (1 + (one.kind == "habit")) for one in traits)
    scenes = sum({"habit": 2, "item": 1}.get(one.kind, 0) for one in traits)
    requests = [call["request"] for call in calls(tmp_path / "both.log")]
    made = Counter(next(iter(one)) for one in requests if one.get("temperature", 0.6) == 0.6)  # first attempts
    assert made["turns"] == expected["write"]
    assert made["place"] + made["scene"] == expected["draw"] - screened - scenes
    assert made["image"] == expected["spot"] - screened


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Oh, and I took this photo at my own place!", None),
        ("I took this photo at my own place.", None),
        ("I took this photo at my place.", "fact_not_stated"),
        ("I took this photo at my own place, I think.", "fact_not_stated"),
        ("So I took this photo at my own place?", "fact_not_stated"),
        ("It is false that I took this photo at my own place.", "meaning_changed"),
        ("For the record, I took this photo at my own place.", "leak"),
    ],
)
def test_a_remark_keeps_its_words(text, reason):
    checks = Checks("en", Planner(CATALOG, SETTINGS, 0).plan(0).person)
    assert checks.remark(text, "I took this photo at my own place", Words(["record"])) == reason
    assert (checks.noting("Thanks. Where was it?"), checks.noting("Thanks for that!")) == ("wrong_turn", None)


def test_a_thread_that_loses_a_remark_loses_its_question_for_both_twins(tmp_path):
    models = fake_models()

    async def write(request):
        spoiled = kind_of(request) == "remark" and "had it down as" in request.turns[-1].text
        return ChatReply(text="By the way, I forget which it was.") if spoiled else await models.write(request)

    for user in made_split(tmp_path, settings_of(users=1), models=replace(models, write=write)).users:
        gold = user.gold()
        assert "conflict_detection" not in {key.task for key in gold.keys}
        assert {(drop.what, drop.reason) for drop in gold.drops} == {
            ("session", "fact_not_stated"),
            ("question", "session_dropped"),
        }
        assert len(gold.keys) + sum(drop.what == "question" for drop in gold.drops) == 12


@pytest.mark.parametrize("rule", ["label", "entity", "home", "photo"])
def test_a_rivals_photo_that_is_not_verified_drops_the_question_too(tmp_path, rule):
    settings, models = settings_of(users=1, attempts=2), fake_models()
    (plan,) = Planner(CATALOG, settings, 0).plans()
    topic, (truth, _) = next(one for one in plan.topics if one.rule == rule), draw_truths(plan)
    rival = next(value for value in truth.ranked[topic.trait.id] if value != truth.value(topic))

    async def spot(request):
        pick = await models.spot(request)
        return Pick(name=None) if pick.name == rival.thing.name else pick

    for user in made_split(tmp_path, settings, models=replace(models, spot=spot)).users:
        assert {drop.trait for drop in user.gold().drops} == {topic.trait.id}
        assert topic.trait.id not in {key.trait for key in user.gold().keys}


@pytest.mark.parametrize(("central", "ruled_out"), [(False, []), (True, ["vehicle/bicycle"])])
def test_a_thing_that_is_known_only_at_an_edge_is_ruled_out_if_threads_need_it_in_the_centre(central, ruled_out):
    models, trait = fake_models(), next(trait for trait in CATALOG.traits if trait.id == "vehicle")

    async def spot(request):
        return Pick(name=None) if shown(request.image)["subject"] == "a bicycle" else await models.spot(request)

    job = Screening(trait, CATALOG.places[:1], 0.24, -12, "a", "en", central=central)
    assert asyncio.run(screen(job, replace(models, spot=spot), lambda stage: None)).summary == ruled_out


def test_no_other_message_may_repeat_what_a_thread_says(tmp_path):
    settings, models = settings_of(users=1), fake_models()
    label = next(one for one in Planner(CATALOG, settings, 0).plan(0).topics if one.rule == "label").reserved[0]

    async def write(request):
        spoiled = kind_of(request) in ("noting", "closing") and request.temperature == 0.6
        return ChatReply(text=f"What a lovely {label} that is.") if spoiled else await models.write(request)

    user = made_split(tmp_path, settings, models=replace(models, write=write)).users[0]
    texts = [message.text for session in user.sessions() for one in session.rounds for message in one.messages]
    assert len(texts) == 36 and sum(label in text for text in texts) == 1
