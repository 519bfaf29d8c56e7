"""Names as a published page may show them, without the folders or the addresses of the machines that made the runs."""

import re
from collections import Counter
from collections.abc import Sequence

_ADDRESS = re.compile(r"\b[A-Za-z][\w+.-]*://[^/\s]*(/\S*)?")
# An absolute path, or one from the home or the working folder, up to its last name. A folder's name may have spaces.
_FOLDERS = re.compile(r"""(?:^|(?<=[\s=:,(\["']))(?:~\w*|\.{1,2}|[A-Za-z]:)?[/\\](?=\S)(?:.*[/\\](?=[^\s/\\]))?""")


def public_name(name: str) -> str:
    """Return the name of a system or a model, with a path or a URL in it cut down to its last part."""
    name = _ADDRESS.sub(lambda url: re.split("[?#]", url[1] or "")[0].strip("/").split("/")[-1] or "a service", name)
    return _FOLDERS.sub("", name)


def _folder_name(url: str) -> str:
    """Return the name of a run's folder, or that of the job's folder for a run that `cueforge run` made."""
    return re.split(r"[/\\]", re.sub(r"[/\\]run$", "", url))[-1]


def distinct_names(systems: Sequence[tuple[str, str]]) -> list[str]:
    """Return a public name for each system, given its run's URL and its own name.

    Equal names get the name of their run's folder, and a number if that is not enough.
    """
    names = [public_name(name) for _, name in systems]
    counts = Counter(names)
    names = [
        f"{name} ({_folder_name(url)})" if counts[name] > 1 else name
        for name, (url, _) in zip(names, systems, strict=True)
    ]
    counts, seen = Counter(names), Counter[str]()
    for place, name in enumerate(names):
        if counts[name] > 1:
            seen[name] += 1
            names[place] = f"{name} #{seen[name]}"
    return names
