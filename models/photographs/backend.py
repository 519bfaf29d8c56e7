"""The photos backend. A scene is a real photograph, and an edit pastes an object from another one."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from pydantic import Field

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common import edits, folders
from cueforge.models.common.batching import Batching
from cueforge.models.common.photos import as_jpeg, decode_rgb
from cueforge.models.photographs import pasting
from cueforge.models.photographs.classes import KINDS, Kind, class_of, with_synonyms
from cueforge.models.photographs.coco import NOT_STATED, Folder, counted, read_folder
from cueforge.models.photographs.cutouts import Cutout
from cueforge.models.photographs.library import Library
from cueforge.models.protocols import DrawRequest, EditRequest, ModelError, Picture, Rejected
from cueforge.schemas.base import Record, Text
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Thing
from cueforge.schemas.records.gold import Credit, in_order
from cueforge.schemas.records.manifest import ModelCard

_UNREADABLE = "photos that do not decode, or whose shape is not their labels'"
_MEMORY, _MEMORY_PER_INSTANCE = 400_000_000, 1500


class Options(Record):
    any_licence: bool = False
    """Whether to use photographs whose licence forbids derived works too."""
    licence: Text | None = None
    """The licence of the photographs that state none."""
    classes: dict[Text, Kind] = Field(default_factory=dict)
    """The real size and the shape of classes that COCO does not have."""


@lru_cache(maxsize=1)
def _library_of(folder: Folder, classes: frozenset[tuple[str, Kind]]) -> Library:
    return Library(folder, KINDS | {class_of(name): kind for name, kind in classes})


def _library(spec: ModelSpec) -> Library:
    if not spec.name:
        raise UsageError("the photos backend needs a folder with images/ and instances.json; set its name")
    options = Options.model_validate(spec.options)
    folder = read_folder(spec.name, any_licence=options.any_licence, licence=options.licence)
    return _library_of(folder, frozenset(options.classes.items()))


def _note(library: Library, licences: Sequence[str]) -> str:
    """Return what someone who publishes the split must know."""
    terms = class_of(" ".join(licences)).split("-")
    duties = {
        ("nc", "noncommercial", "commercial"): "Some may not be used commercially.",
        ("sa", "sharealike", "alike"): "Some require that derived works are shared under the same licence.",
        ("nd", "noderivs", "noderivatives", "reserved"): "Some forbid derived works; the user chose to use them.",
    }
    left_out = library.folder.left_out + Counter({_UNREADABLE: library.unreadable_at_start})
    sentences = [
        f"Photos are crops of {len(library.folder.photos):,} photographs, with objects pasted in from others.",
        "Each keeps its own licence and needs its credit.",
        *(duty for words, duty in duties.items() if not set(words).isdisjoint(terms)),
        *(["Some state no licence."] if NOT_STATED in licences else []),
        "A pet or an item is of the same class in every photo, but not the same individual.",
        *([f"Left out: {counted(left_out)}."] if left_out else []),
    ]
    return " ".join(sentences)


class Photos(Batching):
    roles = ("draw",)
    version = "2"
    options = Options
    batch_size = 1

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        library = _library(spec)
        assert spec.name
        if not library.cutouts:
            raise UsageError(
                f"{spec.name} has no object to cut out; it needs masks, not only boxes, of whole and well lit objects"
            )
        photos = library.folder.photos
        licences = sorted({photo.credit.licence for photo in photos})
        card = ModelCard(
            backend=spec.backend,
            name=f"photographs from {folders.title(spec.name)}",
            revision=library.folder.revision,
            licence="; ".join(licences),
            note=_note(library, licences),
        )
        credits = {cutout.photo.credit for pool in library.cutouts.values() for cutout in pool}
        return Prepared(
            card=card,
            memory=_MEMORY + _MEMORY_PER_INSTANCE * sum(len(photo.instances) for photo in photos),
            labels=with_synonyms(frozenset(library.cutouts)),
            scene_labels=with_synonyms(frozenset(library.showing)),
            credits=in_order(credits),
            code=cls.code_version(),
        )

    def load(self) -> None:
        self._library = _library(self.spec)
        if self._library.folder.revision != self.card.revision:
            raise ModelError(f"{self.spec.name} has changed since the job checked it; give every node the same files")

    def run(self, requests: Sequence[DrawRequest | EditRequest]) -> list[Picture]:
        return [self._edit(one) if isinstance(one, EditRequest) else self._draw(one) for one in requests]

    def _cutout(self, thing: Thing, seed: int, not_from: Sequence[Credit] = ()) -> Cutout:
        if not (pool := self._library.cutouts_of(thing)):
            classes = " or ".join(thing.labels) or "its class, which the catalog does not give in `labels`"
            raise Rejected(f"{thing.name} cannot be pasted: no photograph has a whole and clear instance of {classes}")
        pool = [cutout for cutout in pool if cutout.photo.credit not in not_from] or pool
        return Random(seed).choices(pool, [cutout.merit**3 for cutout in pool])[0]

    def _draw(self, request: DrawRequest) -> Picture:
        if request.place:
            return self._scene(request)
        if not request.subject:
            raise Rejected("a portrait needs a subject")
        cutout = self._cutout(request.subject, request.seed)
        image, box = pasting.portrait(cutout)
        return Picture(jpeg=as_jpeg(image), subject=edits.as_box(box, image.size), credits=(cutout.photo.credit,))

    def _scene(self, request: DrawRequest) -> Picture:
        unreadable = len(self._library.unreadable)
        found = self._library.scene(request)
        self.recovered_errors += Counter({_UNREADABLE: len(self._library.unreadable) - unreadable})
        if not found:
            raise Rejected(_no_scene(request))
        frame, subject = found
        return Picture(
            jpeg=as_jpeg(frame.render()),
            subject=frame.box_of(subject) if subject else None,
            has_subject=bool(subject),
            spot=frame.spot,
            credits=(frame.photo.credit,),
        )

    def _edit(self, request: EditRequest) -> Picture:
        scene, cutout = decode_rgb(request.scene.read()), self._cutout(request.thing, request.seed, request.credits)
        edited, box = pasting.paste(scene, edits.as_pixels(request.spot, scene.size), cutout, request.seed)
        jpeg = edits.composite(scene, edited, request.spot)
        return Picture(jpeg=jpeg, edge=edits.as_box(box, scene.size), credits=(cutout.photo.credit,))


def _no_scene(request: DrawRequest) -> str:
    assert request.place
    if not request.place.labels:
        return f"the place {request.place.id} has no `labels`, so no photograph is known to show it"
    part = "" if request.part == "all" else f" of the {request.part} part"
    needs = [f"shows the place {request.place.id} ({' or '.join(request.place.labels)})"]
    if space := request.space:
        size = f" of {space.size:g} cm" if space.size else ""
        needs.append(f"has free {space.rests_on} where a thing{size} would take {space.share:.0%} of the height")
    if request.without:
        needs.append(f"shows none of {len(request.without)} excluded things")
    return f"no photograph{part} {', and '.join(needs)}"
