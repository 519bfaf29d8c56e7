import pytest
from published import FILE, QAS, data_set, edited, history, read_sibling
from running import edit, read

from cueforge.formats import importing
from cueforge.formats.exporting import export_split
from cueforge.formats.importing import import_split
from cueforge.schemas import load_split, validate


def imported(folder, points):
    document = edited(history(), {f"/{QAS}/{index}/point": point for index, point in enumerate(points)})
    import_split(data_set(folder / "set", document), folder / "split")
    assert validate(folder / "split").ok
    return {key.extra["point"]: key for key in load_split(folder / "split").users[0].gold().keys}


@pytest.mark.parametrize(
    "points",
    [("实体回忆", "长期模式", "个性化推荐", "拒答"), ("Entity Recall", "long-pattern", "REC TEXT", "Answer Refusal")],
)
def test_the_four_tasks_are_known_by_their_names(tmp_path, points):
    keys = imported(tmp_path, points)
    assert [(keys[point].task, keys[point].unanswerable) for point in points] == [
        ("entity_recall", False),
        ("long_pattern", False),
        ("personalized_recommendation", False),
        ("answer_refusal", True),
    ]


@pytest.mark.parametrize(
    "tasks",
    [
        {"时间推理": "时间推理", "多跳推理": "多跳推理", "QA 一": "qa_一", "QA 二": "qa_二"},
        {"Память": "память", "स्मृति": "स्मृति", "Récit": "récit", "My-Task": "My-Task"},
        {"<5 turns": "<5_turns", ">5 turns": ">5_turns", "C++": "c++", "C#": "c#"},
    ],
)
def test_other_names_stay_distinct_and_survive_an_export(tmp_path, tasks):
    assert {point: key.task for point, key in imported(tmp_path, tasks).items()} == tasks
    edit(tmp_path / "split/gold/users/p0/gold.json", lambda gold: [key.update(answer="A") for key in gold["keys"]])
    export_split(tmp_path / "split", tmp_path / "back", "cue-mem")
    assert {one["point"] for one in read(tmp_path / "back" / FILE)[QAS]} == set(tasks)
    assert {key.task for key in importing.read(tmp_path / "back").users[0][1].gold.keys} == set(tasks.values())


def test_long_names_that_begin_alike_stay_distinct(tmp_path):
    assert len({key.task for key in imported(tmp_path, ["long" * 20 + end for end in "abcd"]).values()}) == 4


@pytest.mark.parametrize(
    ("name", "pointers"),
    [
        ("mem-gallery", (f"/{QAS}/0/point", f"/{QAS}/1/point")),
        ("longmemeval", ("/0/question_type", "/1/question_type")),
        ("memlens", ("/0/question_type", "/1/question_type")),
        ("visualmem", ("/0/events/0/conversation_mode", "/0/events/2/conversation_mode")),
    ],
)
def test_every_importer_keeps_names_in_another_script(tmp_path, name, pointers):
    users, _ = read_sibling(tmp_path, name, dict(zip(pointers, ("时间推理", "多跳 推理"), strict=True)))
    assert {key.task for user in users for key in user.gold.keys} >= {"时间推理", "多跳_推理"}
