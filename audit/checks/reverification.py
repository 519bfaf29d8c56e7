"""Re-verification: run the verifiers again to check that each cue behind a question is in its current file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from cueforge.audit.checks.cues import rests_on_cues
from cueforge.audit.common.subjects import Subject, traits_of, true_value
from cueforge.audit.common.verdicts import pass_if_no_findings, verdict
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Tick, Unit, code_revision, together
from cueforge.factory.media.verification import WHOLE
from cueforge.models.protocols import HearRequest, Media, Models, Rejected, SpotRequest
from cueforge.models.registry import Ready
from cueforge.schemas.base import fingerprint
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.audit import Check
from cueforge.schemas.records.catalog import Catalog, Trait

NAME = "cues-reverified"
_STAGE = "cues verified again"


@dataclass(frozen=True)
class Claim:
    """A cue that a medium should contain, with the request that verifies it."""

    place: str
    role: str
    request: SpotRequest | HearRequest
    name: str
    """The name of the object or sound that the verifier must pick."""


def _claims(subject: Subject, traits: Mapping[str, Trait]) -> Iterator[Claim]:
    keys = filter(rests_on_cues, subject.gold.keys)
    for name, medium in dict.fromkeys((key.trait, medium) for key in keys for medium in key.evidence_media):
        trait, file = traits.get(name or ""), subject.media[medium]
        if not trait or not (value := true_value(subject, trait)) or not file.path or not file.sha256:
            continue  # the cue-evidence check or validation reports this case
        place, media = f"{subject.id}, medium {medium}", Media(sha256=file.sha256, url=subject.files.locate(file))
        if file.kind == "audio" and value.sound:
            sounds = tuple(rival.sound for rival in trait.values if rival.sound)
            yield Claim(place, "hear", HearRequest(audio=media, sounds=sounds), value.sound.name)
        elif file.kind == "image" and value.thing:
            truth = subject.truths.get(medium)
            cues, scene = (truth.cues, truth.scene) if truth else ((), None)
            request = SpotRequest(
                image=media,
                boxes=(next((cue.box for cue in cues if cue.trait == trait.id and cue.box), WHOLE),),
                names=tuple(thing.name for thing in trait.things),
                before=Media(sha256=scene.sha256, url=subject.files.locate_in_gold(scene)) if scene else None,
            )
            yield Claim(place, "spot", request, value.thing.name)


async def _verify(claims: Sequence[Claim], models: Models, tick: Tick) -> Output:
    async def missing(claim: Claim) -> str | None:
        try:
            pick = await getattr(models, claim.role)(claim.request)
        except Rejected as error:
            return f"{claim.place}: the verifier gives no verdict ({error})"
        finally:
            tick(_STAGE)
        return None if pick.name == claim.name else f"{claim.place}: the verifier does not find {claim.name}"

    return Output(summary=[error for error in await together(map(missing, claims)) if error])


class Reverification:
    def __init__(self, subjects: Sequence[Subject], catalog: Catalog) -> None:
        traits = traits_of(catalog)
        self._claims = [(subject, claims) for subject in subjects if (claims := tuple(_claims(subject, traits)))]
        self.roles = sorted({claim.role for _, claims in self._claims for claim in claims})

    def run(self, runtime: Runtime, models: Mapping[str, Ready], store: Store, split: Store) -> Check:
        common = code_revision("audit", "factory"), [model.identity for model in models.values()]
        units = [
            Unit(
                name=f"reverify/{subject.id}",
                work=_verify,
                job=claims,
                roles=tuple(sorted({claim.role for claim in claims})),
                scope=subject.family,
                fingerprint=fingerprint(common, [vars(claim) for claim in claims]),
                stages={_STAGE: len(claims)},
            )
            for subject, claims in self._claims
        ]
        outcomes = [outcome for _, outcome in sorted(runtime.run(units, models, store, split=split).items())]
        findings = [error for outcome in outcomes for error in cast(list[str], outcome.summary or [])]
        if not findings and (errors := [outcome.error for outcome in outcomes if outcome.error]):
            message = f"Calls failed for {len(errors)} users. Repeat the audit to try them again."
            return verdict(NAME, "incomplete", message, findings=dict.fromkeys(errors))
        checked = sum(len(claims) for _, claims in self._claims)
        return pass_if_no_findings(NAME, findings, checked, "cues that answers rest on")
