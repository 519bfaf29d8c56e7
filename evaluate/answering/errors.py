"""Formatting an exception as the error message of an answer."""

import traceback

from cueforge.evaluate.plugins.snapshot import in_copy
from cueforge.models.protocols import ModelError
from cueforge.schemas.errors import CueforgeError


def described(error: BaseException) -> str:
    return str(error) if isinstance(error, CueforgeError) else f"{type(error).__name__}: {error}"


def innermost(error: BaseException) -> BaseException:
    """Return the first exception of a group, such as a TaskGroup raises, or else the exception itself."""
    return innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def located(error: BaseException, memory: type) -> str:
    """Describe an exception from a memory, with the last line of the memory's own code that it passed through."""
    error = innermost(error)
    if isinstance(error, ModelError):
        return described(error)
    package = memory.__module__.partition(".")[0]
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [
        (frame, line)
        for frame, line in frames
        if in_copy(frame.f_code.co_filename) or frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    if not frames:
        return described(error)
    frame, line = (own or frames)[-1]
    code = frame.f_code
    return f"{described(error)} (at {in_copy(code.co_filename) or code.co_filename}, line {line}, in {code.co_name})"
