"""Writing decisions by hand, and reading what they did."""

from collections import defaultdict

import numpy as np
import yaml
from fakes import Fake

from cueforge.configs.model import ModelSpec
from cueforge.factory.review.applying import apply, checked_review
from cueforge.models.common.photos import decode_rgb
from cueforge.models.images import collage
from cueforge.models.protocols import Pick
from cueforge.schemas import load_split
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import Credit


def decide(split, user, question, decision, **more):
    """Add an entry to the split's review.yaml, as a person would."""
    with (split / "gold/review.yaml").open("a", encoding="utf-8") as file:
        file.write(
            yaml.safe_dump([{"user": user, "question": question, "decision": decision, **more}], sort_keys=False)
        )


def applied(split):
    """Apply the decisions, with no audit after it, and return the totals."""
    apply(checked_review(Store(split)))
    return load_split(split).manifest.review


def user_of(split, user):
    return next(one for one in load_split(split).users if one.id == user)


def stems(split, user):
    return {question.id: question.text for question in user_of(split, user).questions()}


def published(split):
    """The bytes of every file of the split itself: all but the work folder, the review's files and the audit."""
    names = (str(path.relative_to(split)) for path in split.rglob("*") if path.is_file())
    left_out = (".work", "gold/review", "audit.json", "README.md")
    return {name: (split / name).read_bytes() for name in names if not name.startswith(left_out)}


def changed(before, after):
    return {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}


class Credited(Fake):
    """Each of its scenes is made from another photograph."""

    def DrawRequest(self, request):
        credits = (Credit(source=f"photo {request.seed}", licence="CC0"),)
        return super().DrawRequest(request).model_copy(update={"credits": credits})


class Collages(Fake):
    """It draws real collages. As a verifier, it names the thing of the most similar picture that it has drawn."""

    drawn = defaultdict(list)  # noqa: RUF012

    @classmethod
    def prepare(cls, spec, assets):
        things = collage.Collage.prepare(ModelSpec(backend="collage"), assets)
        return super().prepare(spec, assets).model_copy(update={"cannot": things.cannot})

    def _noted(self, picture, thing):
        if thing:
            self.drawn[thing.name].append(_pixels(picture.jpeg))
        return picture

    def DrawRequest(self, request):
        return self._noted(collage.draw(request), request.subject)

    def EditRequest(self, request):
        return self._noted(collage.edit(request), request.thing)

    def SpotRequest(self, request):
        seen = _pixels(request.image.read())
        distances = [(np.abs(seen - one).sum(), name) for name in request.names for one in self.drawn[name]]
        return Pick(name=min(distances)[1])


def _pixels(jpeg):
    return np.asarray(decode_rgb(jpeg).resize((64, 48)), int)
