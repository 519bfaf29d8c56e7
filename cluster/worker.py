"""Running units, many at once, with every model call going through the journal. No Ray is needed."""

import asyncio
import traceback
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any

from cueforge.cluster.journal import Journal
from cueforge.cluster.units import Outcome, Unit, commit
from cueforge.models.protocols import REPLIES, ModelError, Models
from cueforge.schemas.base import Record, fingerprint
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.store import Store

MADE, REPLAYED, FAILED = "model calls made", "replayed from the journal", "calls failed"


@dataclass(frozen=True)
class Route:
    """How to reach a role's model."""

    identity: str
    send: Callable[[Record, str], Awaitable[Record]]
    """Takes a request and the scope that it comes from."""


@dataclass
class _Scope:
    journal: Journal
    loading: asyncio.Task[Counter[str]]
    units: int = 0
    in_flight: dict[str, asyncio.Task[Record]] = field(default_factory=dict)


class Worker:
    def __init__(self, store: Store, routes: Mapping[str, Route]) -> None:
        self._store = store
        self._routes = routes
        self._scopes: dict[str, _Scope] = {}
        self._tallies: dict[str, Counter[str]] = {}

    async def tallies(self) -> dict[str, Counter[str]]:
        """Stages ticked and calls made so far, for each running unit."""
        return {name: tally.copy() for name, tally in self._tallies.items()}

    async def run(self, unit: Unit) -> tuple[Outcome, Counter[str]]:
        tally = self._tallies[unit.name] = Counter()
        if unit.scope not in self._scopes:
            journal = Journal(self._store, unit.scope)
            self._scopes[unit.scope] = _Scope(journal, asyncio.create_task(asyncio.to_thread(journal.load)))
        scope = self._scopes[unit.scope]
        scope.units += 1
        try:
            damage = await scope.loading
            tally.update(damage)
            damage.clear()
            models = Models(**{role.name: partial(self._call, unit, role.name) for role in fields(Models)})
            try:
                output = await unit.work(unit.job, models, lambda stage: tally.update([stage]))
            finally:
                await scope.journal.flush()
            return await asyncio.to_thread(commit, unit, output, self._store), tally
        except (CueforgeError, OSError) as error:
            return Outcome(fingerprint=unit.fingerprint, error=str(error)), tally
        except Exception:
            return Outcome(fingerprint=unit.fingerprint, error=traceback.format_exc(-3).strip()), tally
        finally:
            del self._tallies[unit.name]
            scope.units -= 1
            if not scope.units:
                self._scopes.pop(unit.scope).journal.close()

    async def _call(self, unit: Unit, role: str, request: Record) -> Any:
        if role not in unit.roles:
            raise CueforgeError(f"{unit.name} called the {role} model without listing it in its roles")
        scope, tally, route = self._scopes[unit.scope], self._tallies[unit.name], self._routes[role]
        key = fingerprint(route.identity, type(request).__name__, request)
        if (known := scope.journal.get(key)) is not None:
            tally[REPLAYED] += 1
            return REPLIES[type(request)].model_validate_json(known)

        async def call() -> Record:
            try:
                reply = await route.send(request, unit.scope)
            except ModelError:
                tally[FAILED] += 1
                raise
            finally:
                del scope.in_flight[key]
            tally[MADE] += 1
            scope.journal.put(key, reply.model_dump_json().encode())
            return reply

        if key not in scope.in_flight:
            scope.in_flight[key] = asyncio.create_task(call())
        return await asyncio.shield(scope.in_flight[key])
