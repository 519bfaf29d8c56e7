"""One user's files, arranged for the pages that show gold."""

from collections.abc import Iterator

from cueforge.schemas.records.history import Medium, Question
from cueforge.schemas.split import UserFiles
from cueforge.viewer.pages import Figure


class UserView:
    """One user's history, questions and gold. Ids can be any text, so anchors and paths use numbers instead."""

    def __init__(self, user: UserFiles) -> None:
        self.user, self.profile, self.sessions, self.gold = user, user.profile(), user.sessions(), user.gold()
        self.questions, self.keys = user.questions(), {key.question: key for key in self.gold.keys}
        self.rounds = {round_.id: (session, round_) for session in self.sessions for round_ in session.rounds}
        self.anchors = {name: f"r{number}" for number, name in enumerate(self.rounds, 1)}
        self.numbers = {question.id: number for number, question in enumerate(self.questions, 1)}
        self.media = {medium.id: medium for medium in user.media()}
        self._truths = {truth.medium: truth for truth in self.gold.media}
        self.figures = {name: self._figure(medium) for name, medium in self.media.items()}

    def _figure(self, medium: Medium) -> Figure:
        truth = self._truths.get(medium.id)
        words = (("said", (truth and truth.speech) or medium.transcript), ("caption", medium.caption))
        return Figure(medium.kind, medium.path, tuple((label, text) for label, text in words if text), truth)

    def questions_by_evidence(self) -> dict[str, list[Question]]:
        """Return, by round id, the questions that have the round as evidence."""
        found: dict[str, list[Question]] = {}
        for question in self.questions:
            for round_ in self.keys[question.id].evidence:
                found.setdefault(round_, []).append(question)
        return found

    def contents(self, round_: str) -> object:
        """Return a value that is equal for two rounds with the same texts and the same media."""
        messages = self.rounds[round_][1].messages if round_ in self.rounds else ()
        return [(message.text, [self.media[medium].sha256 for medium in message.media]) for message in messages]

    def text_of(self, round_: str) -> str:
        """Return all of a round's words, with the ground-truth description of each medium in brackets."""
        parts = []
        for message in self.rounds[round_][1].messages:
            parts.append(message.text)
            for figure in map(self.figures.__getitem__, message.media):
                description = figure.truth.description if figure.truth else ""
                parts += [*(text for _, text in figure.words), f"[{description or figure.kind}]"]
        return " ".join(filter(None, parts))

    def texts(self) -> Iterator[tuple[str, str]]:
        """Yield the anchor and the searchable text of each round and each question."""
        yield from ((anchor, self.text_of(round_)) for round_, anchor in self.anchors.items())
        for question in self.questions:
            options = (option.text or "" for option in question.options)
            yield f"q{self.numbers[question.id]}", " · ".join(filter(None, (question.text, *options)))
