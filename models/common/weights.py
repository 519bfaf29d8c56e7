"""Weights from a local folder or the Hugging Face hub."""

import hashlib
import json
import math
import os
import platform
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import yaml

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared, required_name
from cueforge.models.common.batching import Batching
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.processes import usable_cpus
from cueforge.schemas.records.manifest import ModelCard

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
if Path("/sys/kernel/mm/transparent_hugepage").exists():
    # torch then puts large tensors in huge pages, which are read faster and cause far fewer page faults.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")

_MODEL_FILES = ("*.json", "*.safetensors", "*.txt", "*.model", "*.jinja", "README.md")
_LIBRARY_BYTES = 600_000_000  # bytes that torch and transformers take before any weights
WEIGHT_BYTES = {"float32": 4, "bfloat16": 2, "int8": 1}
_LICENCES = dict.fromkeys(
    (
        "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        "HuggingFaceTB/SmolLM2-360M-Instruct",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "HuggingFaceTB/SmolLM3-3B",
        "HuggingFaceTB/SmolVLM-256M-Instruct",
        "HuggingFaceTB/SmolVLM-500M-Instruct",
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        "facebook/detr-resnet-50",
        "google/owlvit-base-patch32",
        "google/siglip-base-patch16-224",
        "openai/whisper-tiny",
        "sentence-transformers/all-MiniLM-L6-v2",
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    ),
    "Apache-2.0",
)
# The commit to use when a config names no revision.
_PINNED = {
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
    "google/owlvit-base-patch32": "cbc355fb364588351c5d51c7f74465e8e7ec6f72",
    "google/siglip-base-patch16-224": "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
}


def fetch(name: str, revision: str | None, files: Sequence[str] = _MODEL_FILES) -> Path:
    """Return the folder with a model's files, downloading them if needed. A finished download is reused offline."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import GatedRepoError

    arguments: dict[str, Any] = {"revision": revision or _PINNED.get(name), "allow_patterns": list(files)}
    arguments["ignore_patterns"] = ["onnx/*", "openvino/*", "runs/*"]
    # The hub's cache cannot tell a finished download from an interrupted one, so a marker file records completion.
    marker = ".cueforge-" + hashlib.sha256(repr(files).encode()).hexdigest()[:8]
    with suppress(OSError, ValueError):
        folder = Path(snapshot_download(name, local_files_only=True, **arguments))
        if (folder / marker).exists():
            return folder
    try:
        folder = Path(snapshot_download(name, **arguments))
    except Exception as error:  # the hub's client raises the errors of several HTTP libraries
        advice = (
            "If you agree to its terms, accept them on its page and set HF_TOKEN."
            if isinstance(error, GatedRepoError)
            else "Check the name and the connection, or give a local folder."
        )
        raise UsageError(
            f"{name} is not a folder, and cannot be downloaded ({type(error).__name__}). {advice}"
        ) from error
    if os.access(folder, os.W_OK):
        (folder / marker).touch()
    return folder


def file_hash(file: Path) -> str:
    """Return the SHA-256 of a file, which may be too large for memory."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def revision_of(name: str, folder: Path) -> str:
    """Return the hub's commit id, or a hash of the files in a local folder."""
    if not Path(name).expanduser().is_dir():
        return folder.name
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts):
            digest.update(bytes.fromhex(file_hash(path)))
    return digest.hexdigest()[:40]


def check_unchanged(card: ModelCard, revision: str) -> None:
    """Raise UsageError unless the weights that are being loaded are those under whose card replies are journalled."""
    if card.revision not in (None, revision):
        raise UsageError(
            f"{card.name} has other files here than when the command checked it. Keep it unchanged during a run, and "
            "the same on every node."
        )


def weights_of(card: ModelCard, files: Sequence[str] = _MODEL_FILES) -> Path:
    """Return the folder with the weights that a card describes."""
    folder = fetch(card.name, card.revision, files)
    if Path(card.name).expanduser().is_dir():
        check_unchanged(card, revision_of(card.name, folder))
    return folder


def licence_of(name: str, folder: Path) -> str | None:
    """Return the known licence of an embedded model, or else the licence in the header of the model's README.md."""
    if name in _LICENCES:
        return _LICENCES[name]
    try:
        before, head, _ = (folder / "README.md").read_text(encoding="utf-8").split("---", 2)
        metadata = yaml.safe_load(head)
    except (OSError, ValueError, yaml.YAMLError):
        return None
    if before.strip() or not isinstance(metadata, dict):
        return None
    licence = metadata.get("license_name") or metadata.get("license")
    return str(licence) if licence else None


def count_weights(files: Iterable[Path]) -> int:
    from safetensors import SafetensorError, safe_open

    weights = 0
    for file in files:
        try:
            with safe_open(file, "numpy") as tensors:
                for key in tensors.keys():  # noqa: SIM118 (it is not a dict)
                    weights += math.prod(tensors.get_slice(key).get_shape())
        except SafetensorError as error:
            raise UsageError(f"{file} is damaged ({error}); download it again") from error
    return weights


def inspect_model(spec: ModelSpec) -> tuple[ModelCard, dict[str, Any], int]:
    """Return a transformers model's card, config and number of weights, without loading the model."""
    name = required_name(spec)
    folder = fetch(name, spec.revision)
    if not (folder / "config.json").exists() or not (files := list(folder.glob("*.safetensors"))):
        raise UsageError(f"{name} has no config.json with safetensors weights; name a transformers model")
    revision, licence = revision_of(name, folder), licence_of(name, folder)
    card = ModelCard(backend=spec.backend, name=name, revision=revision, licence=licence)
    return card, json.loads((folder / "config.json").read_bytes()), count_weights(files)


def choose_precision(spec: ModelSpec) -> str:
    """Return the precision to run in, with `auto` and `fastest` resolved for this machine."""
    x86 = platform.machine().lower() in ("x86_64", "amd64") and not spec.gpus
    if spec.precision == "int8" and not x86:
        raise UsageError("int8 runs only on x86 CPUs; set precision to auto")
    if spec.precision in WEIGHT_BYTES:
        return spec.precision
    if spec.precision == "fastest" and x86:
        return "int8"
    import torch

    has_bfloat16 = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return "bfloat16" if spec.gpus or has_bfloat16 else "float32"


def with_libraries(size: float) -> int:
    """Return `size` plus the bytes of memory that torch and transformers need themselves."""
    return int(size) + _LIBRARY_BYTES


def start_torch(spec: ModelSpec, card: ModelCard, files: Sequence[str] = _MODEL_FILES) -> tuple[Path, str]:
    """Set up torch and transformers in this process, and return the model's folder and device."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    limit_threads(spec)
    torch.set_grad_enabled(False)
    return weights_of(card, files), "cuda" if spec.gpus else "cpu"


def threads(spec: ModelSpec) -> int:
    """Return the number of CPU threads that a model should use, within the CPU affinity and a container's quota."""
    import psutil

    allowed = usable_cpus()
    return min(allowed, math.ceil(spec.cpus) or max(2, psutil.cpu_count(logical=False) or allowed))


def limit_threads(spec: ModelSpec) -> None:
    """Give torch the model's number of threads, and let no BLAS library that is loaded use more."""
    import torch
    from threadpoolctl import OpenBLASController, ThreadpoolController

    count = threads(spec)
    torch.set_num_threads(count)
    for library in ThreadpoolController().select(user_api="blas").lib_controllers:
        library.set_num_threads(min(count, library.num_threads))
    OpenBLASController.clear_controlling_thread()  # or threadpoolctl would ignore the limits that other threads set


def with_card(prepared: Prepared, **changes: Any) -> Prepared:
    """Return a model's description with these fields of its card changed."""
    return prepared.model_copy(update={"card": prepared.card.model_copy(update=changes)})


class Pretrained(Batching):
    """A small transformers model, run in float32."""

    modules: ClassVar[tuple[str, ...]] = ("torch", "transformers")
    architectures: ClassVar[tuple[str, ...]] = ()
    """The model types that the backend can run. Empty means any type."""

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        card, config, weights = inspect_model(spec)
        if cls.architectures and config.get("model_type") not in cls.architectures:
            raise UsageError(f"{card.name} is not of the type {' or '.join(cls.architectures)}; name one that is")
        card = card.model_copy(update={"precision": "float32"})
        return Prepared(card=card, memory=with_libraries(4 * weights), code=cls.code_version())
