"""The check that each thread's remarks are in the history, and that its key follows from them by its rule."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta

from cueforge.audit.common.subjects import Item, Subject
from cueforge.audit.common.verdicts import faultless
from cueforge.schemas.records.audit import Check
from cueforge.schemas.records.gold import THREAD_TASKS, Cue, Remark, Thread
from cueforge.schemas.words import tokens

_Derived = tuple[list[str], list[Remark]]


def _holds(text: str, part: str) -> bool:
    return f" {' '.join(tokens(part))} " in f" {' '.join(tokens(text))} "


def thread_keys(subjects: Sequence[Subject]) -> Check:
    findings, n = list[str](), 0
    for subject in subjects:
        threads = {thread.trait: thread for thread in subject.gold.threads}
        reader = _Reader(subject) if threads else None
        for item in subject.items:
            if reader and (thread := threads.get(item.key.trait or "")):
                n += 1
                findings += (f"{item.place}: {fault}" for fault in reader.faults(item, thread))
            elif item.key.task in THREAD_TASKS and item.key.trait:  # an imported question has no trait
                findings.append(f"{item.place}: gold has no thread for it")
    return faultless("threads", findings, n, "questions that rest on a thread of remarks")


class _Reader:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._questions = {question.id: question for question in subject.questions}
        self._days, self._said, self._sent = {}, {}, set[str | None]()
        for session in subject.files.sessions():
            for round_ in session.rounds:
                self._days[round_.id] = session.date
                self._said[round_.id] = " ".join(one.text or "" for one in round_.messages if one.role == "user")
                self._sent |= {subject.media[one].sha256 for message in round_.messages for one in message.media}
        self._cues: defaultdict[str | None, list[Cue]] = defaultdict(list)
        for truth in subject.gold.media:
            self._cues[truth.round] += truth.cues

    def _shown(self, remark: Remark, thread: Thread) -> Cue | None:
        return next((cue for cue in self._cues[remark.round] if cue.trait == thread.trait and cue.verified), None)

    def _pictured(self, medium: str | None) -> str | None:
        cues = self._subject.truths[medium].cues if medium in self._subject.truths else ()
        return next((cue.description for cue in cues if cue.verified), None)

    def faults(self, item: Item, thread: Thread) -> Iterator[str]:
        remarks = sorted(thread.remarks, key=lambda remark: self._days[remark.round])
        for remark in remarks:
            if not _holds(self._said[remark.round], remark.text):
                yield f"the user does not say {remark.text!r} in round {remark.round}"
        if len({self._days[remark.round] for remark in remarks}) != len(remarks) or not remarks:
            yield "its remarks must each have a day of their own"
        elif thread.rule == "home":
            yield from self._homes(item, thread)
        else:
            derive = self._from_photos if thread.rule in ("photo", "label", "entity") else self._from_words
            answers, deciding = derive(item, thread, remarks)
            if answers != [item.answer]:
                yield f"its remarks give {' or '.join(map(repr, answers)) or 'no option'}, not {item.answer!r}"
            elif not deciding or not {remark.round for remark in deciding} <= set(item.key.evidence):
                yield "its evidence lacks a round that decides the answer"
        pictures = [option.image for option in self._questions[item.key.question].options if option.image]
        if any(self._subject.media[picture].sha256 in self._sent for picture in pictures):
            yield "an option is the very file that was sent, so its name gives it away"

    def _from_words(self, item: Item, thread: Thread, remarks: list[Remark]) -> _Derived:
        """Return the options that the remarks support, and the remarks that decide the answer."""
        claims = [remark.claim for remark in remarks]
        if thread.rule == "count":
            counted = [remark for remark in remarks if remark.claim]
            return [str(len(counted))], counted
        if thread.rule == "date":
            asked = [remark for remark in remarks if remark.claim and _holds(item.stem, remark.claim)]
            return [str(self._days[one.round] - timedelta(days=one.days_ago)) for one in asked], asked
        if thread.rule == "conflict":
            refuting = [remark for remark in remarks if remark.claim not in item.options]
            return [option for option in item.options if option not in claims], refuting
        if Counter(claims) != Counter(item.options):  # every option must be mentioned, or a mention reveals the answer
            return [], []
        remark = remarks[-1 if thread.rule == "latest" else 0]
        return [remark.claim or ""], [remark]

    def _from_photos(self, item: Item, thread: Thread, remarks: list[Remark]) -> _Derived:
        question = self._questions[item.key.question]
        shown = {remark: cue.description for remark in remarks if (cue := self._shown(remark, thread))}
        if thread.rule == "label":
            asked = [remark for remark in shown if shown[remark] in map(self._pictured, question.media)]
            return [remark.claim or "" for remark in asked], asked
        if thread.rule == "entity":
            asked = [remark for remark in shown if remark.claim and _holds(question.text, remark.claim)]
            return [shown[remark] for remark in asked], asked
        options = zip(item.options, question.options, strict=True)
        return [text for text, option in options if self._pictured(option.image) in shown.values()], list(shown)

    def _homes(self, item: Item, thread: Thread) -> Iterator[str]:
        """Yield the errors of a `home` thread. The `cue-evidence` check compares the key with the evidence's cue."""
        shown: Counter[tuple[str | None, str]] = Counter()
        for remark in thread.remarks:
            if not (cue := self._shown(remark, thread)):
                yield f"round {remark.round} has no verified cue of {thread.trait}"
                return
            shown[cue.elsewhere, cue.description] += 1
            if cue.elsewhere != remark.claim or not _holds(remark.text, cue.elsewhere or remark.text):
                yield f"the words of round {remark.round} do not place its photo where gold does"
            if cue.decoy != bool(cue.elsewhere) or (remark.round in item.key.evidence) == cue.decoy:
                yield f"round {remark.round} must be evidence if, and only if, it is in the user's own home"
        if len(shown) != 2 or len({name for _, name in shown}) != 2 or len(set(shown.values())) != 1:
            yield "one cue at home and another elsewhere must occur equally often"
