"""A split from the factory's own units, with fake models and without Ray."""

import asyncio
from functools import cache

from fakes import fake_models

from cueforge.configs.loading import load_config
from cueforge.configs.model import Generate, Tasks
from cueforge.factory.assembly.users import Summary, UserJob, make_user
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.schemas import load_split
from cueforge.schemas.documents import dump
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.manifest import Manifest

THREAD_TASKS = (
    "knowledge_update",
    "conflict_detection",
    "temporal_reasoning",
    "multi_session_counting",
    "photo_search",
    "label_learning",
    "pictured_entity",
)
# The `generate` settings of a very short history that still has a cue in a photo and a cue in a clip.
SMALL = {
    "sessions": 2,
    "recurrences": 1,
    "explicit": {"habits": 1, "people": 0, "items": 0, "refusals": 0},
    "implicit": {"seen": 1, "heard": 1, "items": 0, "refusals": 0},
}


@cache
def _preset(name):
    return load_config(name, [("generate.script", None)]).generate


def settings_of(preset="tasks", **changes):
    """Return a preset's settings. `tasks` is shrunk to one question of each type, in the fewest sessions."""
    small = {"sessions": 9, "rounds": 2, "tasks": dict.fromkeys(Tasks.model_fields, 1)} if preset == "tasks" else {}
    return Generate.model_validate(_preset(preset).model_dump() | small | changes)


def made_split(folder, settings, seed=0, models=None):
    store, catalog, entries = Store(folder), load_catalog(settings.catalog, settings.language), []
    for plan in Planner(catalog, settings, seed).plans():
        output = asyncio.run(make_user(UserJob(plan, settings), models or fake_models(), lambda stage: None))
        entries += Summary.model_validate(output.summary).entries
        for name, data in output.files.items():
            store.write(name, data)
    manifest = Manifest(kind="split", format_version=1, source="a test", language=settings.language, users=entries)
    store.write("gold/catalog.json", dump("catalog", catalog, "catalog"))
    store.write("manifest.json", dump("manifest", manifest, "manifest"))
    return load_split(folder)
