"""A human baseline's folder: its terms, each participant's answers, and the words that they read."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.history import pictures_of, sent_in
from cueforge.evaluate.oracle import evidence_of
from cueforge.evaluate.perception import PERCEPTS, Percept, Perception, as_given
from cueforge.evaluate.rules import RULES, scoring_of
from cueforge.evaluate.runs import RESULT, read_result
from cueforge.evaluate.sampling import draw, families
from cueforge.schemas.base import FORMAT_VERSION, fingerprint, release
from cueforge.schemas.documents import dump
from cueforge.schemas.errors import UsageError
from cueforge.schemas.result import Audio, Captions
from cueforge.schemas.split import Split, UserFiles, read_file, read_versioned
from cueforge.schemas.store import Store
from cueforge.schemas.study import Form, Reply, Study, Submission, Terms

STUDY = "study.json"
_PEOPLE = "people"


def words_of(captions: str | None, split: Split) -> tuple[Captions | None, Audio | None, Store | None]:
    """From `source`, a run or one of its folders of percepts: the two levels, and the run."""
    if captions is None or captions == "source":
        return (None, None, None) if captions is None else ("source", "source", None)
    given = Store(captions)
    above, inside, _ = given.url.rpartition("/percepts/")
    run = Store(above) if inside and not given.exists(RESULT) else given
    if (result := read_result(run)).split_hash != split.hash:
        raise UsageError(f"--captions: {run.url} is a run on another split. Give one on this split.")
    ways = {Perception(row.captions, row.audio) for row in result.rows if row.captions and row.audio}
    chosen = [how for how in ways if given.url in (run.url, run.locate(how.folder))]
    if len(chosen) != 1:
        folders = ", ".join(sorted(run.locate(how.folder) for how in ways))
        mend = f"Give one of {folders}." if ways else "Evaluate `full` into it."
        raise UsageError(f"--captions: {given.url} does not name one set of captions. {mend}")
    return chosen[0].captions, chosen[0].audio, run


class Folder:
    """The caller has claimed the store, and lets one thread change it at a time."""

    def __init__(self, store: Store, split: Split, terms: Terms, captioned: Store | None = None) -> None:
        self.store, self.split, self.terms = store, split, terms
        self.users = {user.id: user for user in split.users}
        self.scoring = scoring_of(split.manifest.source)
        self.study: Study = read_versioned(store, STUDY, "study") if store.exists(STUDY) else self._begin(captioned)
        if self.study.split_hash != split.hash:
            raise UsageError(f"{store.url} is a study of another split. Give that one, or --collect a new folder.")
        if self.study.terms != terms:
            was = ", ".join(f"{name} {value}" for name, value in self.study.terms if value is not None)
            raise UsageError(f"{store.url} was begun with other terms ({was}). Repeat them, or --collect a new folder.")
        self.people: dict[str, Submission] = {
            name.removesuffix(".json"): read_versioned(store, f"{_PEOPLE}/{name}", "submission")
            for name in (store / _PEOPLE).names()
            if name.endswith(".json") and not name.startswith(".")
        }

    def _begin(self, captioned: Store | None) -> Study:
        drawn = draw(self.split, Evaluate(sample=self.terms.sample, seed=self.terms.seed))
        self.study = Study(
            kind="study",
            format_version=FORMAT_VERSION,
            source=release(),
            split_hash=self.split.hash,
            terms=self.terms,
            asked={user: tuple(sorted(drawn[user])) for user in sorted(drawn)},
        )
        files: dict[str, bytes] = {}
        for user in map(self.users.__getitem__, drawn):
            written = any(not one.options for one in user.questions() if one.id in drawn[user.id])
            if written and RULES[self.scoring].judge == "always":
                raise UsageError(f"{self.scoring}'s answers need a judge, so people's cannot be collected for it.")
            files |= dict(self._percepts(user, captioned))
        self.store.write_all(files)
        self.store.write(STUDY, dump("study", self.study, STUDY))
        return self.study

    def shown(self, user: UserFiles) -> tuple[set[str], set[str]]:
        """The ids of the media that a participant is shown: in the history, and in the questions."""
        asked, rounds = self.study.asked[user.id], None
        if self.terms.history == "oracle":
            rounds = set().union(*(found for name, found in evidence_of(user, False).items() if name in asked))
        return sent_in(user.sessions(), rounds), pictures_of(one for one in user.questions() if one.id in asked)

    def _percepts(self, user: UserFiles, run: Store | None) -> Iterator[tuple[str, bytes]]:
        """The study keeps its own copy, so that every participant reads the same."""
        if not (captions := self.terms.captions):
            return
        media = {medium.id: medium for medium in user.media()}
        for audio, wanted in zip((self.terms.audio, None), self.shown(user), strict=True):
            file = Perception(captions, audio).file(user)
            if run:
                known = PERCEPTS.validate_json(run.read(file)) if run.exists(file) else {}
            else:
                known = {
                    name: as_given(one) for name, one in media.items() if (one.caption, one.transcript) != (None,) * 2
                }
            if lacking := wanted - known.keys():
                raise UsageError(
                    f"--captions: {run.url if run else 'the split'} has no words for {len(lacking)} of {user.id}'s "
                    f"media, such as {min(lacking)}. Give a run of `full` that was asked these questions."
                )
            yield file, PERCEPTS.dump_json({name: known[name] for name in sorted(wanted)}, indent=2)

    def percepts(self, user: UserFiles) -> dict[str, Percept]:
        found: dict[str, Percept] = {}
        if captions := self.terms.captions:
            for audio in self.terms.audio, None:
                found |= PERCEPTS.validate_json(read_file(self.store, Perception(captions, audio).file(user)))
        return found

    def join(self, name: str) -> str:
        """A participant's id. Nobody meets both a user and their twin, and two in a row meet the same ones."""
        person = fingerprint(name.casefold())[:16]
        if person not in self.people:
            number = max((one.number for one in self.people.values()), default=0) + 1
            asked = ([one.id for one in family if one.id in self.study.asked] for family in families(self.split))
            users = [both[((number - 1) // 2 + place) % len(both)] for place, both in enumerate(asked) if both]
            begun = Counter(form.user for one in self.people.values() for form in one.forms if form.replies)
            users.sort(key=lambda user: (begun[user] != 1, begun[user]))  # who answers little still gives an agreement
            forms = tuple(Form(user=user) for user in users)
            self._save(
                person,
                Submission(kind="submission", format_version=FORMAT_VERSION, name=name, number=number, forms=forms),
            )
        return person

    def _save(self, person: str, submission: Submission) -> None:
        self.store.write(file := f"{_PEOPLE}/{person}.json", dump("submission", submission, file))
        self.people[person] = submission

    def _change(self, person: str, place: int, **fields: object) -> None:
        forms = list(self.people[person].forms)
        forms[place] = forms[place].model_copy(update=fields)
        self._save(person, self.people[person].model_copy(update={"forms": tuple(forms)}))

    def reply(self, person: str, place: int, question: str, text: str, seconds: float) -> None:
        """No text takes the answer back."""
        replies = dict(self.people[person].forms[place].replies)
        seconds += replies.pop(question).seconds if question in replies else 0
        if text:
            replies[question] = Reply(text=text, saved=datetime.now(UTC), seconds=round(seconds, 3))
        self._change(person, place, replies=replies)

    def submit(self, person: str, place: int) -> None:
        self._change(person, place, submitted=datetime.now(UTC))
