"""The prompts with which an image generator draws a scene or a portrait, and adds a thing to a scene."""

from dataclasses import dataclass

from PIL import Image

from cueforge.models.common.edits import seeded_spot
from cueforge.models.common.photos import as_jpeg
from cueforge.models.protocols import DrawRequest, EditRequest, Media, Picture, Space
from cueforge.schemas.records.catalog import Support
from cueforge.schemas.records.gold import Box

WITHOUT_REFERENCES = "Drawn without reference images: a person, pet or item may look different in each photo."
_NO_LETTERING = "No lettering, captions, logos or watermarks."
_KEEP_LOOK = "keep its look, not its size or background."
_SURFACES: dict[Support, str] = {
    "furniture": "a bare stretch of tabletop or shelf",
    "ground": "a bare stretch of floor or ground",
    "frame": "open space",
}
_STANCES: dict[Support, str] = {
    "furniture": "whole, resting on the surface",
    "ground": "whole, standing on the ground",
    "frame": "as a head and shoulders at the picture's lower edge",
}
# Each framing, after the least height of the view, in centimetres, that it suits.
_FRAMINGS = ((400, "a wide view from several metres away"), (120, "a view from two steps away"), (0, "a close view"))
_ANY_SIZE = (1024, 1024)  # a spot is on the same side of a picture of any size


@dataclass(frozen=True)
class Prompt:
    text: str
    reference: Media | None
    """The portrait that the text refers to."""


def _side(box: Box) -> str:
    return ("left", "middle", "right")[int(3 * (box.left + box.right) / 2)]


def _room_for(space: Space, seed: int) -> list[str]:
    """Return the sentences that leave a scene's spot free, and give it the scale of the thing that will fill it."""
    side = _side(seeded_spot(space, _ANY_SIZE, seed))
    sentences = [f"At the lower {side} is {_SURFACES[space.rests_on]}."]
    if space.size:
        framing = next(words for height, words in _FRAMINGS if space.size / space.share >= height)
        sentences.append(f"It is {framing}.")
    return sentences


def scene_prompt(request: DrawRequest, *, references: bool = True) -> Prompt:
    """Return the prompt for a scene or a portrait. It omits `without`, because a generator draws what is named."""
    subject = request.subject and request.subject.name
    if request.place is None:
        sentences = [f"A photo of {subject}, alone and whole, in the centre of a plain white background."]
    else:
        showing = f", with {subject} large in the centre" if subject else ""
        sentences = [f"A casual first-person phone photo taken {request.place.phrase}{showing}."]
    if request.space:
        sentences += _room_for(request.space, request.seed)
    reference = request.subject_portrait if references and subject else None
    if reference:
        sentences.append(f"The image is the reference for {subject}: {_KEEP_LOOK}")
    if request.clutter:
        sentences.append(f"Further back: {', '.join(thing.name for thing in request.clutter)}.")
    light = "Even studio light." if request.place is None else "Natural light, realistic."
    return Prompt(" ".join([*sentences, light, _NO_LETTERING]), reference)


def as_scene(image: Image.Image, request: DrawRequest) -> Picture:
    """Return a generated image as the reply to a request, with the spot that the prompt asked to leave free."""
    return Picture(jpeg=as_jpeg(image), spot=request.space and seeded_spot(request.space, image.size, request.seed))


def edit_prompt(request: EditRequest, spot: Box, *, references: bool = True) -> Prompt:
    """Return the prompt that adds a thing to a picture, in which the request's spot is at `spot`."""
    thing = request.thing
    level = ("upper ", "", "lower ")[int(3 * (spot.top + spot.bottom) / 2)]
    sentences = [
        f"Add {thing.name} at the {level}{_side(spot)} of this photo, taken {request.place.phrase}.",
        f"Show it {_STANCES[thing.rests_on]}, in focus and in the same light.",
        f"Its longer side is {spot.bottom - spot.top:.0%} of the picture's height.",
    ]
    reference = request.portrait if references else None
    if reference:
        sentences.append(f"Image 2 is the reference for {thing.name}: {_KEEP_LOOK}")
    return Prompt(" ".join([*sentences, "Change nothing else.", _NO_LETTERING]), reference)
