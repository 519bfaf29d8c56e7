"""The check that torch can compute on a node's GPUs. That a scheduler counts them does not show it."""

from cueforge.schemas.errors import UsageError

_ADVICE = (
    "Check with nvidia-smi that the driver supports this CUDA; CUDA 13 needs driver 580 or later. "
    "In a container, LD_LIBRARY_PATH must lead to the driver's libcuda.so."
)


def compute_on(device: str) -> None:
    """Run a matrix product and a convolution, which load cuBLAS and cuDNN, in the precision that most models use."""
    import torch

    ones = torch.ones(8, 8, 8, 8, dtype=torch.bfloat16, device=device)
    if not ((ones @ ones == 8).all() and (torch.nn.functional.conv2d(ones, ones) == 512).all()):
        raise RuntimeError(f"{device} computes wrong results")


def check_gpus(count: int, where: str) -> str:
    """Compute on the first `count` GPUs of this process, and return a line that names them. Raise UsageError if not."""
    try:
        import torch
    except (ImportError, OSError) as error:
        raise UsageError(f"{where} cannot import torch ({error}). Install Cueforge's gpu extra there.") from error
    if not (torch.version.cuda or torch.version.hip):
        raise UsageError(f"{where} has torch {torch.__version__}, which is built for CPUs. Install one for CUDA.")
    try:
        for number in range(count):
            compute_on(f"cuda:{number}")
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[0]
        raise UsageError(
            f"{where} cannot compute on its GPUs with torch {torch.__version__}: {cause}\n{_ADVICE}"
        ) from error
    devices = map(torch.cuda.get_device_properties, range(count))
    names = ", ".join(f"{device.name} ({device.total_memory / 2**30:.0f} GiB)" for device in devices)
    return f"cuda: {where} computes on {names}, with torch {torch.__version__}"
