"""The captions and transcripts that participants read instead of the media."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cueforge.evaluate.perception.percepts import PERCEPTS, Perception, as_given
from cueforge.evaluate.runs.files import complete_files, is_run, read_result
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.split import Split
from cueforge.viewer.study.material import Material


@dataclass(frozen=True)
class Captioning:
    """The source of a study's captions and transcripts."""

    how: Perception
    run: Store | None = None
    """The run that made the percepts. None for the captions and transcripts that came with the split."""
    models: dict[str, ModelCard] = field(default_factory=dict)

    def files(self, shown: Material) -> Iterator[tuple[str, bytes]]:
        """Yield one user's percept files for the study's own copy, so that every participant reads the same text."""
        for how, wanted in (self.how, shown.in_history), (Perception(self.how.captions), shown.in_questions):
            file = how.file(shown.user)
            if self.run:
                known = PERCEPTS.validate_json(self.run.read(file)) if self.run.exists(file) else {}
            else:
                known = {
                    medium.id: as_given(medium)
                    for medium in shown.media
                    if medium.caption is not None or medium.transcript
                }
            if missing := wanted - known.keys():
                raise UsageError(
                    f"--captions: {self.run.url if self.run else 'the split'} has no caption or transcript for "
                    f"{len(missing)} of {shown.user.id}'s media, such as {min(missing)}. "
                    "Give a run of `full` on these questions."
                )
            yield file, PERCEPTS.dump_json({name: known[name] for name in sorted(wanted)}, indent=2)


def captioning(name: str, split: Split) -> Captioning:
    """Return the captioning that `name` selects: `source`, a run, or one of a run's percept folders."""
    if name == "source":
        return Captioning(Perception("source", "source"))
    given = Store(name)
    above, inside, _ = given.url.rpartition("/percepts/")
    run = Store(above) if inside and not is_run(given) else given
    if (result := read_result(run)).split_hash != split.hash:
        raise UsageError(f"--captions: {run.url} is a run on another split. Give one on this split.")
    available = {Perception(row.captions, row.audio) for row in result.rows if row.captions and row.audio}
    chosen = [how for how in available if given.url in (run.url, run.locate(how.folder))]
    if len(chosen) != 1:
        folders = ", ".join(sorted(run.locate(how.folder) for how in available))
        fix = f"Give one of {folders}." if available else "Evaluate `full` into it."
        raise UsageError(f"--captions: {given.url} does not name one set of captions. {fix}")
    roles = chosen[0].roles(("image", "audio"))
    models = {role: card for role, card in result.models.items() if role in roles}
    return Captioning(chosen[0], complete_files(run), models)
