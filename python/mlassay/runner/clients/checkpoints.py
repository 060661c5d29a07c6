"""Reads a checkpoint's configuration from a folder or from the Hugging Face cache. No weights are touched."""

import json
import os
from typing import Any, List, Optional

from ..base.channel import Message


def configuration(model: Any, revision: Optional[str], cache: Any) -> Optional[Message]:
    """`model` is a name, a folder, or a model or configuration that the program has loaded."""
    if not isinstance(model, (str, os.PathLike)):
        loaded = getattr(model, "config", model)
        return dict(loaded.to_dict()) if hasattr(type(loaded), "to_dict") else None
    name = os.fsdecode(model)
    for folder in [name, *_snapshots(name, revision or "main", os.fsdecode(cache or _cache_folder()))]:
        try:
            with open(os.path.abspath(os.path.join(folder, "config.json")), "rb") as file:
                read = json.loads(file.read().decode("utf-8")) if os.path.isfile(file.name) else None
        except (OSError, ValueError):
            continue
        if isinstance(read, dict):
            return read
    return None


def labels_of(config: Message) -> List[str]:
    """In the order of their ids, each once."""
    named = config.get("id2label") or dict(enumerate(config.get("label_names") or ()))
    count = config.get("num_labels") or config.get("num_classes") or 2
    labels = [str(named[key]) for key in sorted(named, key=int)] or [f"LABEL_{number}" for number in range(count)]
    return list(dict.fromkeys(labels))


def _variable(name: str) -> str:
    return os.path.expanduser(os.fsdecode(os.environb.get(name.encode(), b"")))


def _cache_folder() -> str:
    caches = _variable("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    home = _variable("HF_HOME") or os.path.join(caches, "huggingface")
    return _variable("HF_HUB_CACHE") or _variable("HUGGINGFACE_HUB_CACHE") or os.path.join(home, "hub")


def _snapshots(name: str, revision: str, cache: str) -> List[str]:
    entries = sorted(os.listdir(cache)) if os.path.exists(cache) else []
    wanted = "models--" + name.replace("/", "--")
    # The hub still serves the oldest checkpoints under their names without an owner.
    moved = [entry for entry in entries if "/" not in name and entry.endswith("--" + name)]
    snapshots = []
    for entry in [wanted] if wanted in entries else moved[:1]:
        folder, reference = os.path.join(cache, entry, "snapshots"), os.path.join(cache, entry, "refs", revision)
        if os.path.isfile(reference):
            with open(reference, encoding="ascii") as file:
                revision = file.read().strip()
        commits = sorted(os.listdir(folder)) if os.path.exists(folder) else []
        snapshots += [os.path.join(folder, one) for one in commits if one.startswith(revision) or revision == "main"]
    return snapshots
