import asyncio
import json
from dataclasses import replace

import pytest
from fakes import NEW_TRAIT, fake_models

from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.text.extension import Extension, extend
from cueforge.factory.text.writing import WritingError
from cueforge.models.protocols import ChatReply, EmptyReply

CATALOG = load_catalog(None)


def extended(*replies):
    asked = []

    async def write(request):
        asked.append(request)
        if not (text := replies[len(asked) - 1]):
            raise EmptyReply("its reply was empty")
        return ChatReply(text=text)

    job = Extension(CATALOG, 1, len(replies), 0)
    return asyncio.run(extend(job, replace(fake_models(), write=write), lambda stage: None)).summary, asked


@pytest.mark.parametrize(
    ("draft", "says"),
    [
        ("Here you go!", "Invalid JSON"),
        (NEW_TRAIT | {"id": "commute"}, "it is taken"),
        (NEW_TRAIT | {"question": "Does {name} own an abacus?"}, "gives a value away"),
        (NEW_TRAIT | {"places": ["studdy"]}, "did you mean 'study'"),
        (NEW_TRAIT | {"values": NEW_TRAIT["values"][:3]}, "at least 4"),
        (NEW_TRAIT | {"values": NEW_TRAIT["values"][:1] * 4}, "unique"),
    ],
)
def test_a_faulty_draft_goes_back_with_its_faults(draft, says):
    text = draft if isinstance(draft, str) else json.dumps(draft)
    (trait,), asked = extended(text, f"```json\n{json.dumps(NEW_TRAIT)}\n```")
    assert says in asked[1].turns[-1].text
    assert asked[0].json_schema["required"] == list(NEW_TRAIT)
    assert [value["thing"]["cutout"] for value in trait["values"]] == ["1F9EE", "1F4E0", "1F4DF", "2696"]
    with pytest.raises(WritingError, match="no new trait passed"):
        extended(text)


def test_a_new_trait_has_places_sizes_and_a_cue_type_and_needs_no_emoji():
    values = [value | {"emoji": emoji} for value, emoji in zip(NEW_TRAIT["values"], (None, "", " ", "📟"), strict=True)]
    (trait,), asked = extended(json.dumps(NEW_TRAIT | {"rests_on": "ground", "values": values}))
    assert "garage" in asked[0].turns[-1].text
    assert (trait["places"], trait["cue_type"]) == (NEW_TRAIT["places"], "direct")
    things = [value["thing"] for value in trait["values"]]
    assert {(thing["size"], thing["rests_on"]) for thing in things} == {(25, "ground")}
    assert [thing["cutout"] for thing in things] == [None, None, None, "1F4DF"]


def test_a_copy_of_a_habit_is_no_new_trait():
    example = json.loads(extended(json.dumps(NEW_TRAIT))[1][0].turns[2].text)
    with pytest.raises(WritingError, match="shares its objects with the habit 'takeaway'"):
        extended(json.dumps(example | {"id": "another"}))


def test_an_endpoints_empty_reply_is_a_failed_attempt():
    (trait,), _ = extended("", json.dumps(NEW_TRAIT))
    assert trait["id"] == NEW_TRAIT["id"]
    with pytest.raises(WritingError, match="the reply was empty"):
        extended("")
