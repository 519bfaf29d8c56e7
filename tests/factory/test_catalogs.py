import pytest
from running import save

from cueforge.configs.model import Roles
from cueforge.factory.catalogs import assets, load_catalog
from cueforge.models.collage import Collage
from cueforge.models.synth import LIBRARY
from cueforge.schemas.documents import InvalidData

CATALOG = load_catalog(None)


def test_every_built_in_cue_has_a_cutout_or_a_sound():
    assert Collage.prepare(Roles().draw, assets(CATALOG) | {"nope"}).cannot == {*LIBRARY, "nope"}


@pytest.mark.parametrize(
    ("trait", "value", "pointer", "says"),
    [
        ({"id": "pet"}, {}, "/traits/1/id", "make it unique"),
        ({"values": []}, {}, "/traits/0/values", "at least 4"),
        ({"question": "How to get to work?"}, {}, "/traits/0/question", "must hold {name}"),
        ({"question": "Does {name} like bikes?"}, {}, "/traits/0/question", "gives a value away"),
        ({"recommendation_question": None}, {}, "/traits/0/recommendation_question", "needs one"),
        ({}, {"label": "by moped"}, "/traits/0/values/1/label", "make it unique"),
        ({}, {"thing": None}, "/traits/0/values/0", "a thing, or every value a sound"),
        ({}, {"recommendations": []}, "/traits/0/values/0/recommendations", "at least one"),
        ({}, {"fact": "I pedal"}, "/traits/0/values/0/fact", "none of the value's words"),
        ({}, {"fact": "{name} has a bike"}, "/traits/0/values/0/fact", "first person"),
        ({}, {"fact": "My bike beats a moped"}, "/traits/0/values/0/fact", "a word of another value"),
        (
            {"kind": "item"},
            {"sound": {"id": "rain", "name": "rain"}},
            "/traits/0/values/0/sound",
            "only a habit",
        ),
    ],
)
def test_a_faulty_catalog_is_refused(tmp_path, trait, value, pointer, says):
    document = CATALOG.model_dump(mode="json")
    document["traits"] = document["traits"][:2]
    document["traits"][0]["values"][0].update(value)
    document["traits"][0].update(trait)
    with pytest.raises(InvalidData) as caught:
        load_catalog(str(save(tmp_path / "mine.json", document)))
    assert any(fault.pointer == pointer and says in fault.message for fault in caught.value.faults), caught.value
