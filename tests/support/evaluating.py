"""`evaluate` with fake models, and with its units run in this process."""

from answered import record_calls
from fakes import fake_config


def without_ray(monkeypatch):
    """Use the local executor. Return the growing list of the calls that reach a model."""
    return record_calls(monkeypatch).requests


def configured(*memories, models=None, **keys):
    """`models` are laid over the fakes, by role, and `keys` are those of `evaluate`."""
    config = fake_config()
    config["models"] = {role: spec | (models or {}).get(role, {}) for role, spec in config["models"].items()}
    config["models"]["judge"] = None
    return config | {"evaluate": {"memories": list(memories), **keys}}


def files_of(folder):
    """Every file with its bytes and the time of its last change."""
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}
