"""`review`: apply a split's decisions, and audit it again, since a drop may depend on a hidden value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cueforge.audit.auditing import LAST_SETTINGS, audit
from cueforge.audit.checks import reverification
from cueforge.audit.settings import Overrides, Settings, choose
from cueforge.audit.solvers.answerers import SOLVERS
from cueforge.cluster.outputs import claim
from cueforge.cluster.progress import Log
from cueforge.cluster.runtime import Runtime
from cueforge.configs.loading import Source, load_config
from cueforge.factory.catalog.loading import assets
from cueforge.factory.manifests import update_spending
from cueforge.factory.review.applying import apply, checked_review, save
from cueforge.factory.review.takes import make_takes, roles_needed, unmade_faults
from cueforge.formats.opening import is_foreign
from cueforge.models.registry import Ready, prepare
from cueforge.schemas.card.facts import current_audit
from cueforge.schemas.documents import Fault, InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Location, Store
from cueforge.schemas.records.audit import Audit
from cueforge.schemas.records.review import ReviewTotals
from cueforge.schemas.review.originals import APPLIED, read_applied
from cueforge.schemas.review.resolving import Review
from cueforge.schemas.review.status import has_review, stale_faults
from cueforge.schemas.split import CONFIG, MANIFEST, Split, load_split, location_of
from cueforge.schemas.validation import validate


@dataclass(frozen=True)
class Reviewed:
    """The outcome of `review`."""

    totals: ReviewTotals | None
    """None if the split has no decisions."""
    stale: tuple[Fault, ...] = ()
    unmade: tuple[Fault, ...] = ()
    """The media that could not be made again, each with the reason."""
    audit: Audit | None = None
    """The audit of the split as it is now, if it has one."""


def reviewable(path: Location) -> Store:
    """Return the store of a split, or raise if it cannot be reviewed."""
    store = Store(path)
    if is_foreign(path):
        raise UsageError(f"{store.url} is in another benchmark's format. Review what `cueforge import` makes of it.")
    if load_split(path).with_gold("a review").manifest.review and not store.exists(APPLIED):
        raise UsageError(
            f"{store.url} is a reviewed split without its review's files, such as an export. Another review would "
            "replace the counts of the first. Review the split that it was made from."
        )
    interrupted = store.exists(APPLIED) and read_applied(store).decisions is None
    if not interrupted and (errors := validate(path).errors):
        raise InvalidData(errors)
    return store


def review(
    split: Location | Split,
    config: Source = None,
    *,
    models: bool = True,
    overrides: Overrides = (),
    address: str | None = None,
    max_cost: float | None = None,
) -> Reviewed:
    """Apply the decisions in a split's gold/review.yaml, and audit the split again if they changed it.

    Media are made again with the split's own models. `config` and `overrides` add to their settings, such as a folder
    or an endpoint. If `models` is false, the remakes and the audit's solvers are left for a later call. A wrong
    decision raises an error, and nothing is changed. A failed audit or remake raises none. `max_cost` caps the
    remakes and the audit together.
    """
    store = reviewable(location_of(split))
    settings = _settings(store, CONFIG, config, overrides)
    if not has_review(store):
        return Reviewed(None)
    with claim(store, "split", MANIFEST):
        found = checked_review(store)
        ready: Mapping[str, Ready] = {}
        try:
            if not models:
                raise UsageError("it needs models. Leave out --no-models.")
            ready = _models(found, settings)
            with Runtime(settings.config.cluster, address, [ready], max_cost=max_cost) as runtime:
                errors = make_takes(found, runtime, ready)
            max_cost = runtime.cost_left
        except UsageError as error:  # the other decisions need no model
            errors = {one.key: str(error) for one in found.unmade()}
        apply(found)
        update_spending(store, ready)
    if models:
        audited = _audit_again(store, config, overrides, address, max_cost)
    else:
        audited = audit_without_models(store.url) or current_audit(store, load_split(store.url).manifest)
    totals = load_split(store.url).manifest.review
    return Reviewed(totals, tuple(stale_faults(found)), tuple(unmade_faults(found, errors)), audited)


def _settings(store: Store, file: str, config: Source, overrides: Overrides) -> Settings:
    """Return the stored settings that can be trusted, under those that are given."""
    if config is None:
        return choose(store, None, overrides, file)
    given = config if isinstance(config, Sequence) and not isinstance(config, str) else [config]
    stored = choose(store, None, (), file).config.model_dump(mode="json", include={"models", "evaluate"})
    return Settings(load_config([stored, *given], overrides), {})


def _models(found: Review, settings: Settings) -> Mapping[str, Ready]:
    """Return the models that remakes need. They must be those that the manifest lists."""
    if not (roles := roles_needed(found)):
        return {}
    split = found.originals.split
    settings.check_roles(roles)
    catalog = split.users[0].catalog()
    models = prepare(settings.config.models, roles, assets(catalog) if catalog else frozenset())
    for role, model in models.items():
        old, new = split.manifest.models.get(role), model.prepared.card
        if old and len({(card.backend, card.revision or card.name, card.precision) for card in (old, new)}) > 1:
            raise UsageError(
                f"models.{role} would be {new.name} ({new.backend}, revision {new.revision}), but the split's media "
                f"are by {old.name} ({old.backend}, revision {old.revision}). Name that with --set or --config."
            )
    return models


def audit_without_models(split: Location) -> Audit | None:
    """Run the checks that need no model, if a review has changed the split since its last audit."""
    store = Store(split)
    if read_applied(store).audit_due is None or current_audit(store, load_split(split).manifest):
        return None
    return audit(split, models=False)


def _audit_again(
    store: Store, config: Source, overrides: Overrides, address: str | None, max_cost: float | None
) -> Audit | None:
    """Audit a changed split as it was audited before. The audit stays due while a solver of that cannot run."""
    applied, result = read_applied(store), current_audit(store, load_split(store.url).manifest)
    if applied.audit_due is None:
        return result or (audit(store.url, models=False) if applied.changed else None)
    log, wanted = Log(), {*SOLVERS, reverification.NAME}.intersection(applied.audit_due)
    if not result or _not_run(result, wanted):
        log("== audit" + (f", with {', '.join(sorted(wanted))}; --no-models leaves them for later" if wanted else ""))
        file = LAST_SETTINGS if store.exists(LAST_SETTINGS) else CONFIG
        settings = _settings(store, file, None, overrides)
        if settings.refused and config is not None:
            settings = _settings(store, file, config, overrides)
        solvers, reverify = [name for name in SOLVERS if name in wanted], reverification.NAME in wanted
        result = audit(
            store.url,
            settings,
            models=bool(wanted),
            solvers=solvers,
            reverify=reverify,
            address=address,
            max_cost=max_cost,
        )
    if left := _not_run(result, wanted):
        log(f"warning: the last audit also ran {', '.join(sorted(left))}, which could not run to their end now")
    else:
        with claim(store, "split", MANIFEST):
            save(store, read_applied(store), audit_due=None)
    return result


def _not_run(result: Audit, wanted: set[str]) -> set[str]:
    return wanted - {check.name for check in result.checks if check.status not in ("not_run", "incomplete")}
