"""What a run must have, as one placement group. It is granted whole, so two runs never wait for each other's half."""

import uuid
from collections.abc import Collection, Mapping
from typing import Any

import ray
from ray.util.placement_group import PlacementGroup, placement_group, placement_group_table, remove_placement_group
from ray.util.scheduling_strategies import PlacementGroupSchedulingStrategy

from cueforge.cluster.on_ray.fit import Resources, could_hold, lacking, scarce, summed
from cueforge.cluster.on_ray.nodes import avoiding

Slot = tuple[str, int]
"""The name of a bundle: a pool's key and a replica's number."""
UNIT_SLOT = "unit", 0
"""The bundle for a unit whose own code needs GPUs."""
PLACING_SECONDS = 2
"""How long Ray may need to place a reservation in room that is free."""
_PREFIX = "cueforge-"


class Reservation:
    """A placement group with a bundle for each slot. If a node is lost, Ray moves its bundles to another."""

    def __init__(self) -> None:
        self._bundles: Mapping[Slot, Resources] = {}
        self._indices: dict[Slot, int] = {}
        self._group: PlacementGroup | None = None

    def request(self, bundles: Mapping[Slot, Resources], avoided: Collection[str]) -> None:
        """Ask Ray for these bundles, in place of any that are held."""
        self.release()
        self._bundles, self._indices = bundles, {slot: index for index, slot in enumerate(bundles)}
        if bundles:
            self._group = placement_group(
                [dict(bundle) for bundle in bundles.values()],
                "PACK",
                name=f"{_PREFIX}{uuid.uuid4().hex}",
                bundle_label_selector=[avoiding(avoided)] * len(bundles),
            )

    def wait(self, seconds: float) -> bool:
        """Wait up to `seconds` until Ray has placed every bundle, and return whether it has."""
        return self._group is None or self._group.wait(seconds)

    def covers(self, bundles: Mapping[Slot, Resources]) -> bool:
        """Return whether this has exactly these models' bundles, and at least these GPUs for a unit."""
        models = (self._bundles.keys() | bundles.keys()) - {UNIT_SLOT}
        same = all(self._bundles.get(slot) == bundles.get(slot) for slot in models)
        return same and not lacking(bundles.get(UNIT_SLOT, {}), self._bundles.get(UNIT_SLOT, {}))

    def nodes(self) -> set[str]:
        return set(placement_group_table(self._group)["bundles_to_node_id"].values()) if self._group else set()

    def strategy(self, slot: Slot) -> PlacementGroupSchedulingStrategy | None:
        """Return the scheduling strategy that puts an actor in this slot's bundle, or None if it has none."""
        if self._group is None or slot not in self._indices:
            return None
        return PlacementGroupSchedulingStrategy(self._group, self._indices[slot])

    def abandon(self, slot: Slot) -> None:
        """Stop using a bundle whose node or GPU is bad. It stays reserved, so that nothing else is placed there."""
        self._indices.pop(slot, None)

    def release(self) -> None:
        if self._group:
            remove_placement_group(self._group)
        self._bundles, self._indices, self._group = {}, {}, None


def _bundles_with_nodes(group: Mapping[str, Any]) -> list[tuple[str, Resources]]:
    """Return each bundle of a row in Ray's table with its node, which is empty until it is placed."""
    return [(group["bundles_to_node_id"][index], bundle) for index, bundle in group["bundles"].items()]


def awaited_resources(nodes: Mapping[str, Resources]) -> set[str]:
    """Return the kinds of resource that any Cueforge run, this one included, waits for to complete its reservation.

    A reservation does not count if it cannot fit beside the others, since no extra replica is then in its way.
    """
    groups = [group for group in placement_group_table().values() if group["state"] != "REMOVED"]
    reserved = [pair for group in groups for pair in _bundles_with_nodes(group)]
    kinds: set[str] = set()
    for group in groups:
        if group["name"].startswith(_PREFIX) and group["state"] in ("PENDING", "RESCHEDULING"):
            unplaced = [bundle for node, bundle in _bundles_with_nodes(group) if not node]
            if could_hold(nodes, unplaced, reserved):
                kinds |= scarce(summed(unplaced), ray.available_resources())
    return kinds
