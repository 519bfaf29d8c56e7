"""A chat model as the verifier of an edit, and in the search for stray cues, against a scripted server."""

import asyncio
import base64
import io

import pytest
from backends import photo
from endpoint import completion, endpoint
from PIL import Image

from cueforge.configs.loading import load_config
from cueforge.models.protocols import Pick, Rejected, SpotRequest
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.records.gold import Box

WHOLE = Box(left=0, top=0, right=1, bottom=1)
AUDITED = SpotRequest(image=photo("red"), boxes=(WHOLE,), names=("a cat", "a kite"))
EDITED = AUDITED.model_copy(update={"before": photo("blue")})


def asked(request, red, blue=None):
    """Return the pick and the bodies that were sent. The server says `red` of a red photo and `blue` of a blue one."""

    def reply(body):
        (url,) = (block["image_url"]["url"] for block in body["messages"][0]["content"] if "image_url" in block)
        is_red = Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).getpixel((0, 0))[0] > 128
        return completion(red if is_red else blue)

    with endpoint(reply) as server:
        spec = {"backend": "openai", "name": "m", "base_url": server.url, "retries": 0, "concurrency": 1}
        models = in_process(prepare(load_config({"models": {"spot": spec}}).models, ["spot"]))
        return asyncio.run(models.spot(request)), [seen.body for seen in server.seen]


@pytest.mark.parametrize(
    ("after", "before", "name", "calls"),
    [
        ("option 2", "none", "a kite", 2),
        ("option 2", "option 1", "a kite", 2),
        ("option 2", "option 2", None, 2),
        ("none", "option 2", None, 1),
    ],
)
def test_a_thing_counts_only_if_the_edit_added_it(after, before, name, calls):
    pick, bodies = asked(EDITED, after, before)
    assert (pick, len(bodies)) == (Pick(name=name, box=name and WHOLE), calls)


def test_the_audit_repeats_the_call_that_confirmed_the_edit():
    assert asked(EDITED, "option 1", "none")[1][0] == asked(AUDITED, "option 1")[1][0]


def test_an_unreadable_verdict_on_the_scene_confirms_nothing():
    with pytest.raises(Rejected):
        asked(EDITED, "option 1", "Perhaps.")


def test_a_search_asks_about_small_things_too():
    (pick, (search,)), (_, (check,)) = (
        asked(request, "option 1") for request in (AUDITED.model_copy(update={"anywhere": True}), AUDITED)
    )
    assert pick.name == "a cat"
    assert ["even if it is small" in str(body) for body in (search, check)] == [True, False]
