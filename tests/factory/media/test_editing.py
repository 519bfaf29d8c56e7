"""Photos as a scene and its edits."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest
from fakes import fake_models, shown

from cueforge.factory.media.editing import Addition, Photographer, Shoot, space_for
from cueforge.factory.media.screening import Screening, screen
from cueforge.models import protocols as p
from cueforge.schemas.records.catalog import Place, Sound, Thing, Trait, Value
from cueforge.schemas.records.gold import Box, Credit

KITCHEN, SHED = Place(id="kitchen", phrase="in a kitchen"), Place(id="shed", phrase="in a shed")


def trait_of(name, cues):
    values = [Value(id=f"v{n}", label="-", fact="-", words=("-",), **cue) for n, cue in enumerate(cues)]
    return Trait(id=name, kind="habit", domain="-", subcategory="-", question="-", values=values)


FRUIT = trait_of("fruit", [{"thing": Thing(name=f"fruit {n}", size=5 * 2**n)} for n in range(5)])
TOOLS = trait_of("tools", [{"thing": Thing(name=f"tool {n}")} for n in range(4)])


def altered(role, change):
    """Fake models in which `change(request, reply)` gives the replies of one role."""
    models = fake_models()

    async def model(request):
        return change(request, await getattr(models, role)(request))

    return replace(models, **{role: model})


def made(models, attempts=3):
    def shoot(attempt):
        scene = p.DrawRequest(place=KITCHEN, subject=TOOLS.things[0], space=space_for(FRUIT, 0.2), seed=attempt)
        return Shoot(scene, [Addition(thing, FRUIT.things) for thing in FRUIT.things[:2]], TOOLS.things)

    remade = Counter()
    return asyncio.run(Photographer(models, [FRUIT, TOOLS], attempts, remade).make(shoot)), remade


def test_a_space_suits_the_trait_and_not_one_value():
    assert space_for(FRUIT, 0.2) == p.Space(share=0.2, size=20)
    assert space_for(TOOLS, 0.2).size is None


def test_one_scene_serves_both_versions_and_is_told_what_it_must_not_show():
    requests = []
    photos, remade = made(altered("draw", lambda request, reply: requests.append(request) or reply))
    assert [type(request) for request in requests] == [p.DrawRequest, p.EditRequest, p.EditRequest]
    assert set(requests[0].without) == {*FRUIT.things, *TOOLS.things}
    assert [shown(p.Media.of(edit.picture.jpeg))["edge"] for edit in photos.edits] == ["fruit 0", "fruit 1"]
    assert ([edit.size for edit in photos.edits], photos.failure, remade) == ([0.2, 0.2], None, {})


def test_if_one_version_fails_both_get_a_new_scene():
    def blind_at_first(request, pick):
        missed = shown(request.image)["seed"] == 1 and pick.name == "fruit 1"
        return p.Pick(name=None) if missed else pick

    photos, remade = made(altered("spot", blind_at_first))
    assert [shown(p.Media.of(edit.picture.jpeg))["seed"] for edit in photos.edits] == [2, 2]
    assert remade == {"cue_not_seen": 1}


@pytest.mark.parametrize("edge", [None, Box(left=0, top=0.9, right=0.1, bottom=1)])
def test_a_thing_that_is_missing_or_too_small_fails(edge):
    photos, remade = made(altered("draw", lambda request, reply: reply.model_copy(update={"edge": edge})))
    assert (photos.failure, remade) == ("wrong_size", {"wrong_size": 3})


def test_a_scene_with_stray_cues_is_edited_only_if_no_other_is_found():
    requests = []
    inexact = altered("draw", lambda ask, reply: requests.append(ask) or reply.model_copy(update={"exact": False}))
    alarmed = altered("spot", lambda request, pick: p.Pick(name=request.names[-1]) if request.anywhere else pick)
    photos, remade = made(replace(inexact, spot=alarmed.spot))
    assert (photos.strays, remade) == ({"fruit", "tools"}, {"stray_cue": 3})
    assert Counter(map(type, requests)) == {p.DrawRequest: 3, p.EditRequest: 2}


def test_a_retake_names_the_photographs_that_had_a_stray_cue():
    asked = []

    def from_a_library(request, reply):
        asked.append([credit.source for credit in getattr(request, "not_from", ())])
        return reply.model_copy(update={"exact": False, "credits": (Credit(source=str(request.seed), licence="-"),)})

    alarmed = altered("spot", lambda request, pick: p.Pick(name=request.names[0]) if request.anywhere else pick)
    made(replace(altered("draw", from_a_library), spot=alarmed.spot))
    assert asked[:3] == [[], ["1"], ["1", "2"]]


def test_a_missing_subject_fails_unless_the_backend_says_that_it_left_it_out():
    assert made(fake_models(blind_to=["tool 0"]))[0].failure == "subject_not_seen"
    honest = altered("draw", lambda request, reply: reply.model_copy(update={"has_subject": False}))
    photos, _ = made(replace(honest, spot=fake_models(blind_to=["tool 0"]).spot))
    assert (photos.failure, photos.has_subject) == (None, False)


def test_a_backend_that_names_no_spot_is_told_so():
    with pytest.raises(p.ModelError, match="a scene with no spot"):
        made(altered("draw", lambda request, reply: reply.model_copy(update={"spot": None})))


def screened(trait, models, **keys):
    job = Screening(trait, (KITCHEN, SHED) if trait.seen else (), 0.2, -12, "male-1", "en", **keys)
    return asyncio.run(screen(job, models, lambda stage: None)).summary


def test_screening_names_the_values_that_are_not_recognised():
    assert screened(FRUIT, fake_models(blind_to=["fruit 3"])) == ["fruit/v3"]
    music = trait_of("music", [{"sound": Sound(id=id, name=id)} for id in ("piano", "flute", "drums", "violin")])
    assert screened(music, fake_models(blind_to=["flute"])) == ["music/v1"]


def test_screening_names_the_places_of_which_a_library_has_no_scene():
    def without_sheds(request, reply):
        if request.place == SHED:
            raise p.Rejected("no scene fits")
        return reply

    assert screened(FRUIT, altered("draw", without_sheds), from_library=True) == ["fruit@shed"]
