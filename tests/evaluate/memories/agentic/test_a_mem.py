import pytest
from scripted import Rig, rounds

pytestmark = pytest.mark.usefixtures("server")
HISTORY = ["Pip barks", "tax forms due", "lunch menu", "Pip sees vet"]


def linking(evolution="unchanged", **options):
    def link(asked):
        return "Yes" if all("Pip" in note for note in asked.split("Old note")) else "No"

    note = "Keywords: x\nTags: y\nContext: z"
    return Rig("a-mem", {"note": note, "link": link, "evolution": evolution}, **options).write(HISTORY)


def test_a_round_is_found_by_what_its_note_adds():
    notes = ["Keywords: tax\nTags: money\nContext: Bills.", "Keywords: Pip\nTags: dog, pets\nContext: Noise."]
    best = Rig("a-mem", {"note": notes, "link": "No"}).write(["forms due", "Pip barks"]).recall("dog")[0]
    assert best.text == "Pip barks\n(Context: Noise. Keywords: Pip. Tags: dog, pets.)"


def test_a_linked_note_follows_its_hit_in_both_directions():
    rig = linking()
    assert rounds(rig.recall("barks barks tax"))[:3] == [0, 3, 1]
    assert rounds(rig.recall("sees vet tax"))[:3] == [3, 0, 1]
    assert rounds(linking(linked=0).recall("barks barks tax"))[:2] == [0, 1]
    assert rig.events == {"notes": 4, "links": 1}


def test_an_evolved_note_is_embedded_again():
    assert rounds(linking(linked=0).recall("sore throat lunch"))[0] == 2
    rig = linking("Tags: throat\nContext: Sore throat.", linked=0)
    assert rig.recall("sore throat lunch")[0].text == "Pip barks\n(Context: Sore throat. Keywords: x. Tags: throat.)"
    assert rig.events["evolutions"] == 1


def test_only_near_notes_are_offered_for_linking():
    assert [len(linking(**one).asked["link"]) for one in ({}, {"neighbours": 1})] == [6, 3]
    assert "link" not in linking(similarity=0.99).asked
