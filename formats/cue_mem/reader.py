"""Reading the published folder, a part of it, or one history file."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from cueforge.formats.common.fields import dates_in, label
from cueforge.formats.common.reading import Position, Reading, User
from cueforge.formats.common.stream import peek_keys
from cueforge.formats.cue_mem import folders
from cueforge.formats.cue_mem.layout import (
    NAME,
    NOTE,
    PROFILE,
    QUESTIONS,
    ROUNDS,
    SESSIONS,
    TASKS,
    History,
    OriginalFile,
    key_of,
)
from cueforge.formats.cue_mem.media import Media
from cueforge.formats.cue_mem.questions import question_ids, read_question
from cueforge.formats.cue_mem.sessions import Sessions, start_time
from cueforge.schemas.dates import MONTH_FIRST, Calendar
from cueforge.schemas.documents import InvalidData, read_json
from cueforge.schemas.errors import InputError, UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.limits import DOCUMENT
from cueforge.schemas.records.gold import Gold, Profile


def recognises(path: Store) -> bool:
    if not path.is_file():
        return bool(folders.history_folders(folders.real(path)))
    if folders.HISTORY.fullmatch(path.url.rpartition("/")[2]):
        return True
    keys = peek_keys(path)
    # Mem-Gallery has the same keys, but a different date format, and initials as task names.
    point = label(str(keys.get("point")))
    if not {PROFILE, SESSIONS, *QUESTIONS} & keys.keys() or re.fullmatch("[a-z]{2,3}", point):
        return False
    if point in TASKS:
        return True
    with suppress(OSError, InputError, InvalidData, LookupError, TypeError, AttributeError):
        document = read_json(path.read_within("", DOCUMENT.size), path.url, DOCUMENT)
        if any(re.fullmatch(r"\d+/\d+/\d{4}", str(session.get("date"))) for session in document[SESSIONS]):
            return True
        return any(question.get("point") in TASKS for key in QUESTIONS for question in document.get(key, ()))
    return False


def _find(path: Store) -> folders.HistoryFiles:
    if path.is_file():
        folder, _, name = path.url.rpartition("/")
        return folders.find(folders.real(Store(folder or "/")), [name], [])
    if not (found := folders.history_folders(folders.real(path))):
        raise UsageError(f"{path.url} holds no {folders.file_name(folders.BASE, 'N')}. Give the data set's root.")
    if found[1:] and not found[0].url.endswith(f"/{folders.BASE}"):
        raise UsageError(
            f"{path.url} holds several sets of captions. Give one: {', '.join(option.url for option in found)}"
        )
    return folders.find(found[0], None, found[1:])


def read(path: Store) -> Reading:
    found, reading = _find(path), Reading("files in the CUE-Mem layout", NAME)
    for name in found.skipped:
        Position(reading, name).warn("is not read; to import it, give its own path")
    languages: Counter[str] = Counter()
    for file in found.files:
        top = Position(reading, file)
        try:
            if not path.is_file():  # a file that is given by name may be a link
                found.root.has(file)
            history, user = _user(top, found)
        except InputError as error:
            top.error(str(error))
        except InvalidData as error:
            reading.errors += error.faults
        else:
            reading.add(top, user)
            languages[history.note.language if history.note else _language(user)] += 1
            reading.models = history.note.models if history.note else reading.models
    reading.language = max(languages, key=languages.__getitem__, default="zh")
    if len(languages) > 1:
        reading.users[0][0].warn(
            f"the files differ in language ({', '.join(languages)}); the split's is {reading.language}"
        )
    return reading


def _language(user: User) -> str:
    typed = [message.text for session in user.sessions for round_ in session.rounds for message in round_.messages]
    text = " ".join(filter(None, [*typed, *(question.text for question in user.questions)]))
    return "en" if len(re.findall("[A-Za-z]+", text)) > len(re.findall("[\u4e00-\u9fff]", text)) else "zh"


def _document(top: Position, data: bytes) -> Any:
    document = read_json(data, top.file, DOCUMENT)
    try:
        json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    except ValueError as error:
        message = f"holds half a character or an infinite number ({error}); remove it"
        raise InvalidData([top.fault(message)]) from error
    return document


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(inner, names) for key, inner in value.items()}
    if isinstance(value, list):
        return [_renamed(inner, names) for inner in value]
    return names.get(value, value) if isinstance(value, str) else value


def _user(top: Position, found: folders.HistoryFiles) -> tuple[History, User]:
    data = found.root.read(top.file, DOCUMENT.size)
    document = _document(top, data)
    top = replace(top, calendar=Calendar(partial(dates_in, document), MONTH_FIRST))
    history = top.parse(History, document)
    top.note_dates()
    note, character = history.note, history.character_profile
    media = Media(found.root, top, note.media if note else {})
    sessions = Sessions(media)
    for index, part in enumerate(history.multi_session_dialogues):
        sessions.add(top / SESSIONS / index, key_of(document[SESSIONS][index], ROUNDS), part)
    sessions.records.sort(key=start_time)
    parts, pairs = dict(sessions.parts), []
    for name, index in question_ids(history.questions):
        at = top / key_of(document, QUESTIONS) / index
        if parts.setdefault(f"question {name}", at) is not at:
            (at / NOTE).error(f"the id {name!r} is another question's too; change it, or remove this object")
        elif pair := read_question(at, name, history.questions[index], sessions, media):
            pairs.append(pair)
    if media.absolute:
        top.warn(f"has {len(media.absolute)} absolute paths, which an export writes as relative ones")
    stated = re.search("p_id=([0-9]{1,9})", character.description or "")
    numbered = folders.HISTORY.fullmatch(top.file.rpartition("/")[2]) or stated
    number = numbered[1] if numbered else 0
    original = OriginalFile(
        file=folders.file_name(found.variant, number),
        document=_renamed(document, media.absolute),
        final_newline=data.endswith(b"\n"),
        media=media.places,
        parts={name: list(at.steps) for name, at in parts.items()},
    )
    records, truths = media.in_order()
    known = {"keys": [key for _, key in pairs], "media": truths}
    gold = (top / NOTE / "gold").parse(Gold, (note.gold if note else {}) | known)
    return history, User(
        id=note.id if note else f"p{number}",
        name=character.name,
        twin_of=note.twin_of if note else None,
        sessions=tuple(sessions.records),
        media=records,
        questions=tuple(question for question, _ in pairs),
        profile=note.profile if note else Profile(name=character.name),
        events=tuple(sessions.events),
        gold=gold.model_copy(update={"extra": gold.extra | {NAME: dict(original)}}),
    )
