"""Conversion of a file's questions to public records and their keys."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from string import ascii_uppercase
from typing import Any, get_args

from cueforge.formats.common.fields import label, letter
from cueforge.formats.common.reading import Position
from cueforge.formats.cue_mem.layout import NOTE, QuestionPart, explicitness, known_task, task_of
from cueforge.formats.cue_mem.media import Media
from cueforge.formats.cue_mem.sessions import Sessions
from cueforge.formats.cue_mem.texts import compose_question, parse_question
from cueforge.schemas.base import fingerprint
from cueforge.schemas.records.gold import REFUSAL, Key, Subtype
from cueforge.schemas.records.history import Modality, Option, Question

_KINDS: dict[str, Modality] = {"png": "image", "jpg": "image", "jpeg": "image", "webp": "image"}
_KINDS |= {"wav": "audio", "mp3": "audio", "flac": "audio", "ogg": "audio"}


def question_ids(parts: Sequence[QuestionPart]) -> list[tuple[str, int]]:
    """Return each question's new id and its index in the file.

    The file's order and its ids both reveal the task, so neither is made public.
    """
    seen: Counter[str] = Counter()
    ids = []
    for index, part in enumerate(parts):
        seen[part.question] += 1
        ids.append((part.note.id if part.note else f"Q{fingerprint(part.question, seen[part.question])[:12]}", index))
    return sorted(ids, key=lambda pair: "" if parts[pair[1]].note else pair[0])


def read_question(
    at: Position, name: str, part: QuestionPart, sessions: Sessions, media: Media
) -> tuple[Question, Key] | None:
    """Return the question with the id `name` and its key, or None after reporting an error."""
    if not (wording := _wording(at, part)):
        return None
    stem, texts = wording
    options = tuple(_options(at, name, part, texts, media))
    letters = [option.letter for option in options]
    answer = letter(part.answer) if options else part.answer
    if options and answer not in letters:
        (at / "answer").error(f"{part.answer!r} is not among the options; use one of {', '.join(letters)}")
    public = {"id": name, "text": stem, "options": options, "media": tuple(_shown(at, name, part, media))}
    key = _labels(at, part) | _evidence(at, part, sessions) | {"question": name, "answer": answer}
    if not part.note:
        key["extra"] = {"qa_id": part.qa_id, "point": part.point}
    question = (at / NOTE / "question").parse(Question, (part.note.question if part.note else {}) | public)
    found = (at / NOTE / "key").parse(Key, {"unanswerable": key["task"] == REFUSAL} | _noted(part) | key)
    if not found.evidence and not found.unanswerable:
        (at / "clue").warn("gives no round as evidence, so the question is left out of recall")
    return question, found


def _noted(part: QuestionPart) -> dict[str, Any]:
    return part.note.key if part.note else {}


def _letters_with_pictures(part: QuestionPart) -> set[str]:
    return {*part.option_images, *part.option_captions, *part.question_image_descriptions}


def _wording(at: Position, part: QuestionPart) -> tuple[str, Sequence[str | None]] | None:
    """Return the question's stem and each option's text, or None after reporting an error."""
    note = part.note
    if note and note.stem and len(note.options) <= 26 and compose_question(note.stem, note.options) == part.question:
        return note.stem, note.options
    parsed, pictured, here = parse_question(part.question), _letters_with_pictures(part), at / "question"
    texts: Sequence[str | None] = parsed.options
    if not texts and (pictured or label(part.point).endswith("_img")):
        texts = [None] * (len(parsed.letters) or ascii_uppercase.index(max(pictured, default="D")) + 1)
    if len(texts) < 2 or not parsed.stem or "" in texts:
        here.error("must be a stem, then a line for each option, as in `A. text`; correct it, or add `option_images`")
        return None
    if beyond := pictured - set(ascii_uppercase[: len(texts)]):
        here.error(f"does not offer the option {min(beyond)}, which has a picture; add it or remove the picture")
    if parsed.ambiguous:
        here.warn("has two lines with the same letter; the later one is taken to open the option")
    if len(set(parsed.options)) < len(parsed.options):
        here.warn("offers the same option twice, and only one letter counts as right")
    return parsed.stem, texts


def _options(
    at: Position, name: str, part: QuestionPart, texts: Sequence[str | None], media: Media
) -> Iterator[Option]:
    descriptions = part.question_image_descriptions
    if any(description.lstrip().startswith("(existing") for description in descriptions.values()):
        descriptions = {}  # this prefix reveals the right option, and so would dropping only that option's description
    for capital, text in zip(ascii_uppercase, texts, strict=False):
        path, caption = part.option_images.get(capital, ""), part.option_captions.get(capital, "")
        image = None
        if path or caption or not text:
            where = at / "option_images" / capital
            image = media.add(
                where, f"{name}:{capital}", "image", path, caption, descriptions.get(capital) or None, None
            )
        yield Option(letter=capital, text=text, image=image)


def _shown(at: Position, name: str, part: QuestionPart, media: Media) -> Iterator[str]:
    """Add the media in a question's stem, and yield their ids."""
    clips = part.question_audio, part.question_audio_caption, part.question_audio_description
    lists: dict[Modality, tuple[tuple[str, ...], ...]] = {
        "image": (part.question_image, part.image_caption, ()),
        "audio": clips,
    }
    for kind, parallel in lists.items():
        for number, (path, words, description) in enumerate(zip_longest(*parallel, fillvalue=""), 1):
            yield media.add(
                at / f"question_{kind}", f"{name}:{kind}{number}", kind, path, words, description or None, None
            )


def _labels(at: Position, part: QuestionPart) -> dict[str, Any]:
    task = task_of(part.point)
    if not known_task(part.point) and not part.note:
        (at / "point").warn(f"{part.point!r} is not known, so it is scored as a task of its own, {task!r}")
    side = explicitness(part.qa_type, part.entity_explicitness)
    if not side and not {label(part.qa_type), label(part.entity_explicitness)} & {"mixed", "unknown"}:
        (at / "qa_type").warn("says neither explicit nor implicit, so the question counts only overall")
    subtype = label(part.adversarial_type) if label(part.adversarial_type) in get_args(Subtype) else None
    if part.adversarial_type and not subtype:
        (at / "adversarial_type").warn(f"{part.adversarial_type!r} is not known, so the question has no subtype")
    return {"task": task, "explicitness": side, "subtype": subtype}


def _resolve(clue: str, sessions: Sessions) -> Sequence[tuple[str, str | None]]:
    """Return the rounds that a clue names, each with a medium if it names one. A photo and a clip may share an id."""
    if clue in sessions.round_ids:
        return [(sessions.round_ids[clue], None)]
    name, _, suffix = clue.rpartition(".")
    if kind := _KINDS.get(suffix.lower()):
        return sessions.sent.get((kind, name), [])
    photos, clips = sessions.sent.get(("image", clue), []), sessions.sent.get(("audio", clue), [])
    return [] if photos and clips else photos + clips


def _evidence(at: Position, part: QuestionPart, sessions: Sessions) -> dict[str, Any]:
    found: list[tuple[str, str | None]] = []
    names = set()
    for index, clue in enumerate(map(str.strip, part.clue)):
        pairs = _resolve(clue, sessions)
        found += pairs
        names.add(re.split("[:-]", clue)[0])
        if clue and not pairs:
            (at / "clue" / index).warn(f"{clue!r} names no single round, photo or clip, so no round is its evidence")
    for key in ("session_id", "matched_session_ids"):
        for name in filter(None, map(str.strip, getattr(part, key))):
            names.add(name)
            if name not in sessions.session_ids:
                (at / key).warn(f"{name!r} is not a session of this history, so it is not evidence")
    rounds = dict.fromkeys(round_ for round_, _ in found)
    ids = {sessions.session_ids.get(name) for name in names}
    ids |= {session.id for session in sessions.records for round_ in session.rounds if round_.id in rounds}
    whole = [session.id for session in sessions.records if session.id in ids]
    return {
        "evidence": tuple(rounds),
        "evidence_media": tuple(dict.fromkeys(medium for _, medium in found if medium)),
        "evidence_sessions": () if part.note and not part.matched_session_ids else whole,
    }
