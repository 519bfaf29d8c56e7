"""Making photos in two steps: a scene that shows no cue, and then one edit of its spot for each version of the photo.

Twins get versions of one scene, so their photos differ only inside the spot.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from cueforge.cluster.units import together
from cueforge.factory.catalog.language import named
from cueforge.factory.common.attempts import until_passed
from cueforge.factory.media.medium import GeneratedMedium
from cueforge.factory.media.verification import find_subject, shows, strays
from cueforge.models.protocols import DrawRequest, EditRequest, Media, ModelError, Models, Picture, Space
from cueforge.schemas.base import sha256
from cueforge.schemas.io.media import open_image
from cueforge.schemas.records.catalog import Thing, Trait
from cueforge.schemas.records.gold import Box, Credit, Cue, MediumTruth, SceneFile

_SIZE_TOLERANCE = 0.25  # as a fraction of the requested size
_CENTRAL_SHARE = 0.45


def is_right_size(size: float, wanted: float) -> bool:
    return abs(size - wanted) <= _SIZE_TOLERANCE * wanted


def space_for(trait: Trait, cue_size: float, *, central: bool = False) -> Space:
    """Return a space that suits all of a trait's things, so that the scene says nothing about the value."""
    ((rests_on, _),) = Counter(thing.rests_on for thing in trait.things).most_common(1)
    return Space(share=_CENTRAL_SHARE if central else cue_size, size=trait.size, rests_on=rests_on, central=central)


@dataclass(frozen=True)
class Addition:
    """A thing to put into a scene's spot."""

    thing: Thing
    among: Sequence[Thing] = ()
    """The things from which the verifier must pick it. Empty for a neutral thing, which need not be recognised."""
    portrait: Media | None = None


@dataclass(frozen=True)
class Edit:
    """A scene with one addition."""

    thing: Thing
    picture: Picture
    size: float
    """The added thing's longer side, as a fraction of the photo's height."""
    failure: str | None


async def edit(models: Models, request: DrawRequest, scene: Picture, addition: Addition) -> Edit:
    """Put a thing into the scene that was drawn for `request`, and check its size and that it is recognised."""
    assert request.place and request.space
    if not scene.spot:
        raise ModelError("models.draw returned a scene with no spot. A draw backend must name one, and serve edits.")
    before = Media.of(scene.jpeg)
    picture = await models.draw(
        EditRequest(
            credits=scene.credits,
            scene=before,
            place=request.place,
            spot=scene.spot,
            thing=addition.thing,
            portrait=addition.portrait,
            seed=request.seed,
        )
    )
    size, failure = added_size(picture), None
    if not is_right_size(size, request.space.share):
        failure = "wrong_size"
    elif addition.among and not await shows(models, picture.jpeg, scene.spot, addition.thing, addition.among, before):
        failure = "cue_not_seen"
    return Edit(addition.thing, picture, size, failure)


def added_size(picture: Picture) -> float:
    """Return the longer side of the thing that an edit added, as a fraction of the photo's height."""
    if not (box := picture.edge):
        return 0
    with open_image(picture.jpeg) as image:
        aspect = image.width / image.height
    return round(max((box.right - box.left) * aspect, box.bottom - box.top), 3)


@dataclass(frozen=True)
class Shoot:
    """What one attempt at a photo asks for."""

    scene: DrawRequest
    additions: Sequence[Addition]
    """One for each version of the photo."""
    subject_among: Sequence[Thing] = ()
    """The things from which the verifier must pick the scene's subject."""


@dataclass(frozen=True)
class Photos:
    """A scene, the results of its checks, and its edits."""

    shoot: Shoot
    attempts: int
    scene: Picture
    subject: Box | None
    """Where the verifier found the subject, or None."""
    strays: frozenset[str]
    """The implicit traits of which the scene shows a value."""
    edits: Sequence[Edit] = ()

    @property
    def has_subject(self) -> bool:
        return bool(self.shoot.scene.subject and self.scene.has_subject)

    @property
    def failure(self) -> str | None:
        """The reason to make the photos again, if there is one."""
        if self.strays:
            return "stray_cue"
        if self.has_subject and not self.subject:
            return "subject_not_seen"
        return next((edit.failure for edit in self.edits if edit.failure), None)

    def cue(self, edit: Edit, trait: Trait, role: Literal["subject", "edge"], *, decoy: bool = False) -> Cue:
        """Return the record of the cue that an edit added."""
        return Cue(
            trait=trait.id,
            role=role,
            description=named(edit.thing),
            box=self.scene.spot,
            size=edit.size,
            decoy=decoy,
            verified=not edit.failure,
        )

    def medium(
        self, edit: Edit, id: str, round_id: str | None, description: str, cues: Sequence[Cue]
    ) -> GeneratedMedium:
        """Return one edit with its ground truth. The scene is kept if the edit added a cue, to verify that again."""
        digest, added_a_cue = sha256(self.scene.jpeg), any(cue.size is not None for cue in cues)
        truth = MediumTruth(
            medium=id,
            round=round_id,
            description=description,
            cues=tuple(cues),
            attempts=self.attempts,
            credits=tuple(dict.fromkeys((*self.scene.credits, *edit.picture.credits))),
            edited=self.scene.spot,
            scene=SceneFile(path=f"scenes/{digest}.jpg", sha256=digest) if added_a_cue else None,
        )
        return GeneratedMedium("image", truth, edit.picture.jpeg, strays=self.strays, scene=self.scene)


@dataclass(frozen=True)
class Photographer:
    """Makes one user's photos. No scene may show a value of the `hidden` traits."""

    models: Models
    hidden: Sequence[Trait]
    attempts: int
    remade: Counter[str]

    async def make(self, shoot_at: Callable[[int], Shoot]) -> Photos:
        """Return the first photos that pass their checks, or else the last. `shoot_at` takes the attempt's number."""
        with_strays: list[Credit] = []

        async def attempt(number: int) -> tuple[Photos, str | None]:
            photos = await self._scene(shoot_at(number), number, with_strays)
            if photos.strays:
                with_strays.extend(photos.scene.credits)
            if not photos.failure:
                photos = await self._edited(photos)
            return photos, photos.failure

        photos = await until_passed(attempt, self.attempts, self.remade)
        return photos if photos.edits else await self._edited(photos)

    async def _scene(self, shoot: Shoot, attempt: int, not_from: Sequence[Credit]) -> Photos:
        without = tuple(thing for trait in self.hidden for thing in trait.things)
        scene = await self.models.draw(shoot.scene.model_copy(update={"without": without, "not_from": tuple(not_from)}))
        subject = None
        if shoot.scene.subject and scene.has_subject:
            subject = await find_subject(self.models, scene, shoot.scene.subject, shoot.subject_among)
        return Photos(shoot, attempt, scene, subject, await strays(self.models, scene, self.hidden))

    async def _edited(self, photos: Photos) -> Photos:
        shoot = photos.shoot
        edits = await together(edit(self.models, shoot.scene, photos.scene, addition) for addition in shoot.additions)
        return replace(photos, edits=edits)
