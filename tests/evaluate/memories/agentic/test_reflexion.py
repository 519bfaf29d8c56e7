import pytest
from scripted import Rig, made, texts

QUIZ = "Question: What does Mara paddle?\nAnswer: Mara paddles a kayak"


def test_a_failed_trial_leaves_a_lesson_that_passes_the_next_and_is_recalled_last():
    def guess(asked):
        return "a kayak" if "kayak" in asked else "Mara paddles a raft"

    rig = Rig("reflexion", {"quiz": QUIZ, "guess": guess, "lesson": "**Lesson:** Think of her kayak."})
    rig.write(["I took the kayak out"], ["The kayak leaks"])
    assert texts(rig.recall("x")) == ["I took the kayak out", "The kayak leaks", "Lesson: Think of her kayak."]
    assert rig.events == {"trials failed": 1, "lessons": 1, "trials passed": 2}
    assert "Your answer: Mara paddles a raft" in rig.asked["lesson"][0]
    assert not any("took" in asked or "leaks" in asked for asked in rig.asked["guess"])


def test_trials_and_lessons_are_bounded():
    rig = Rig("reflexion", {"quiz": QUIZ, "guess": "a raft", "lesson": list("abcdefg")}, trials=2, lessons=3)
    assert made(rig.write(["one"], ["two"]).recall("x")) == ["Lesson: b", "Lesson: c", "Lesson: d"]


def test_a_lesson_that_repeats_ends_the_trials():
    rig = Rig("reflexion", {"quiz": QUIZ, "guess": "a raft", "lesson": "Listen."}, trials=9).write(["one"])
    assert rig.events == {"trials failed": 2, "lessons": 1}


@pytest.mark.parametrize(
    ("asked", "answer", "right", "wrong"),
    [
        ("Does she row?", "No", "no.", "Yes"),
        ("Tea or milk?", "tea", "Tea", "milk"),
        ("她划什么", "皮艇", "是皮艇", "竹筏"),
    ],
)
def test_short_answers_are_marked(asked, answer, right, wrong):
    rig = Rig("reflexion", {"quiz": f"Question: {asked}\nAnswer: {answer}", "guess": [wrong, right]}).write(["one"])
    assert (rig.events["trials failed"], rig.events["trials passed"]) == (1, 1)
