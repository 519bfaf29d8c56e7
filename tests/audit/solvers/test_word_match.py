from collections import Counter
from random import Random

import pytest
from handmade import REFUSAL, handmade
from running import edit, read

from cueforge.audit import audit
from cueforge.audit.common.subjects import Item, read_subject
from cueforge.audit.common.verdicts import corrected, overall
from cueforge.audit.solvers.word_match import choose, count_words, word_match_checks
from cueforge.schemas import Key, load_split


def chosen(options, history, stem="Which is it?", family="u"):
    key = Key(question="Q", task="long_pattern", explicitness="explicit", answer="A")
    letter = choose(Item(family, family, stem, tuple(options), key, "explicit"), count_words(history), {REFUSAL})
    return options["ABCD".index(letter)]


def checks_of(split):
    return corrected(word_match_checks([read_subject(user) for user in load_split(split).users]))


@pytest.mark.parametrize(
    ("options", "history", "expected"),
    [
        (["rowing", "cycling", "chess"], ["I cycled to the shop."], "cycling"),
        (["a cat", "a dog"], ["The dog barked at two cats.", "My cat hid."], "a cat"),
        (["a kite", "a long walk in the old town"], ["A long day, but the kite flew."], "a kite"),
        (["green tea", "black tea", REFUSAL], ["Tea, tea and more tea."], REFUSAL),
        (["green tea", "black tea", REFUSAL], ["I never mentioned it, but I take it black."], "black tea"),
        (["一只猫", "一只狗", REFUSAL], ["我家的猫又跑了。"], "一只猫"),
        (["网球", "游泳"], ["上网看球赛。网上说球队输了。", "周末去游泳。"], "游泳"),
        (["网球", "游泳", REFUSAL], ["上网看球赛。"], REFUSAL),
    ],
)
def test_it_picks_the_option_that_the_history_has_most(options, history, expected):
    assert {chosen(options, history, family=str(family)) for family in range(10)} == {expected}


def test_the_questions_own_words_decide_nothing():
    assert chosen(["Lake Como", "Loch Ness"], ["A lake, a lake, what a lake! A loch, really."], "Which lake?") == (
        "Loch Ness"
    )


def test_a_tie_favours_no_letter_and_ignores_the_order():
    rng, options, letters = Random(0), ["zinc", "copper", "nickel", "silver"], Counter()
    for family in map(str, range(400)):
        choice = chosen(options, [], family=family)
        assert chosen(rng.sample(options, 4), [], family=family) == choice
        letters[options.index(choice)] += 1
    assert all(75 < letters[place] < 125 for place in range(4))


def test_explicit_questions_are_only_measured_and_the_card_counts_them(tmp_path):
    found = {check.name: check for check in audit(handmade(tmp_path, users=2), models=False).checks}
    explicit = found["word-match"]
    assert (explicit.status, explicit.value, explicit.n, explicit.p) == ("measured", 1, 20, None)
    assert {task: part.n for task, part in explicit.parts.items()} == {"answer_refusal": 16, "long_pattern": 4}
    card = (tmp_path / "README.md").read_text()
    assert all(words in card for words in ("solves 20 of 20 explicit", "under half", "16 of 16"))
    assert found["word-match-implicit"].n == 12, "the question with pictures is left out"


def test_too_few_implicit_questions_leave_nothing_undecided(tmp_path):
    checks = checks_of(handmade(tmp_path, users=1))
    assert ([check.status for check in checks], overall(checks)) == (["measured", "measured"], True)


def test_implicit_answers_in_the_spoken_words_fail(tmp_path):
    split = handmade(tmp_path, users=6)
    assert checks_of(split)[1].ok is not False
    for user in load_split(split).users:
        answers = " ".join(item.answer for item in read_subject(user).items[:3])

        def say(gold, answers=answers):
            next(truth for truth in gold["media"] if truth["speech"]).update(speech=answers)

        edit(split / f"gold/users/{user.id}/gold.json", say)
    implicit = checks_of(split)[1]
    assert (implicit.status, implicit.value) == ("failed", 1)


def test_it_does_not_apply_where_no_question_is_explicit_or_implicit(tmp_path):
    split = handmade(tmp_path, users=1)
    for file in split.glob("gold/users/*/gold.json"):
        keys = [key | {"explicitness": None} for key in read(file)["keys"]]
        edit(file, lambda gold, keys=keys: gold.update(keys=keys))
    assert [check.status for check in checks_of(split)] == ["not_applicable"] * 2
