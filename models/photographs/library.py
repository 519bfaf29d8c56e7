"""A folder of labelled photographs as a source of scenes and cut-outs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

import numpy as np
from PIL import Image

from cueforge.models.photographs.classes import SETTINGS, TOPS, Kind, Surface, class_of
from cueforge.models.photographs.coco import Folder, Instance, Photo
from cueforge.models.photographs.cutouts import Cutout, choose_cutouts
from cueforge.models.photographs.framing import (
    BULKY,
    LEAST_HEIGHT,
    Frame,
    Wish,
    frame_with_spot,
    plain_frame,
    tallest_frame,
)
from cueforge.models.photographs.light import light_of
from cueforge.models.photographs.surfaces import FreeSurface, Grid, anchors_in, free_surface, grid_of
from cueforge.models.protocols import DrawRequest, Space
from cueforge.schemas.errors import InputError, UsageError
from cueforge.schemas.records.catalog import Place, Thing

_EXAMINED = 150  # photographs for one request
_COMPARED = 3
_USUAL_SIZE = {"furniture": 18, "ground": 60, "frame": 60}
_PROMINENT = 0.04  # of a photograph's area


def classes_of(labelled: Iterable[Thing | Place]) -> frozenset[str]:
    return frozenset(class_of(label) for one in labelled for label in one.labels)


def _is_elsewhere(photo: Photo, markers: frozenset[str]) -> bool:
    """Return whether a photograph shows signs of another setting than the place with these markers."""
    labels = {one.label for one in photo.instances if one.width * one.height > 0.005 * np.prod(photo.size)}
    return any(setting & labels and not setting & markers for setting in SETTINGS)


def _subject_in(photo: Photo, classes: frozenset[str]) -> Instance | None:
    found = [one for one in photo.instances if one.label in classes and not one.crowd and photo.holds_whole(one)]
    largest = max(found, key=lambda one: one.width * one.height, default=None)
    return largest if largest and largest.width * largest.height > _PROMINENT * np.prod(photo.size) else None


class Library:
    def __init__(self, folder: Folder, kinds: Mapping[str, Kind]) -> None:
        self.folder, self._kinds = folder, kinds
        self.unreadable: set[Photo] = set()
        """The photographs that turned out to be damaged, or to have another shape than their labels say."""
        self.cutouts = choose_cutouts(folder.photos, kinds, self._decode)
        self.unreadable_at_start = len(self.unreadable)
        self.showing: defaultdict[str, list[Photo]] = defaultdict(list)
        """The photographs that are large enough for a scene, by each class that they show."""
        for photo in folder.photos:
            for label in {one.label for one in photo.instances} if tallest_frame(photo) > LEAST_HEIGHT else ():
                self.showing[label].append(photo)
        self._grid = lru_cache(maxsize=2 * _EXAMINED)(self._new_grid)
        self._surface = lru_cache(maxsize=2 * _EXAMINED)(self._new_surface)

    def _decode(self, photo: Photo) -> Image.Image | None:
        try:
            return photo.open()
        except (InputError, UsageError):
            self.unreadable.add(photo)
            return None

    def _new_grid(self, photo: Photo) -> Grid | None:
        image = self._decode(photo)
        return grid_of(photo, image) if image and light_of(image).is_natural else None

    def _new_surface(self, photo: Photo, grid: Grid, surface: Surface) -> FreeSurface:
        return free_surface(photo, grid, anchors_in(photo, self._kinds, surface), surface)

    def cutouts_of(self, thing: Thing) -> list[Cutout]:
        return [cutout for label in sorted(classes_of([thing])) for cutout in self.cutouts.get(label, ())]

    def _surfaces_for(self, photo: Photo, space: Space, markers: frozenset[str]) -> list[Surface]:
        """Return the surfaces on which, going by the labels alone, there may be a spot at this scale."""
        assert space.size
        suitable: dict[Surface, bool] = {
            "furniture": space.rests_on == "furniture",
            "ground": space.rests_on != "furniture" or (space.size >= BULKY and not markers <= TOPS),
        }
        least, most = (height * space.share / space.size for height in (LEAST_HEIGHT / 8, 2.5 * tallest_frame(photo)))
        return [
            surface
            for surface, suits in suitable.items()
            if suits and any(least < scale < most for scale in anchors_in(photo, self._kinds, surface).values())
        ]

    def frame(self, photo: Photo, wish: Wish, space: Space | None, rng: np.random.Generator) -> Frame | None:
        """Return a good frame of this photograph, or None if it has none."""
        if not (grid := self._grid(photo)):
            return None
        if not space:
            return plain_frame(photo, grid, wish, rng)
        surfaces = (self._surface(photo, grid, surface) for surface in self._surfaces_for(photo, space, wish.markers))
        return next(filter(None, (frame_with_spot(photo, grid, free, wish, space, rng) for free in surfaces)), None)

    def _frames(self, request: DrawRequest, subjects: frozenset[str]) -> Iterator[tuple[Frame, Instance | None]]:
        """Yield a good frame of each photograph that has one, in the seed's order."""
        assert request.place
        rng, markers, space = np.random.default_rng(abs(request.seed)), classes_of([request.place]), request.space
        space = space and space.model_copy(update={"size": space.size or _USUAL_SIZE[space.rests_on]})
        photos = list(dict.fromkeys(photo for label in sorted(markers) for photo in self.showing.get(label, ())))
        fitting = (
            photo
            for photo in (photos[index] for index in rng.permutation(len(photos)))
            if request.part in ("all", photo.part)
            and photo.credit not in request.not_from
            and not _is_elsewhere(photo, markers)
            and (not subjects or _subject_in(photo, subjects))
            and (not space or self._surfaces_for(photo, space, markers))
        )
        for photo in islice(fitting, _EXAMINED):
            wish = Wish(markers, classes_of(request.without), _subject_in(photo, subjects))
            if frame := self.frame(photo, wish, space, rng):
                yield frame, wish.subject

    def scene(self, request: DrawRequest) -> tuple[Frame, Instance | None] | None:
        """Return a frame for the request and the subject in it, if any. Return None if no photograph fits."""
        found = []
        if request.subject and (subjects := classes_of([request.subject])):
            found = list(islice(self._frames(request, subjects), _COMPARED))
        if len(found) < _COMPARED:  # too few to vary: the place alone will often do
            found += islice(self._frames(request, frozenset()), _COMPARED)
        if not found:  # another crop of a photograph may leave its stray cue out
            return self.scene(request.model_copy(update={"not_from": ()})) if request.not_from else None
        weights = np.array([frame.merit**2 * (2 if subject else 1) for frame, subject in found])
        return found[np.random.default_rng(abs(request.seed)).choice(len(found), p=weights / weights.sum())]
