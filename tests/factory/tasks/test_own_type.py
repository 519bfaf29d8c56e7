# ruff: noqa: RUF001
"""A new question type is one class and one entry in the table. This is the example of the how-to page."""

import inspect
import shutil

import pytest
from fakes import fake_config
from made import settings_of
from running import ROOT, edit, read, save

from cueforge.audit import audit
from cueforge.cli.main import main
from cueforge.evaluate import evaluate
from cueforge.factory import generate
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.plan import Remark
from cueforge.factory.tasks.context import Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs
from cueforge.factory.tasks.registry import QUESTION_TYPES
from cueforge.schemas import validate
from cueforge.schemas.errors import UsageError, WouldReplace

ZEROS = dict.fromkeys(QUESTION_TYPES, 0)
PHRASES = {
    "en": Phrases(
        remarks=("I chose {value} for my {work}", "I decided against {value} for my {work}"),
        stems=("What did {name} choose for the {work}?",),
    ),
    "zh": Phrases(
        remarks=("我的{work}选了{value}", "我的{work}排除了{value}"),
        stems=("{name}的{work}选了什么？",),
    ),
}


class Decisions:
    name = "decisions"
    task = "decision_recall"
    rules = ("chosen",)
    phrases = PHRASES

    def needs(self, settings):
        return Needs(sessions=4)

    def plan(self, context, count):
        chose, rejected = context.phrases.remarks
        for _ in range(count):
            aside, work = context.vocabulary.aside(), context.vocabulary.work()
            stem = context.phrases.stems[0].replace("{work}", work)
            options = context.rng.sample(aside.values, 4)
            topic = context.word_topic("chosen", stem, options, reserved=[*aside.values, work])
            remarks = []
            for value in context.rng.sample(options, 4):
                if value == topic.stated.label:
                    remarks.append(Remark(topic, chose.format(value=value, work=work), claim=value, decides=True))
                else:
                    remarks.append(Remark(topic, rejected.format(value=value, work=work)))
            context.placer.put(remarks)
            yield context.question(topic)

    def rederive(self, thread):
        chosen = [remark for remark in thread.remarks if remark.claim]
        return Derivation(answers=[remark.claim for remark in chosen], deciding=chosen)


@pytest.fixture(scope="module", autouse=True)
def registered():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(QUESTION_TYPES, Decisions.name, Decisions())
        yield


def config(language="en", users=2, **tasks):
    small = {"sessions": 4, "rounds": 2, "recurrences": 1, "twins": False, "users": users, "language": language}
    return fake_config() | {"extends": "tasks", "generate": small | {"tasks": ZEROS | tasks}}


@pytest.fixture(scope="module")
def generated(registered, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own-type") / "split"
    generate(config(decisions=2), folder)
    return folder


@pytest.fixture
def split(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "split")


def threads_check(split):
    return next(check for check in audit(split, models=False).checks if check.name == "threads")


def test_its_split_is_valid_audited_and_scored(split, tmp_path):
    assert validate(split).ok
    assert read(split / "gold/config.json")["generate"]["tasks"] == ZEROS | {"decisions": 2}
    checks = {check.name: check for check in audit(split, models=False).checks}
    assert [name for name, check in checks.items() if check.ok is False] == []
    assert (checks["threads"].ok, checks["threads"].n) == (True, 4)
    (row,) = evaluate(split, tmp_path / "run", fake_config() | {"evaluate": {"memories": ["oracle"]}}).rows
    assert row.tasks["decision_recall"].all.questions == 4


def test_its_phrases_are_in_the_splits_language(tmp_path):
    user = generate(config("zh", users=1, decisions=1), tmp_path).users[0]
    assert sum("排除了" in remark.text for remark in user.gold().threads[0].remarks) == 3
    assert threads_check(tmp_path).ok


def test_its_rederive_finds_a_wrong_key(split):
    def spoil(gold):
        key = next(key for key in gold["keys"] if key["task"] == "decision_recall")
        key["answer"] = "B" if key["answer"] == "A" else "A"

    edit(split / "gold/users/u0001/gold.json", spoil)
    check = threads_check(split)
    assert check.ok is False and len(check.findings) == 1 and "its remarks give" in check.findings[0]


def test_an_audit_without_the_type_fails_instead_of_skipping_it(split, monkeypatch):
    monkeypatch.delitem(QUESTION_TYPES, "decisions")
    check = threads_check(split)
    assert check.ok is False and "unknown rule 'chosen'" in check.findings[0]


def test_the_forecast_counts_it(capsys):
    assert main(["generate", "tasks", "--set", "generate.tasks.decisions=1", "--users", "1", "--dry-run"]) == 0
    assert "2    decision_recall, explicit, text options" in capsys.readouterr().out


@pytest.mark.parametrize("command", [["generate"], ["generate", "--dry-run"], ["run"]])
@pytest.mark.parametrize(("typed", "meant"), [("decisons=1", "decisions"), ("update=0", "updates")])
def test_a_misspelt_key_is_rejected_before_any_work(tmp_path, capsys, command, typed, meant):
    file = save(tmp_path / "config.json", fake_config(log=str(tmp_path / "log")))
    assert main([*command, str(file), "--set", f"generate.tasks.{typed}", "--out", str(tmp_path / "out")]) == 2
    assert f"did you mean {meant!r}?" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("count", [-1, 1.5, "two", None])
def test_its_count_must_be_a_whole_number(tmp_path, count):
    with pytest.raises(UsageError, match=r"generate\.tasks\.decisions"):
        generate(config(decisions=count), tmp_path)


def test_a_language_without_phrases_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setattr(Decisions, "phrases", {"en": PHRASES["en"]})
    with pytest.raises(UsageError, match="no phrases in the language 'zh'"):
        generate(config("zh", decisions=1), tmp_path)


def test_users_with_and_without_it_are_never_mixed(split, tmp_path):
    with pytest.raises(WouldReplace, match=r"generate\.tasks\.decisions was 2, and is 0"):
        generate(config(users=3), split)
    generate(config(users=1), tmp_path / "without")
    with pytest.raises(WouldReplace, match=r"generate\.tasks\.decisions was 0, and is 1"):
        generate(config(decisions=1), tmp_path / "without")


def test_its_phrases_exclude_traits_only_where_it_is_asked_for(monkeypatch):
    def plan(**tasks):
        return Planner(load_catalog(None), settings_of(tasks={"updates": 1} | tasks), 0).plan(0)

    before = plan()
    trait = before.topics[0].trait
    monkeypatch.setattr(Decisions, "phrases", {"en": Phrases((trait.values[0].words[0], "No"), PHRASES["en"].stems)})
    assert repr(plan()) == repr(plan(decisions=0)) == repr(before)
    assert trait not in [topic.trait for topic in plan(decisions=1).topics]


def test_the_how_to_page_shows_this_type():
    assert inspect.getsource(Decisions) in (ROOT / "docs/how-to/own-question-type.md").read_text(encoding="utf-8")
