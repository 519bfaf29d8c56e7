from dataclasses import replace

import pytest

from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planning.plan import Person, Topic
from cueforge.factory.text.checks import Checks
from cueforge.schemas.records.catalog import Value
from cueforge.schemas.words import Words

PERSON = Person("Dana Reed", "Dana", 40, "female", "librarian", "calm", "voice")
checks, chinese = Checks("en", PERSON), Checks("zh", replace(PERSON, called="李静"))


def saying(fact, word):
    return Topic(None, True, (), Value(id="a", label=word, fact=fact, words=(word,)))


RABBIT = saying("I keep a rabbit as my pet", "rabbit")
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
        ("有2猫3狗", "猫"),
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
    assert checks.bio("I'm a calm librarian of 40.") is None
    assert checks.bio("I'm a calm librarian of 25.") == "off_topic"
    assert checks.bio("I'm a calm plumber.") == "off_topic"
    assert checks.event(EVENT, RABBIT, []) is None
    assert checks.event(EVENT, RABBIT, ["The rabbit chewed through my lamp cable."]) == "repeats"
    assert checks.event("I bought a new lamp.", RABBIT, []) == "off_topic"
    assert checks.event("Dana's rabbit chewed my lamp.", RABBIT, []) == "out_of_role"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SO_FAR[0], None),
        ("I saw a rabbit, and it chewed the lamp cable.", "fact_not_stated"),
        ("I don't keep a rabbit as my pet, but one chewed the lamp cable.", "fact_not_stated"),
        ("I keep a rabbit as my pet, and the weather is fine.", "off_topic"),
        ("My boss keeps a rabbit as a pet, and it chewed my lamp cable.", "fact_not_stated"),
        ("I keep a rabbit as a pet, and it chewed the lamp cable. How can I assist you?", "speaks_as_assistant"),
    ],
)
def test_an_opening_states_the_fact_and_tells_the_event(text, reason):
    assert checks.opening(text, RABBIT, EVENT) == reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("No, luckily I had pulled the plug.", None),
        ("What would you do about the lamp?", None),
        ("No, that's perfect. Thank you!", None),
        ("Poor lamp, Dana!", "speaks_as_assistant"),
        ("No, I gave the rabbit away and never replaced it.", "fact_denied"),
        ("I like long walks.", "off_topic"),
        (SO_FAR[0], "repeats"),
    ],
)
def test_a_follow_up_answers_as_the_user(text, reason):
    assert (checks.follow_up(text, SO_FAR) or checks.keeps(text, [RABBIT])) == reason


@pytest.mark.parametrize(
    ("text", "last", "reason"),
    [
        (SO_FAR[1], False, None),
        ("I hope the lamp can be mended.", True, None),
        ("My rabbit does that too! Is yours young?", False, "claims_human_life"),
        ("I chewed a cable once. Did it hurt?", False, "claims_human_life"),
        ("Bad luck, Maria! Was the lamp on?", False, "wrong_name"),
        ("The lamp again, like last time! Was it on?", False, None),
        ("Poor lamp.", False, "wrong_turn"),
        (SO_FAR[1], True, None),
        ("You keep a rabbit as a pet, and it chewed the lamp cable?", False, "repeats"),
    ],
)
def test_a_reply_is_the_assistants_and_leaves_something_to_answer(text, last, reason):
    assert checks.reply(text, ["Maria"], SO_FAR[:1], not last) == reason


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
    assert checks.rewording(text, "Which sport does Dana play every week?", "") == reason


@pytest.mark.parametrize(
    "text", ["Which lake did Bo's aunt Dana talk about?", "Which lake did Dana's aunt Bo talk at?"]
)
def test_a_rewording_keeps_who_did_what(text):
    assert checks.rewording(text, "Which lake did Dana's aunt Bo talk about?", "Bo") == "meaning_changed"


@pytest.mark.parametrize("text", ["Where is Dana's cap?", "What is Dana's cap?", "Why is Dana's cap that colour?"])
def test_a_rewording_asks_for_the_same_thing(text):
    assert checks.rewording(text, "What colour is Dana's cap?", "") == "meaning_changed"
    assert checks.rewording("Which is the color of Dana's cap?", "What colour is Dana's cap?", "") is None


def test_no_message_turns_a_lure_into_an_answer():
    lure = replace(saying("I own a leaflet about Venus", "Venus"), premise=frozenset({"poste"}))
    assert checks.keeps("A leaflet about Venus! Is it long?", [lure]) is None
    assert checks.keeps("That Venus poster must look fine.", [lure]) == "lure_spoiled"


def test_chinese():
    rabbit, so_far = saying("我养了一只兔子", "兔子"), ["我养了一只兔子\uff0c它咬断了台灯的电线。"]
    assert chinese.form(chinese.tidy(f"用户\uff1a\u201c{so_far[0]}\u201d")) is None
    assert [chinese.form(text) for text in ("好。", "我养了一只")] == ["too_short", "malformed"]
    assert chinese.opening(so_far[0], rabbit, "兔子咬断了台灯的电线。") is None
    assert chinese.states("我没养过一只兔子。", rabbit) == "fact_not_stated"
    assert chinese.reply("哎呀\uff01台灯当时开着吗\uff1f", [], so_far, True) is None
    assert chinese.reply("我的台灯也坏过。你修了吗\uff1f", [], so_far, True) == "claims_human_life"
    assert chinese.reply("可怜的台灯。", [], so_far, True) == "wrong_turn"
    stem = "李静通常玩什么球\uff1f"
    assert chinese.rewording("李静一般玩哪种球呢\uff1f", stem, "") is None
    assert chinese.rewording("李静通常不玩什么球\uff1f", stem, "") == "meaning_changed"


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_built_in_job_fact_or_stem_is_impossible_to_write(language):
    catalog, own = load_catalog(None, language), Checks(language, PERSON)
    for job in catalog.occupations:
        text = f"I am a {job}." if language == "en" else f"我是{job}。"
        assert Checks(language, replace(PERSON, occupation=job)).bio(text) is None, text
    facts = [(value.fact, value.words) for trait in catalog.traits for value in trait.values]
    stems = [
        one for trait in catalog.traits for one in (trait.question, trait.recommendation_question, *trait.wordings)
    ]
    for frame, aside in [(aside.frame, aside) for aside in catalog.asides if aside.frame]:
        slots = {"noun": aside.noun, "sibling": aside.sibling, "name": "{name}", "other": "{other}"}
        facts += [(one.format(value=v, **slots), (v,)) for one in (frame.fact, frame.lure) for v in aside.values]
        stems.append(frame.question.format(**slots))
    for aside in catalog.asides:
        remarks = [aside.arrangement.fact] if aside.arrangement else []
        if errand := aside.errand:
            remarks += [errand.done, errand.dropped]
            slots = {"name": "{name}", "order": "first", "value": aside.values[0]}
            stems += [one.format(**slots) for one in (errand.how_many, errand.which, errand.when)]
        assert not any(own.form(f"{one.format(value=v)}.") for one in remarks for v in aside.values), aside.id
    for fact, words in facts:
        topic = replace(RABBIT, stated=RABBIT.stated.model_copy(update={"fact": fact, "words": words}), other="Maria")
        text = f"{topic.fact}."
        assert (own.states(text, topic) or own.keeps(text, [topic])) is None, text
    for stem in filter(None, stems):
        text = stem.format(name="Dana", other="Maria")
        assert own.rewording(text, text, "") is None, text


def test_a_plural_matches_and_another_word_that_ends_in_es_does_not():
    words = Words(["rat", "hat", "box", "tomato", "church", "chilli"])
    assert all(map(words.find, ["rats", "boxes", "tomatoes", "churches", "chillies"]))
    assert not words.find("She hates the rates.")
