"""Joint vectors of a round's or a question's text and photos, for the memories that keep pixels."""

from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Attachment, Context, Entry
from cueforge.evaluate.common.prompt import with_options
from cueforge.models.common.windows import mean
from cueforge.schemas.records.history import Question


def photos_of(entry: Entry) -> list[Attachment]:
    return [medium for medium in entry.media if medium.kind == "image"]


def words_of(entry: Entry) -> str:
    """Return a round's typed text and the words for its clips, without its photos' captions."""
    return " ".join([entry.typed, *(medium.text for medium in entry.media if medium.kind == "audio")])


def text_and_photos(context: Context, entry: Entry) -> tuple[str, list[Attachment]]:
    """Return the text and the photos to encode. If the encoder takes no images, captions replace the photos."""
    if "image" in context.encodes or not (photos := photos_of(entry)):
        return words_of(entry), photos_of(entry)
    context.count("media indexed as words, which the encoder cannot take", len(photos))
    return entry.text, []


def question_pictures(context: Context, question: Question) -> list[Attachment]:
    """Return the pictures in a question's stem, or an empty list if the encoder takes no images."""
    return context.pictures(question) if "image" in context.encodes else []


async def joint_vector(context: Context, text: str, photos: Sequence[Attachment]) -> Sequence[float]:
    """Return the mean vector of the text encoded with each photo, or the text's own vector if there is no photo."""
    vectors = await together([context.encode(text, photo) for photo in photos] or [context.encode(text)])
    vector: list[float] = mean(vectors).tolist()
    return vector


async def round_vector(context: Context, entry: Entry) -> Sequence[float]:
    return await joint_vector(context, *text_and_photos(context, entry))


async def question_vector(context: Context, question: Question) -> Sequence[float]:
    return await joint_vector(context, with_options(question), question_pictures(context, question))
