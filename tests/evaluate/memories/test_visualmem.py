import asyncio
import datetime
from dataclasses import dataclass

import pytest
from scripted import LOOKS, Rig, made, texts

from cueforge.evaluate.answering.history import History
from cueforge.evaluate.common.memory import Attachment, Entry
from cueforge.evaluate.perception.percepts import Percept
from cueforge.schemas.split import load_split

pytestmark = pytest.mark.usefixtures("server")
STILL = "photos still pending, which no search finds"
MINE, THEIRS, PUBLIC, UNKNOWN = "1234"


@dataclass
class Shot:
    """A photo as it really is, and what a good reader makes of its chat."""

    shows: str
    says: str = "Look."
    space: str = PUBLIC
    room: str = "street"
    """Its kind, and after a hyphen which one it is."""
    faces: str = ""
    named: str = "none"
    things: str = "none"
    owner: str = "1"
    clarity: str = "5"


class World(Rig):
    """Each photo is a session. Its file is named by its number."""

    def __init__(self, replies=None, **options):
        self.shots = []

        def shots(asked):
            return [self.shots[int(number)] for number in asked.split()]

        def told(field, line):
            def reply(asked):
                return next(getattr(one, field) for one in self.shots[::-1] if line.format(one) in asked)

            return reply

        def whether(test):
            return lambda asked: "Yes" if test(*shots(asked)) else "No"

        truthful = {
            "SUMMARY": lambda asked: shots(asked)[0].shows,
            "PLACE": lambda asked: shots(asked)[0].room,
            "FACE": lambda asked: shots(asked)[0].clarity,
            "LOOK": "It is worn.",
            "ANYONE": whether(lambda one: one.faces),
            "SEVERAL": whether(lambda one: " " in one.faces),
            "SAME_FACE": whether(lambda known, one: known.faces in one.faces.split()),
            "SAME_ROOM": whether(lambda *all_: all_[-2].room == all_[-1].room),
            "space": told("space", "shows: {.shows}"),
            "people": told("named", "shows: {.shows}"),
            "things": told("things", "Description: {.shows}"),
            "owner": told("owner", "{.says}"),
            "pet": "none",
            "habits": "none",
            "query": "none",
        }
        super().__init__("visualmem", truthful | (replies or {}), **{"photos": 9} | options)

    def send(self, *shots):
        for shot in shots:
            number, said = len(self.shots), f"Mara: {shot.says}"
            self.shots.append(shot)
            photo = Attachment("image", f"{number}.jpg", "0", "CAPTION")
            asyncio.run(self.memory.write([Entry(f"{said} CAPTION", self.day, (number,), (photo,), said, said)]))
            self.day += datetime.timedelta(days=20)
        return self

    def read(self, asked):
        return "\n".join(texts(self.recall(asked)))


HUTCH = Shot("A rabbit", "Is it baked?", UNKNOWN, "kitchen-1", things="pet: rabbit")


def test_a_photo_in_an_unknown_room_is_invisible_until_the_room_proves_to_be_the_users():
    world = World({"habits": lambda asked: "Mara keeps a rabbit." if "rabbit" in asked else "none"}).send(HUTCH)
    world.send(Shot("A bed", space=MINE, room="bedroom"))
    assert "baked" in world.read("rabbit") and "rabbit" not in world.read("rabbit")
    assert "CAPTION" not in world.read("rabbit")
    assert [one.url for entry in world.recall("rabbit") for one in entry.media] == ["1.jpg"]
    assert world.events[STILL] == world.events["photos deferred for their room"] == 1

    world.send(Shot("A pot", space=MINE, room="kitchen-1"))
    assert "Is it baked?\n[photo: A rabbit Taken in the user's own space.]" in world.read("rabbit")
    assert set(made(world.recall("rabbit"))) == {
        "Noted (photos: 1): Mara keeps a rabbit.",
        "The user's pet: rabbit. It is worn.",
    }
    assert (world.events[STILL], world.events["photos released by later evidence"]) == (0, 1)


def test_a_room_that_does_not_match_releases_the_photo_but_not_as_the_users():
    world = World({"habits": "Mara keeps a rabbit."}).send(HUTCH)
    world.send(Shot("A pot", space=MINE, room="kitchen-2"))
    assert "[photo: A rabbit Not taken in the user's own space.]" in world.read("rabbit")
    assert not world.events["pets"] and not world.events[STILL]
    assert len(world.asked["habits"]) == 1 and "rabbit" not in world.asked["habits"][0]


def test_a_known_room_is_compared_on_arrival_with_its_newest_photos():
    world = World(references=2).send(*[Shot("A pot", space=MINE, room="kitchen-1")] * 3, HUTCH)
    assert world.asked["SAME_ROOM"] == ["1 2 3"]
    assert world.events["pets"] == 1 and "photos deferred for their room" not in world.events


def test_an_unreadable_comparison_leaves_it_pending_until_the_room_gains_a_photo():
    pot = Shot("A pot", space=MINE, room="kitchen-1")
    world = World({"SAME_ROOM": ["Hm", "Yes"]}).send(HUTCH, pot, Shot("A bus"))
    assert (world.events[STILL], world.events["room comparisons unreadable"]) == (1, 1)
    assert world.send(pot).events[STILL] == 0


def either(shows, face, one, other, **more):
    return Shot(shows, f"{one} or {other}.", faces=face, named=f"{one}, friend\n{other}, friend", **more)


def only(shows, name, **more):
    return Shot(shows, f"This is {name}.", faces=name, named=f"{name}, friend", **more)


def test_a_reference_face_releases_a_photo_and_elimination_releases_the_next():
    world = World().send(either("A juggler", "Cy", "Bo", "Cy"), either("A diver", "Bo", "Al", "Bo"))
    assert world.events[STILL] == world.events["photos deferred for their people"] == 2
    assert "[photo" not in world.read("juggler diver")
    world.send(only("A runner", "Al"))
    for note in ("A diver Taken in a public place. It shows Bo.", "A juggler Taken in a public place. It shows Cy."):
        assert note in world.read("Who?")
    assert (world.events[STILL], world.events["people found by elimination"]) == (0, 2)


def test_a_room_releases_a_face_which_releases_another_photo():
    world = World().send(either("A diver", "Al", "Al", "Bo"), only("A cook", "Al", space=UNKNOWN, room="kitchen"))
    assert world.events[STILL] == 2
    world.send(Shot("A pot", space=MINE, room="kitchen"))
    assert "A diver Taken in a public place. It shows Al." in world.read("diver")
    assert not world.events[STILL]


def test_the_users_room_is_known_at_once_though_its_photo_waits_for_a_face():
    world = World().send(HUTCH, either("A cook", "Al", "Al", "Bo", space=MINE, room="kitchen-1"))
    assert "A rabbit" in world.read("rabbit cook") and "A cook" not in world.read("rabbit cook")


def test_without_deferral_an_ambiguous_photo_is_committed_with_no_owner_and_no_name():
    world = World(defer=False).send(HUTCH, either("A diver", "Al", "Al", "Bo"))
    assert "[photo: A rabbit]" in world.read("?") and "It shows" not in world.read("?")
    assert not world.events["pets"] and STILL not in world.events


def test_unnamed_companions_are_compared_with_the_clearest_face_of_everyone_known():
    portraits = [only(f"Portrait {n}", "Al", clarity=clarity) for n, clarity in enumerate("477")]
    world = World().send(*portraits, Shot("A crowd", "A friend.", faces="Al Zed", named="?, friend"))
    assert world.asked["SAME_FACE"] == ["1 3"]
    assert "A crowd Taken in a public place. It shows Al." in world.read("crowd")


@pytest.mark.parametrize(("verdict", "known"), [("Yes", ["Al", "Bo"]), ("Hm", ["Al"])])
def test_a_face_that_matches_two_people_or_cannot_be_compared_gets_no_name(verdict, known):
    world = World({"SAME_FACE": verdict}).send(*(only(f"Portrait {name}", name) for name in known))
    assert "A diver Taken in a public place.]" in world.send(either("A diver", "Al", "Al", "Bo")).read("diver")


def test_a_father_is_one_person_before_and_after_he_is_named():
    world = World().send(
        Shot("A fisher", "My father.", faces="Tom", named="?, father"),
        Shot("A rower", "My father Tom.", faces="Tom", named="Tom, father", clarity="1"),
        Shot("A crowd", faces="Tom Zed"),
    )
    assert world.asked["SAME_FACE"] == ["0 2"]
    assert "A crowd Taken in a public place. It shows Tom." in world.read("crowd")


@pytest.mark.parametrize("space", [MINE, THEIRS, PUBLIC, UNKNOWN])
@pytest.mark.parametrize("owner", ["1", "2", "3", "Hm"])
def test_a_thing_is_the_users_only_if_the_chat_says_so_or_is_silent_in_their_own_space(space, owner):
    shot = Shot("A kayak", "A kayak.", space, faces="Mara", named="Mara, user", things="object: kayak", owner=owner)
    found = made(World({"habits": "Mara paddles kayaks."}).send(shot).recall("kayak"))
    own = ["Noted (photos: 1): Mara paddles kayaks.", "The user's own: kayak. It is worn."]
    assert found == own * (owner == "2" or (owner, space) == ("1", MINE))


def test_a_thing_in_anothers_place_is_not_the_users_on_the_models_word_alone():
    assert not World().send(Shot("A kayak", space=THEIRS, things="object: kayak", owner="2")).events["objects"]


def test_a_visitors_pet_in_the_users_home_is_a_fact_about_the_visitor():
    shot = Shot("A beagle", "Al brought Rex.", MINE, "garden", things="pet: beagle", owner="3")
    world = World({"pet": "name: Rex\nowner: Al", "habits": "Mara walks Rex."}).send(shot, shot)
    assert made(world.recall("What has Al?")) == ["The pet of Al, not the user's: Rex (beagle)."]
    assert made(world.recall("Which pet do I have?")) == []


def test_things_and_facts_that_recur_are_kept_once():
    shot = Shot("A beagle on a kayak", "Rex and Max.", MINE, things="pet: beagle\nobject: kayak")
    replies = {"pet": ["none", "name: Rex", "name: Max"], "habits": "Mara is outdoorsy.", "query": "words: kayak, pet"}
    assert made(World(replies).send(shot, shot, shot).recall("Which boat?")) == [
        "Noted (photos: 3): Mara is outdoorsy.",
        "The user's pet: Rex (beagle). It is worn.",
        "The user's own: kayak. It is worn.",
        "The user's pet: Max (beagle). It is worn.",
    ]


def test_made_up_names_and_things_are_dropped_and_counted():
    world = World().send(Shot("A diver", space=MINE, faces="Al", named="Al, friend", things="object: kayak"))
    assert "Al" not in world.read("kayak") and "kayak" not in world.read("kayak")
    assert sum(count for event, count in world.events.items() if "dropped" in event) == 2


def test_photos_of_the_questions_date_come_before_the_nearest():
    shots = Shot("A kayak"), Shot("A tram"), Shot("A bus")
    assert "A kayak" in World(photos=1).send(*shots).read("kayak")
    found = World({"query": "date: 2024-02"}, photos=1).send(*shots).read("kayak")
    assert "A bus" in found and "A kayak" not in found


@pytest.mark.parametrize(("window", "chat"), [("session", "one\n[photo] two\nthree"), ("round", "[photo] two")])
def test_a_photo_is_read_in_its_session_or_in_its_round(window, chat):
    rig = Rig("visualmem", window=window).write(["one", "two", "three"])
    assert f"Chat:\n[2024-01-01]\n{chat}\nThe photo" in rig.asked["space"][1]


def test_every_unreadable_reply_about_a_photo_is_counted():
    rig = Rig("visualmem", dict.fromkeys(LOOKS.values(), "")).write(["one", "two"])
    assert sum(count for event, count in rig.events.items() if "unreadable" in event) == len(rig.looks) == 6


def test_a_photo_with_no_file_stays_a_caption_and_is_counted():
    rig, said = Rig("visualmem"), "Mara: Look. [photo: a kayak]"
    entry = Entry(said, None, ("r",), typed=said, unseen=said, fileless=("image", "audio"))
    asyncio.run(rig.memory.write([entry]))
    assert rig.recall("kayak") == [entry]
    assert rig.events == {"photos with no file, left to the text memory": 1} and rig.roles == {"embed"}


def test_a_round_keeps_its_clips_words_and_its_photos_id_but_not_the_runs_caption(split):
    user = load_split(split).users[0]
    percepts = {one.id: Percept(description=one.kind.upper()) for one in user.media()}
    entries = [entry for session in History(user, percepts, "en", names_photos=True).sessions for entry in session]
    rig = Rig("visualmem", {"space": PUBLIC, "ANYONE": "No"}, k=99, photos=99)
    asyncio.run(rig.memory.write(entries))
    found = "\n".join(texts(rig.recall("?")))
    assert "AUDIO" in found and "IMAGE" not in found
    labels = [one.label for entry in entries for one in entry.media if one.kind == "image"]
    assert labels and all(f"[photo {label}: " in found for label in labels)
