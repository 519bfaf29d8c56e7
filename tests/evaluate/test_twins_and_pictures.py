import pytest
from fakes import calls, fake_config
from handmade import handmade

from cueforge.evaluate import evaluate
from cueforge.evaluate.report.terminal import table

pytestmark = pytest.mark.usefixtures("fast_evaluation")


def test_a_chinese_split_with_twins_and_picture_options(tmp_path):
    split, log, run = handmade(tmp_path / "split", users=2, language="zh"), tmp_path / "log", tmp_path / "run"
    memories = ["no-context", "oracle", "oracle-perceived", "full"]
    result = evaluate(split, run, fake_config(log=str(log)) | {"evaluate": {"memories": memories}})
    assert [(row.errors, row.questions) for row in result.rows] == [(0, 36)] * 4
    assert [row.paired_accuracy for row in result.rows[:2]] == [0, 1]
    assert "paired" in table(result).splitlines()[0] and "Paired" in (run / "report.html").read_text()
    requests = [call["request"] for call in calls(log)]
    assert len({one["turns"][0]["text"] for one in requests if "turns" in one and not one["choices"]}) == 1
    asked = [one["turns"][-1]["text"] for one in requests if one.get("choices")]
    assert sum(text.startswith("问题:") for text in asked) == 18, "twins share each request without a history"
    assert all(". A picture of a rabbit." in text for text in asked if "a rabbit" in text and text.startswith("问题:"))
    assert any(". a rabbit\n" in text and "[照片: a lamp, with" in text for text in asked), "the oracle's are true"
    assert any("[背景声: " in text and "助手: " in text for text in asked)
    assert not any(word in text for text in asked for word in ("Question", "History", "Assistant", "None"))


def test_a_history_without_images_or_audio_loses_those_cues_and_no_others(tmp_path):
    config = fake_config(log=str(tmp_path / "log"))
    config["evaluate"] = {
        "memories": ["no-context", "oracle", "oracle-media"],
        "without": ["nothing", "images", "audio"],
    }
    result = evaluate(handmade(tmp_path / "split", users=1), tmp_path / "run", config)
    rows = {row.setting: row for row in result.rows}
    assert len(rows) == 7
    for oracle in ("oracle", "oracle-media"):
        whole, blind, deaf = (rows[oracle + end] for end in ("", " without images", " without audio"))
        assert whole.implicit == 1 and max(blind.implicit, deaf.implicit) < 1
        assert all(row.explicit == 1 and not row.traces["not_retrieved"] for row in (blind, deaf))
    assert blind.sent == {"audio": whole.sent["audio"], "image": 8}, "the options keep their pictures"
    assert deaf.sent == {"image": whole.sent["image"]}
