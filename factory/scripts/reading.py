"""The author of a re-roll, which takes every word from a script."""

from collections import defaultdict

from cueforge.factory.planning.plan import Plan, QuestionPlan, SessionPlan
from cueforge.factory.text.author import Dialogue, OnMessage, profile_of
from cueforge.schemas.records.gold import Profile
from cueforge.schemas.records.script import Script


class ScriptAuthor:
    no_bio = "not_in_script"

    def __init__(self, script: Script, plan: Plan) -> None:
        self._profile = profile_of(plan.person, script.profile.bio)
        self._sessions = {session.id: session for session in script.sessions}

    async def profile(self) -> Profile:
        return self._profile

    async def dialogue(self, session: SessionPlan, on_message: OnMessage) -> Dialogue:
        written = self._sessions[session.id]
        evidence: defaultdict[str, tuple[int, ...]] = defaultdict(tuple)
        for index, round_ in enumerate(written.rounds):
            for trait in round_.evidence_for:
                evidence[trait] += (index,)
        messages = tuple(text for round_ in written.rounds for text in (round_.user, round_.assistant))
        return Dialogue(written.event, messages, dict(evidence))

    async def question(self, question: QuestionPlan) -> str:
        """The plan of a re-roll already has the script's wording."""
        return question.stem
