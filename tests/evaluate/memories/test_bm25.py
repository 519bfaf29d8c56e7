import pytest
from scripted import Rig, rounds


def ranking(history, *asked, **options):
    return rounds(Rig("bm25", **options).write(history[:1], history[1:]).recall(*asked))


def test_a_rare_word_beats_a_common_one_and_ties_go_to_the_earlier_round():
    assert ranking(["tea cup", "tea pot", "kayaks dock", "tea urn", "sofa bed"], "tea or kayak?") == [2, 0, 1, 3]


def test_b_sets_how_much_length_costs():
    history = ["kayak dock rope lake mist", "kayak"]
    assert (ranking(history, "kayak"), ranking(history, "kayak", b=0)) == ([1, 0], [0, 1])


def test_k1_sets_how_soon_repeats_stop_counting():
    history = ["kayak " * 6, "kayak lake", "lake", "sofa"]
    assert (ranking(history, "kayak lake", b=0)[0], ranking(history, "kayak lake", b=0, k1=20)[0]) == (1, 0)


def test_options_are_searched_but_not_their_letters():
    assert ranking(["plan B", "kayak"], "Which?", "sofa", "kayak") == [1]


def test_a_chinese_word_beats_its_characters_apart():
    assert ranking(["海上风大", "上海风大", "今天下雨"], "用户去过上海吗") == [1, 0]


@pytest.mark.parametrize(
    ("asked", "same", "other"),
    [
        ("run", "running", "rung"),
        ("commute", "commuting", "community"),
        ("swimming", "swims", "swimsuit"),
        ("motorcycle", "motorcycles", "motorway"),
        ("interview", "interviewed", "internet"),
    ],
)
def test_forms_of_a_word_match_and_words_that_only_begin_alike_do_not(asked, same, other):
    assert ranking([other, same], asked) == [1]
