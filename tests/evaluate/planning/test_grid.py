import pytest

from cueforge.configs.loading import load_config
from cueforge.evaluate.checks import Contents, check_grid, roles_needed
from cueforge.evaluate.evaluation import Evaluation
from cueforge.evaluate.planning.grid import memory_roles, plugins_of, settings_of
from cueforge.schemas.errors import UsageError


def grid(preset=None, **keys):
    config = load_config(preset, [(f"evaluate.{key}", value) for key, value in keys.items()]).evaluate
    plugins = plugins_of(config)
    return config, settings_of(config, plugins), plugins


def names(preset=None, **keys):
    return [one.setting for one in grid(preset, **keys)[1]]


def test_the_presets_are_the_three_studies():
    assert len(names("rq1")) == 12 and "memgpt" in names("rq1")
    levels = ["brief hint", "medium hint", "detailed hint", "medium asr", "medium split"]
    assert names("rq2") == [f"naive-rag {level}" for level in levels]
    assert names("rq2", memories=["bm25"]) == [f"bm25 {level}" for level in levels]
    baselines = ["no-context text", "no-context media", "oracle", "oracle-perceived", "oracle-media"]
    assert names("rq3") == [*baselines, *(f"fusion-rag {pair}" for pair in ("TT", "TM", "MT", "MM"))]


def test_an_axis_multiplies_only_the_memories_that_it_bears_on():
    assert names(memories=["oracle", "words-only", "full", "full"], audio=["asr", "hint"], evidence="media") == [
        "oracle",
        "words-only",
        "full asr",
        "full hint",
    ]
    assert grid(memories=["words-only"], evidence="media")[1][0].evidence == "text", "or it would be shown the cues"


def test_every_memory_gets_the_same_perception():
    assert {one.captions for one in grid(memories=["naive-rag", "ledger"])[1]} == {"brief"}
    assert names(memories=["naive-rag", "ledger"], captions="edges") == ["naive-rag", "ledger"]
    assert names(memories=["ledger"], captions=["brief", "edges"]) == ["ledger brief", "ledger edges"]


@pytest.mark.parametrize(
    ("other", "wanted"),
    [
        ({"captions": "edges"}, ["full brief", "bm25 edges"]),
        ({"audio": "asr"}, ["full hint", "bm25 asr"]),
        ({"evidence": "media"}, ["full text", "bm25 media"]),
    ],
)
def test_memories_that_get_the_media_differently_say_so_in_their_names(other, wanted):
    assert names(grids=[{"memories": ["oracle", "full"]}, {"memories": ["bm25"], **other}]) == ["oracle", *wanted]


def test_retrieving_needs_no_answerer_and_a_memory_that_ranks():
    assert names("rq3", retrieval_only=True) == ["fusion-rag TT", "fusion-rag MT"]
    needed = roles_needed(*grid(memories=["bm25"], retrieval_only=True, audio="asr"), Contents("en"))
    assert needed == {"see", "transcribe"}
    with pytest.raises(UsageError, match="none of these memories ranks"):
        names(memories=["full"], retrieval_only=True)


def test_the_media_oracle_needs_words_only_for_what_it_cannot_send():
    needs = *grid(memories=["oracle-media"]), Contents("en")
    assert roles_needed(*needs, frozenset(["image", "audio"])) == {"answer"}
    assert roles_needed(*needs, frozenset(["image"])) == {"answer", "transcribe", "hear"}


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"audio": "split"}, "background on its own"),
        ({"captions": "source"}, "no image of this split came with words"),
        ({"options": {"memgtp": {"window": 1}}}, "did you mean 'memgpt'"),
        ({"options": {"oracle": {"a": 1}}}, "takes no options"),
        ({"captions": []}, "captions"),
    ],
)
def test_a_grid_that_cannot_run_is_refused(keys, says):
    with pytest.raises(UsageError, match=says):
        check_grid(grid(**keys)[1], Contents("en", tracked=False))


def test_levels_are_not_compared_on_media_that_have_no_files():
    held = Contents("zh", frozenset(), False, frozenset(), frozenset(["image", "audio"]), tracked=False)
    check_grid(grid(audio=["asr", "hint"])[1], held)
    for keys in ({"captions": ["brief", "medium"]}, {"audio": "split"}):
        with pytest.raises(UsageError, match=f"evaluate.{next(iter(keys))}"):
            check_grid(grid(**keys)[1], held)


def test_an_override_that_the_grids_would_hide_is_refused():
    with pytest.raises(UsageError, match=r"evaluate\.grids"):
        grid("rq2", captions="source")
    assert names("rq2", captions="source", grids=[]) == ["naive-rag"]


def test_an_answerer_with_no_senses_gets_no_media():
    blind = {"answer": {"backend": "fakes:Fake", "options": {"senses": []}}}
    with pytest.raises(UsageError, match="neither images nor clips"):
        Evaluation(load_config({"models": blind, "evaluate": {"memories": ["oracle-media"]}}), Contents("en"))


@pytest.mark.parametrize(("language", "name"), [("en", "all-MiniLM"), ("zh", "multilingual")])
def test_the_default_encoder_follows_the_language(monkeypatch, language, name):
    seen = []
    monkeypatch.setattr("cueforge.evaluate.evaluation.prepare", lambda roles, _: seen.append(roles.embed.name) or {})
    Evaluation(load_config({"evaluate": {"retrieval_only": True}}), Contents(language))
    assert name in seen[0]


def test_removing_what_no_history_has_is_refused():
    held = Contents("en", kinds=frozenset(), fileless=frozenset(["image"]))
    check_grid(grid(without=["nothing", "images", "media"])[1], held)
    with pytest.raises(UsageError, match="histories have no audio"):
        check_grid(grid(without="audio")[1], held)


def test_a_memorys_class_says_whether_the_index_matters_and_which_captions_it_needs():
    _, settings, plugins = grid(memories=["fusion-rag", "ledger"], index=["text", "multimodal"])
    roles = [(setting.index, memory_roles(setting, plugins)) for setting in settings]
    assert roles == [("text", ("embed",)), ("multimodal", ("encode",)), (None, ("embed", "rerank"))]
    assert [plugin.needs_captions for plugin in plugins.values()] == [None, "edges"]
