"""The fields of requests, which are part of journal keys."""

from cueforge.models.protocols import HearRequest, Media


def test_only_a_checked_request_has_a_journal_key_of_its_own():
    clip = Media.of(b"")
    plain = {"audio": {"sha256": clip.sha256}, "sounds": [], "alone": False}
    assert HearRequest(audio=clip).model_dump(mode="json") == plain
    assert HearRequest(audio=clip, closed_class=True).model_dump(mode="json") == plain | {"closed_class": True}
