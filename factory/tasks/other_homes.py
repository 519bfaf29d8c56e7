"""Cues in other homes: photos show a habit's true cue at the user's home, and a rival cue at a friend's home."""

from collections import Counter
from collections.abc import Iterator

from cueforge.configs.model import Generate
from cueforge.factory.planning.plan import Remark, Topic
from cueforge.factory.tasks.context import Context, Phrases
from cueforge.factory.tasks.protocol import Derivation, Needs, StoredThread
from cueforge.schemas.words import contains

PHRASES = {
    "en": Phrases(("I took this photo at my own place", "I took this photo at my friend {other}'s place")),
    "zh": Phrases(("这张照片是在我自己家拍的", "这张照片是在我的朋友{other}家拍的")),
}
_ROOMS = ("living room", "kitchen", "study", "bedroom", "bathroom", "hallway")


class OtherHomes:
    name = "other_homes"
    task = None
    rules = ("home",)
    phrases = PHRASES

    def needs(self, settings: Generate) -> Needs:
        photos = 2 * settings.recurrences
        return Needs(sessions=photos, photos=photos, habit=True, cue_at_edge=True, places=_ROOMS)

    def plan(self, context: Context, count: int) -> Iterator[Topic]:
        """Both cues appear equally often, in photos that are made in the same way."""
        at_home, away = context.phrases.remarks
        for habit in context.habits:
            topic, friend = context.photo_topic("home", habit), context.names.person()
            remarks = []
            for rank, (text, host) in enumerate([(at_home, None), (away.format(other=friend), friend)]):
                for _ in range(context.settings.recurrences):
                    scene = context.scenes.suiting(habit, cue_at_edge=True)
                    remarks.append(Remark(topic, text, host, rank=rank, scene=scene, elsewhere=host))
            context.placer.put(context.rng.sample(remarks, len(remarks)))
            yield topic

    def rederive(self, thread: StoredThread) -> Derivation:
        """Check which photos are evidence. The audit's `cue-evidence` check compares their cue with the answer."""
        return Derivation(answers=None, errors=list(_errors(thread)))


def _errors(thread: StoredThread) -> Iterator[str]:
    shown: Counter[tuple[str | None, str]] = Counter()
    for remark in thread.remarks:
        if not (cue := remark.cue):
            yield f"round {remark.round} has no verified cue of {thread.trait}"
            return
        shown[cue.elsewhere, cue.description] += 1
        if cue.elsewhere != remark.claim or (cue.elsewhere and not contains(remark.text, cue.elsewhere)):
            yield f"the words of round {remark.round} do not place its photo where gold does"
        if cue.decoy != bool(cue.elsewhere) or (remark.round in thread.evidence) == cue.decoy:
            yield f"round {remark.round} must be evidence if, and only if, it is in the user's own home"
    if len(shown) != 2 or len({name for _, name in shown}) != 2 or len(set(shown.values())) != 1:
        yield "one cue at home and another elsewhere must occur equally often"
