from collections import Counter
from itertools import combinations
from statistics import median
from typing import get_args

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy.stats import chisquare

from cueforge.configs.loading import load_config
from cueforge.configs.model import Generate
from cueforge.factory.catalog.loading import assets, load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.places import size_ratio
from cueforge.factory.planning.trait_selection import ReservedWords
from cueforge.factory.planning.truth import arrange, draw_truths
from cueforge.models.speech.piper_voices import VOICES
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.gold import Subtype

CATALOG = load_catalog(None)
TRAITS = {trait.id: trait for trait in CATALOG.traits}
CPU, PAPER = (load_config(name).generate for name in ("cpu", "gpu"))


def clash(first, second):
    return ReservedWords.of(first).overlaps(ReservedWords.of(second))


def slots(session):
    return [slot for slot in (session.photo, *session.voices.values()) if slot]


def smallest(**settings):
    """The fewest sessions that the config's check allows, where a schedule has the least room."""
    for sessions in range(1, 60):
        try:
            return Generate(sessions=sessions, **settings)
        except ValidationError:
            pass
    return assume(False)


few = st.integers(0, 2)
SETTINGS = st.builds(
    smallest,
    rounds=st.integers(2, 5),
    recurrences=st.integers(1, 4),
    sound_rounds=st.integers(1, 2),
    decoy_objects=few,
    decoy_sounds=few,
    plain_photos=few,
    plain_voice_messages=st.integers(0, 9),
    image_options=st.sampled_from([0, 0.5, 1]),
    explicit=st.fixed_dictionaries({"pets": st.integers(0, 1), "details": few, "refusals": st.integers(0, 4)}),
    implicit=st.fixed_dictionaries({"seen": few, "heard": few, "refusals": few}),
)


@given(SETTINGS, st.integers(), st.integers(0, 10**5))
def test_every_plan_keeps_the_rules(settings, seed, index):
    plan = Planner(CATALOG, settings, seed).plan(index)
    dates = [session.date for session in plan.sessions]
    assert dates == sorted(set(dates))
    assert not any(clash(a.trait, b.trait) for a, b in combinations(plan.topics, 2))
    for topic in plan.topics:
        shown = Counter(d for one in plan.sessions for d in {s.decoy for s in slots(one) if s.topic is topic})
        decoys = 0 if topic.group else settings.decoy_sounds if topic.trait.heard else settings.decoy_objects
        wanted = {None: settings.recurrences} | dict.fromkeys(range(decoys), 1)
        assert shown == ({} if topic.explicit or topic.absent else wanted)
        assert any(one.topic is topic for one in plan.sessions) == (topic.explicit and not topic.in_passing)
        assert sum(other is topic for one in plan.sessions for other in one.asides.values()) == topic.in_passing
        assert (topic.stated is not None) == topic.explicit
    for session in plan.sessions:
        facts = [session.topic, *session.asides.values()]
        setting = " ; ".join(
            [session.place.phrase, *(one.fact for one in facts), *(one.name for one in session.things)]
        )
        assert plan.forbidden(*facts).find(setting) is None
        assert not session.asides.keys() & {0, *session.voices}
        if session.photo and session.photo.topic:
            assert session.place.id in TRAITS[session.photo.topic.trait.id].places
        assert not session.subject or session.place.id in TRAITS[session.topic.trait.id].places
    for question in plan.questions:
        shown = {choice.shown for choice in question.choices}
        assert len(shown) == 4
        assert ("the history does not say" in shown) == (question.task == "answer_refusal")
    groups = Counter((topic.group, topic.unanswerable) for topic in plan.topics if topic.group)
    assert len(groups) == 2 * (settings.explicit.refusals + settings.implicit.refusals)
    assert all(count == (1 if odd else 3) for (_, odd), count in groups.items())


@pytest.mark.parametrize(("preset", "language"), [("gpu", "en"), pytest.param("api", "zh", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_the_large_presets_have_the_papers_sizes(preset, language):
    settings = load_config(preset).generate
    planner = Planner(load_catalog(None, language), settings, 3)
    plans = planner.plans()
    assert (len(plans), len({plan.person.name for plan in plans})) == (20, 20)
    assert repr(plans[4]) == repr(planner.plan(4))
    spans = []
    for plan in plans:
        assert 30 <= len(plan.sessions) <= 45
        assert min(session.rounds for session in plan.sessions) >= 8
        assert 6 <= sum(one.explicit and not one.in_passing for one in plan.topics) <= 8
        assert 6 <= sum(not one.explicit and not one.group for one in plan.topics) <= 8
        assert {one.group.subtype for one in plan.topics if one.group} == set(get_args(Subtype))
        for topic in (one for one in plan.topics if not one.explicit and not one.absent):
            days = [one.date for one in plan.sessions if any(slot.topic is topic for slot in slots(one))]
            assert len(days) >= 3
            spans.append((days[-1] - days[0]).days)
    assert min(spans) > 30 and sum(span <= 60 for span in spans) < 0.02 * len(spans)
    kinds = {(one.task, one.topic.explicit, bool(one.things)) for plan in plans for one in plan.questions}
    assert len(kinds) == 3 * 2 * 2 + 2


def test_values_are_uniform_and_letters_are_balanced_in_each_four_users():
    planner, ranks, odd = Planner(CATALOG, CPU, 0), Counter(), Counter()
    for block in range(25):
        letters = {}
        for plan in map(planner.plan, range(4 * block, 4 * block + 4)):
            truths = draw_truths(plan)
            for question in plan.questions:
                order = [choice.value for choice in arrange(plan, question, truths)]
                for side, truth in enumerate(truths):
                    seat = (question.seat, side, question.topic.explicit or question.topic.unanswerable)
                    letters.setdefault(seat, []).append(order.index(truth.answer(question.topic)))
            for topic in plan.topics:
                if not topic.explicit and not topic.group:
                    own, twin = (topic.options.index(truth.value(topic)) for truth in truths)
                    ranks[own, twin] += 1
            for group in {topic.group for topic in plan.topics} - {None}:
                odd[[one.unanswerable for one in plan.topics if one.group == group].index(True)] += 1
        whole = [sorted(taken) for taken in letters.values() if len(taken) == 4]
        assert len(whole) >= 2 * 16
        assert whole == [[0, 1, 2, 3]] * len(whole)
    assert set(ranks) == {(a, b) for a in range(4) for b in range(4) if a != b}
    assert chisquare(list(ranks.values())).pvalue > 0.001
    assert chisquare([odd[position] for position in range(4)]).pvalue > 0.001


def test_the_number_of_media_does_not_tell_which_trait_is_absent():
    plans = [Planner(CATALOG, CPU, seed).plan(0) for seed in range(8)]
    assert {topic.trait.heard for plan in plans for topic in plan.topics if topic.absent} == {False, True}
    counts = {(sum(bool(s.photo) for s in p.sessions), sum(len(s.voices) for s in p.sessions)) for p in plans}
    assert len(counts) == 1
    voices = [[slot for session in plan.sessions for slot in session.voices.values()] for plan in plans]
    assert len({sum(bool(slot.topic or slot.neutral) for slot in slots) for slots in voices}) == 1
    for plan, slots in zip(plans, voices, strict=True):
        assert not any(plan.forbidden().find(slot.neutral.name) for slot in slots if slot.neutral)


@pytest.mark.slow
def test_dev_and_test_share_no_user_trait_asset_or_voice_at_the_papers_sizes():
    used = []
    for part in ("dev", "test"):
        planner = Planner(CATALOG, PAPER.model_copy(update={"part": part}), 0, VOICES)
        plans = planner.plans()
        people = {text for plan in plans for text in (plan.user, plan.person.name, plan.person.voice.split("-")[0])}
        used.append(
            people | {topic.trait.id + "?" for plan in plans for topic in plan.topics} | assets(planner.catalog)
        )
    assert min(map(len, used)) > 100
    assert not used[0] & used[1]


def test_no_user_gets_an_aside_whose_noun_is_a_word_of_one_of_their_traits():
    traits = tuple(
        trait.model_copy(update={"words": ("gemstone",)}) if trait.id == "course" else trait for trait in CATALOG.traits
    )
    pairs = {
        ("heirloom" in ids, "course" in ids)
        for plan in Planner(CATALOG.model_copy(update={"traits": traits}), PAPER, 0).plans()
        for ids in [{topic.trait.id for topic in plan.topics}]
    }
    assert pairs == {(False, False), (False, True), (True, False)}


def test_most_photos_show_their_sessions_subject():
    photos = [session for plan in Planner(CATALOG, CPU, 0).plans() for session in plan.sessions if session.photo]
    assert sum(bool(session.subject) for session in photos) > 0.8 * len(photos)


def test_a_photo_with_no_cue_has_the_place_of_a_cue_and_a_thing_of_its_size():
    plans = map(Planner(CATALOG, PAPER, 0).plan, range(4))
    sessions = [session for plan in plans for session in plan.sessions if session.neutral]
    assert len(sessions) >= 12 and all(one.place.id in one.photo.like.places for one in sessions)
    assert median(size_ratio(one.neutral, one.photo.like) for one in sessions) <= 1.5
    with pytest.raises(UsageError, match="no clutter that can be drawn"):
        Planner(CATALOG, PAPER, 0, drawable=lambda thing: False).plan(0)


@pytest.mark.parametrize("part", ["all", "dev", "test"])
def test_the_photo_preset_can_be_planned_from_labelled_cues_alone(part):
    def labelled(cue):
        return bool(cue.labels)

    values = [(trait, value, value.thing or value.sound) for trait in CATALOG.traits for value in trait.values]
    lacking = {f"{trait.id}/{value.id}" for trait, value, cue in values if cue and not labelled(cue)}
    settings = load_config("photo", [("generate.part", part), ("generate.script", None)]).generate
    assert len(Planner(CATALOG, settings, 0, ruled_out=lacking, drawable=labelled).plans()) == 10


def test_a_place_that_is_ruled_out_for_a_trait_has_none_of_its_photos():
    settings = CPU.model_copy(update={"prefer_traits": ("fruit",)})

    def places(*ruled_out):
        sessions = [one for plan in Planner(CATALOG, settings, 0, ruled_out=ruled_out).plans() for one in plan.sessions]
        return {
            one.place.id for one in sessions if one.photo and one.photo.topic and one.photo.topic.trait.id == "fruit"
        }

    assert places() == {"table", "kitchen"}
    assert places("fruit@table") == {"kitchen"}
    assert places("fruit@table", "fruit@kitchen") == set()


def test_traits_clash_when_one_could_pass_for_the_other():
    commute = TRAITS["commute"]
    assert clash(commute, TRAITS["instrument"].model_copy(update={"words": ("bicycle",)}))
    assert not clash(commute, TRAITS["instrument"])


def test_ruling_out_a_value_changes_only_its_users_and_keeps_its_words_forbidden():
    settings = CPU.model_copy(update={"users": 12})
    before = Planner(CATALOG, settings, 0).plans()
    trait = next(
        topic.trait for topic in before[0].topics if topic.trait.kind == "habit" and len(topic.trait.values) == 5
    )
    first, second, *_ = (f"{trait.id}/{value.id}" for value in trait.values)
    after = Planner(CATALOG, settings, 0, ruled_out={first}).plans()
    changed = [new for old, new in zip(before, after, strict=True) if repr(old) != repr(new)]
    assert changed
    for plan in changed:
        (left,) = [topic.trait for topic in plan.topics if topic.trait.id == trait.id]
        assert left.values == trait.values[1:]
        assert plan.forbidden().find(trait.values[0].fact)
    gone = Planner(CATALOG, settings, 0, ruled_out={first, second}).plans()
    assert trait.id not in {topic.trait.id for plan in gone for topic in plan.topics}


@pytest.mark.parametrize(
    ("update", "says"),
    [
        ({"traits": CATALOG.traits[:3]}, "traits of the kind"),
        ({"asides": CATALOG.asides[:3]}, "four asides"),
        ({"frames": (), "asides": ()}, "no frame for person_owner_swap"),
        ({"language": "zh"}, "no voice for the language 'zh'"),
    ],
)
def test_a_catalog_that_cannot_serve_is_refused(update, says):
    with pytest.raises(UsageError, match=says):
        Planner(CATALOG.model_copy(update=update), Generate(), 0, VOICES).plan(0)


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"sessions": 5}, "need 12 sessions"),
        ({"rounds": 1}, "need 2 rounds"),
        ({"recurrences": 1, "decoy_sounds": 1}, "more often than its decoys"),
        ({"new_traits": 1, "part": "dev"}, "could overlap"),
    ],
)
def test_settings_that_cannot_be_planned_are_refused(settings, says):
    with pytest.raises(ValidationError, match=says):
        Generate(**settings)
