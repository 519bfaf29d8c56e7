"""The prompt for an image generator, and the conversion of its output to a `Picture`."""

from dataclasses import dataclass
from random import Random

from PIL import Image

from cueforge.models.common.photos import as_jpeg
from cueforge.models.protocols import DrawRequest, Media, Picture

WITHOUT_REFERENCES = "Drawn without reference images: a person, pet or item may look different in each photo."
_CUE_POSITIONS = ("left edge", "right edge", "lower left corner", "lower right corner")
_NO_LETTERING = "No lettering, captions, logos or watermarks."


@dataclass(frozen=True)
class Prompt:
    text: str
    references: tuple[Media, ...]
    """The reference images, in the order in which the text numbers them."""


def photo_prompt(request: DrawRequest, *, references: bool = True) -> Prompt:
    """Return the prompt for a photo. The subject and the cue come first, where a text encoder weighs them most."""
    subject, edge = request.subject.name, request.edge
    if request.place is None:
        sentences = [f"A photo of {subject}, alone and whole, in the centre of a plain white background."]
    else:
        where = f"{'on' if request.place in ('table', 'beach', 'street') else 'in'} a {request.place}"
        sentences = [f"A casual first-person phone photo taken {where}, with {subject} large in the centre."]
    if edge:
        position = Random(request.seed).choice(_CUE_POSITIONS)
        sentences.append(
            f"At the {position} of the frame, as if by chance, is {edge.name}: small, about "
            f"{request.edge_size:.0%} of the picture's height, but whole and in focus."
        )
    portraits = [(request.subject_portrait, f"{subject} in the centre")]
    if edge:
        portraits.append((request.edge_portrait, f"{edge.name} at the edge"))
    shown = [(portrait, role) for portrait, role in portraits if portrait and references]
    sentences += [
        f"Image {number} is the reference for {role}: keep its look, not its size or background."
        for number, (_, role) in enumerate(shown, 1)
    ]
    if request.clutter:
        sentences.append(f"Also in the scene: {', '.join(thing.name for thing in request.clutter)}.")
    light = "Even studio light." if request.place is None else "Natural light, realistic."
    return Prompt(" ".join([*sentences, light, _NO_LETTERING]), tuple(portrait for portrait, _ in shown))


def as_picture(image: Image.Image) -> Picture:
    """Return a generated image as a `Picture`. It has no boxes, since the generator chose the objects' positions."""
    return Picture(jpeg=as_jpeg(image))
