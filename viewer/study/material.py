"""What a participant is shown of one user. Gold is read only for the oracle, and only to locate the evidence."""

from collections.abc import Mapping

from cueforge.evaluate.answering.history import pictures_of, sent_in
from cueforge.evaluate.perception.oracle import evidence_of
from cueforge.evaluate.perception.percepts import Percept, as_given
from cueforge.schemas.base import fingerprint
from cueforge.schemas.records.history import Medium, Question, Session
from cueforge.schemas.records.study import Study
from cueforge.schemas.split import UserFiles
from cueforge.viewer.pages import Figure


class Material:
    def __init__(self, user: UserFiles, study: Study) -> None:
        self.user, self.sessions, terms = user, user.sessions(), study.terms
        asked = (one for one in user.questions() if one.id in study.asked[user.id])
        self.questions = sorted(asked, key=lambda one: fingerprint(terms.seed, one.id))  # file order may be a hint
        self._evidence = evidence_of(user, study.whole_sessions) if terms.history == "oracle" else None
        rounds = self._evidence and set().union(*(self._evidence[one.id] for one in self.questions))
        self.in_history, self.in_questions = sent_in(self.sessions, rounds), pictures_of(self.questions)
        shown = (one for one in user.media() if one.id in self.in_history or one.id in self.in_questions)
        self.media = sorted(shown, key=lambda one: fingerprint(one.id, one.sha256))
        self.files = {number: one for number, one in enumerate(self.media) if one.path and not terms.captions}
        """The media that are shown as files, by the number in their URL."""

    def history(self, question: Question) -> list[Session]:
        if self._evidence is None:
            return list(self.sessions)
        evidence = self._evidence[question.id]
        kept = ((session, tuple(one for one in session.rounds if one.id in evidence)) for session in self.sessions)
        return [session.model_copy(update={"rounds": rounds}) for session, rounds in kept if rounds]

    def media_for(self, question: Question) -> list[Medium]:
        ids = sent_in(self.history(question)) | pictures_of([question])
        return [one for one in self.media if one.id in ids]

    def figures(self, percepts: Mapping[str, Percept], names_photos: bool) -> dict[str, Figure]:
        found = {}
        for number, medium in enumerate(self.media):
            percept, seen = percepts.get(medium.id) or as_given(medium), medium.kind == "image"
            words = [("said", percept.speech), ("shows" if seen else "behind it", percept.description)]
            words = [(label, text) for label, text in words if text and number not in self.files]
            words += [("id", medium.id)] * (names_photos and seen and medium.id in self.in_history)
            found[medium.id] = Figure(medium.kind, str(number) if number in self.files else None, tuple(words))
        return found
