"""Normalising hand-written persona fields: column and key names, ages and genders."""

import re
import unicodedata
from collections.abc import Mapping

from cueforge.schemas.errors import InputError

_HEADINGS = {
    "name": "fullname personaname participantname displayname username 姓名 名字",
    "given": "firstname givenname forename 名",
    "family": "lastname familyname surname 姓",
    "age": "ageyears ageinyears 年龄",
    "gender": "sex genderidentity gendersex sexgender 性别",
    "occupation": "job jobtitle profession 职业 工作",
    "temperament": "personality personalitytraits disposition 性格",
    "description": "desc bio biography about aboutme background personadescription userdescription 描述 简介",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in (field, *headings.split())}
del _FIELDS["given"], _FIELDS["family"]  # a column called Family is about relatives
_GENDERS = dict.fromkeys(("f", "w", "woman", "女", "女性"), "female")
_GENDERS |= dict.fromkeys(("m", "man", "男", "男性"), "male")
_AGE = re.compile(r"'?\+?([0-9]{1,3})(?:[.,]0{0,2}|\.0{4,})? ?(?:(?:years?|yrs?\.?)(?: old)?|y|y/?o|岁)?")
_OLDEST = 120


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def heading_of(written: str) -> str:
    """Return a column's name or a key without case, spaces, punctuation, or a note in brackets."""
    return re.sub(r"\([^()\d]*\)|[\W_]", "", _plain(written))


def field_of(written: str) -> str | None:
    """Return the field that a column's name or a key stands for. `given` and `family` are the parts of a name."""
    return _FIELDS.get(heading_of(written))


def rank_of(written: str) -> int:
    """Return a heading's sort rank among the headings of its field. The usual headings come first."""
    return list(_FIELDS).index(heading) if (heading := heading_of(written)) in _FIELDS else len(_FIELDS)


def _age(written: object) -> int:
    found = _AGE.fullmatch(_plain(str(written)))
    if not found or not 1 <= int(found[1]) <= _OLDEST:
        raise InputError(f"the age {written!r} is not a whole number from 1 to {_OLDEST}; fix it, or leave it empty")
    return int(found[1])


def _gender(written: object) -> str:
    if not isinstance(written, str) or not any(map(str.isalpha, written)):
        raise InputError(f"the gender {written!r} is a code; write it in words, such as female, male or non-binary")
    plain = _plain(written).removesuffix(".")
    return _GENDERS.get(plain, plain)


def _full_name(first: str, family: str) -> str:
    if first.endswith(f" {family}"):
        return first
    if re.fullmatch("[\u3400-\u9fff]+", first + family):
        return family + first.removeprefix(family)
    return f"{first} {family}"


def normalised(written: Mapping[str, object]) -> dict[str, object]:
    """Return a record with the keys and values of `Persona`. Unknown keys are kept, for the schema to report."""
    record: dict[str, object] = {}
    for key, value in written.items():
        if (field := field_of(key) or key) in record:
            raise InputError(f"{key!r} gives the {field} a second time; remove one of the two")
        record[field] = (value.strip() or None) if isinstance(value, str) else value
    for field, read in (("age", _age), ("gender", _gender)):
        if record.get(field) is not None:
            record[field] = read(record[field])
    given, family = record.pop("given", None), record.pop("family", None)
    if given and not record.get("name"):
        record["name"] = given
    if family:
        record["name"] = _full_name(str(record.get("name") or ""), str(family))
    return record
