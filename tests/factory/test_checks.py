from dataclasses import replace

import pytest

from cueforge.factory import checks
from cueforge.factory.catalogs import load_catalog
from cueforge.factory.plan import Person, Topic
from cueforge.factory.words import Words

PERSON = Person("Dana Reed", 40, "female", "librarian", "calm", "voice")
PET = next(trait for trait in load_catalog(None).traits if trait.id == "pet")
RABBIT = Topic(PET, True, PET.values[:4], PET.values[2])
EVENT = "My rabbit chewed through the lamp cable."
SO_FAR = ["I keep a rabbit as my pet, and it chewed the lamp cable.", "Oh no! Was the lamp switched on?"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Two CATS sat.", "cats"),
        ("the cat's bowl", "cat"),
        ("my puppies", "puppies"),
        ("Ice-cream!", "ice-cream"),
        ("I love knitting", "knitting"),
        ("a caf\u00e9", "cafe"),
        ("a \uff43\uff41\uff54", "cat"),
        ("我的猫很好", "猫"),
        ("a catalog of bobcats, unknit", None),
    ],
)
def test_give_away_words(text, found):
    assert Words(["cat", "puppy", "ice cream", "knit*", "cafe", "猫", "c++ (x"]).find(text) == found


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("That went well today.", None),
        ("Sure.", "too_short"),
        ("That went well and", "malformed"),
        ("*sighs* That went well.", "malformed"),
        ("As an AI, I cannot say.", "out_of_role"),
    ],
)
def test_form(text, reason):
    assert checks.form(checks.tidy(f'User: "{text}"')) == reason


def test_a_profile_and_an_event_keep_to_their_seeds():
    assert checks.bio("I'm a calm librarian of 40.", PERSON) is None
    assert checks.bio("I'm a calm librarian of 25.", PERSON) == "off_topic"
    assert checks.bio("I'm a calm plumber.", PERSON) == "off_topic"
    assert checks.event(EVENT, PERSON, RABBIT) is None
    assert checks.event("I bought a new lamp.", PERSON, RABBIT) == "off_topic"
    assert checks.event("Dana's rabbit chewed my lamp.", PERSON, RABBIT) == "out_of_role"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SO_FAR[0], None),
        ("I saw a rabbit, and it chewed the lamp cable.", "fact_not_stated"),
        ("I don't keep a rabbit as my pet, but one chewed the lamp cable.", "fact_not_stated"),
        ("I keep a rabbit as my pet, and the weather is fine.", "off_topic"),
        ("My boss keeps a rabbit as a pet, and it chewed my lamp cable.", "fact_not_stated"),
        ("I keep a rabbit as a pet, and it chewed your lamp cable.", "out_of_role"),
    ],
)
def test_an_opening_states_the_fact_and_tells_the_event(text, reason):
    assert checks.opening(text, PERSON, RABBIT, EVENT) == reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("No, luckily I had pulled the plug.", None),
        ("What would you do about the lamp?", "out_of_role"),
        ("No, I gave the rabbit away and never replaced it.", "fact_denied"),
        ("I like long walks.", "off_topic"),
        (SO_FAR[0], "repeats"),
    ],
)
def test_a_follow_up_answers_as_the_user(text, reason):
    assert checks.follow_up(text, PERSON, RABBIT, SO_FAR) == reason


@pytest.mark.parametrize(
    ("text", "last", "reason"),
    [
        (SO_FAR[1], False, None),
        ("I hope the lamp can be mended.", True, None),
        ("My rabbit does that too! Is yours young?", False, "out_of_role"),
        ("I chewed a cable once. Did it hurt?", False, "out_of_role"),
        ("Bad luck, Maria! Was the lamp on?", False, "out_of_role"),
        ("Poor lamp.", False, "wrong_turn"),
        (SO_FAR[1], True, "wrong_turn"),
        ("How can that be improved?", False, "off_topic"),
        ("You keep a rabbit as a pet, and it chewed the lamp cable?", False, "repeats"),
    ],
)
def test_a_reply_is_the_assistants_and_about_what_was_said(text, last, reason):
    assert checks.reply(text, replace(RABBIT, other="Maria"), SO_FAR[:1], last) == reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Which sport does Dana play each week?", None),
        ("Which sport does Dana play every week? Tennis?", "malformed"),
        ("Which sport is played every week?", "meaning_changed"),
        ("Which sport does Dana not play every week?", "meaning_changed"),
        ("Which sport does Dana play in his week?", "meaning_changed"),
        ("Which game does Dana play every week?", "meaning_changed"),
        ("Where does Dana swim?", "meaning_changed"),
    ],
)
def test_a_rewording_keeps_the_meaning(text, reason):
    assert checks.rewording(text, "Which sport does Dana play every week?", ["Dana"]) == reason


def test_no_built_in_job_fact_or_stem_is_impossible_to_write():
    catalog = load_catalog(None)
    for job in catalog.occupations:
        text = f"I am a {job}."
        assert (checks.form(text) or checks.bio(text, replace(PERSON, occupation=job))) is None, text
    for trait in catalog.traits:
        for value in trait.values:
            topic = Topic(trait, True, trait.values, value, other="Maria")
            text = f"{topic.fact}. I found a ladder."
            assert (checks.form(text) or checks.opening(text, PERSON, topic, "I found a ladder.")) is None, text
        for stem in filter(None, (trait.question, trait.recommendation_question)):
            text = stem.format(name="Dana", other="Maria")
            assert (checks.form(text) or checks.rewording(text, text, ["Dana"])) is None, text
