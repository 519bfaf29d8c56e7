"""The parts of the GPU and API backends that need none of their libraries."""

import sys

import pytest
from endpoint import endpoint
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from cueforge.cluster.on_ray.layout import check_fit
from cueforge.configs.loading import load_config
from cueforge.configs.model import Roles
from cueforge.models.backend import Prepared
from cueforge.models.common.photo_prompt import photo_prompt
from cueforge.models.common.reply_schema import is_strict, reduced
from cueforge.models.common.weights import licence_of
from cueforge.models.protocols import DrawRequest, Media
from cueforge.models.registry import Ready, backend_class, prepare
from cueforge.models.speech.coqui import pieces
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Thing
from cueforge.schemas.records.manifest import ModelCard

CAT, KITE, CUP = (Thing(name=f"a {name}", cutout="x") for name in ("cat", "kite", "cup"))


def photo(**changes):
    return DrawRequest(**{"place": "park", "subject": CAT, "edge": KITE, "edge_size": 0.18, "seed": 1} | changes)


def test_a_prompt_puts_the_cue_early_and_sizes_it():
    text = photo_prompt(photo(clutter=(CUP,))).text
    assert text.index("a cat") < text.index("a kite") < text.index("18%") < text.index("a cup")
    assert "No lettering" in text


def test_the_cues_place_follows_the_seed_and_not_the_cue():
    kites, cups = ([photo_prompt(photo(edge=edge, seed=seed)).text for seed in range(30)] for edge in (KITE, CUP))
    assert len(set(kites)) == 4
    assert [text.replace("kite", "cup") for text in kites] == cups


def test_a_lone_reference_is_number_one_and_a_portrait_is_on_white():
    prompt = photo_prompt(photo(edge_portrait=Media.of(b"kite")))
    assert "Image 1 is the reference for a kite at the edge" in prompt.text
    assert [reference.read() for reference in prompt.references] == [b"kite"]
    portrait = photo_prompt(photo(place=None, edge=None)).text
    assert "plain white" in portrait
    assert "phone" not in portrait


@given(st.text("ab .,!\n好\u3002\uff0c", max_size=80), st.integers(1, 30))
def test_a_text_is_split_with_nothing_lost(text, longest):
    parts = pieces(text, longest)
    assert "".join(parts) == text
    assert max(map(len, parts)) <= longest


def test_a_text_is_split_at_the_largest_break_that_will_do():
    assert pieces("It is 3.5 m. Yes, it is so.", 19) == ["It is 3.5 m. ", "Yes, it is so."]
    assert pieces("你好\u3002今天很好\uff0c谢谢", 5) == ["你好\u3002", "今天很好\uff0c", "谢谢"]


LEAVES = [{"type": "string", "maxLength": 0}, {"type": "integer", "multipleOf": 2}, {"enum": [1, "a"]}, True, False]
SCHEMAS = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.one_of(
        st.fixed_dictionaries({"items": inner}, optional={"prefixItems": st.lists(inner, min_size=1, max_size=1)}),
        st.fixed_dictionaries(
            {"additionalProperties": inner},
            optional=dict.fromkeys(("properties", "patternProperties"), st.fixed_dictionaries({"a": inner})),
        ),
        st.dictionaries(st.sampled_from(["oneOf", "anyOf", "allOf"]), st.lists(inner, min_size=1, max_size=2)),
        st.fixed_dictionaries({"not": inner}),
    ),
    max_leaves=4,
)


@given(st.lists(SCHEMAS, min_size=4, max_size=4))
def test_a_reduced_schema_admits_all_that_the_whole_one_does(schemas):
    atoms = ["", "a", 1, 2]
    for schema in schemas:
        whole, part = Draft202012Validator(schema), Draft202012Validator(reduced(schema))
        for reply in (*atoms, *([one] for one in atoms), *({key: one} for one in atoms for key in "ab")):
            assert part.is_valid(reply) or not whole.is_valid(reply)


def test_a_property_named_like_a_keyword_is_kept_and_an_open_inner_object_is_not_strict():
    closed = {"type": "object", "required": ["format"], "additionalProperties": False}
    schema = closed | {"properties": {"format": {"type": "array", "items": {"type": "string", "enum": ["a"]}}}}
    assert reduced(schema) == schema
    assert is_strict(schema)
    assert not is_strict(closed | {"properties": {"format": {"type": "array", "items": {"type": "object"}}}})


@pytest.mark.parametrize(
    ("head", "licence"),
    [("---\nlicense: mit\n---\n", "mit"), ("Title\n---\nlicense: mit\n---\n", None), ("---\n[\n---\n", None)],
)
def test_a_licence_is_read_from_the_head_of_a_models_card(tmp_path, head, licence):
    (tmp_path / "README.md").write_text(head)
    assert licence_of("a/model", tmp_path) == licence


@pytest.mark.parametrize(
    ("role", "spec", "says"),
    [
        ("draw", {"backend": "diffusers", "options": {"stps": 4}}, r"models.draw: options.stps: .*mean 'steps'"),
        ("draw", {"backend": "diffusers", "options": {"width": 100}}, "options.width: .*multiple of 16"),
        ("speak", {"backend": "openai", "options": {"voices": {"x": "tall"}}}, "options.voices.x: .*'female'"),
        ("write", {"backend": "transformers", "options": {"top_k": 1}}, "takes no options; remove top_k"),
        ("write", {"backend": "vllm", "base_url": "http://127.0.0.1/v1"}, "takes no base_url"),
        ("judge", {"backend": "coqui"}, "can only fill speak"),
        ("judge", {"backend": "vllm"}, r"pip install '\.\[vllm\]'"),
        ("sound", {"backend": "diffusers-audio"}, r"pip install '\.\[diffusers\]'"),
        ("speak", {"backend": "coqui"}, r"pip install '\.\[coqui\]'"),
    ],
)
def test_a_wrong_spec_or_a_missing_extra_is_named(monkeypatch, role, spec, says):
    for module in ("vllm", "diffusers", "TTS"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UsageError, match=says):
        prepare(load_config({"models": {role: spec}}).models, [role])


def test_the_api_preset_needs_no_extra():
    roles = [role for role in Roles.model_fields if role not in ("encode", "rerank")]  # few memories call these
    with endpoint(None) as server:
        local = [(f"models.{role}.base_url", server.url) for role in roles if role != "sound"]
        ready = prepare(load_config("api", local).models, roles)
    assert [module for model in ready.values() for module in backend_class(model.spec).modules] == []
    assert ready["judge"].identity != ready["write"].identity


def test_the_gpu_preset_generates_on_four_gpus():
    config = load_config("gpu")
    assert config.generate == load_config("api").generate
    ready = {}
    for role, spec in config.models:
        backend = backend_class(spec)
        assert ("write" if role == "judge" else role) in backend.roles
        assert not spec.options or backend.options.model_validate(spec.options)
        if role not in ("answer", "see", "embed"):
            ready[role] = Ready(spec, Prepared(card=ModelCard(backend=spec.backend, name=spec.name)))
    check_fit(ready, {"node": {"GPU": 4}})
    with pytest.raises(UsageError, match="does not fit"):
        check_fit(ready, {"node": {"GPU": 3}})
