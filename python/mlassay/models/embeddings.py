"""Keeps the vectors of label texts on disk, since a list of labels takes a minute or more to encode."""

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

BATCH = 32


class Embeddings:
    def __init__(self, model: torch.nn.Module, encode: Callable[[list[str]], torch.Tensor]) -> None:
        self._encode = encode
        self._matrices: dict[tuple[str, ...], torch.Tensor] = {}
        self._store = _open_store(_fingerprint(model))

    def of(self, texts: Sequence[str]) -> torch.Tensor:
        """A unit vector for each text."""
        key = tuple(texts)
        if key not in self._matrices:
            self._matrices[key] = self._matrix(key)
        return self._matrices[key]

    def _matrix(self, texts: Sequence[str]) -> torch.Tensor:
        stored: dict[str, bytes] = {}
        with contextlib.suppress(sqlite3.Error):
            stored.update(self._store.execute("select text, vector from vectors"))
        missing = sorted(set(texts) - set(stored), key=lambda text: (len(text), text))
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            vectors = torch.nn.functional.normalize(self._encode(batch), dim=-1)
            rows = [(text, vector.numpy().tobytes()) for text, vector in zip(batch, vectors, strict=True)]
            stored.update(rows)
            # Saved batch by batch, so that an interrupted run loses little. A full disk only costs time.
            with contextlib.suppress(sqlite3.Error), self._store:
                self._store.executemany("insert or replace into vectors values (?, ?)", rows)
        joined = bytearray(b"".join(stored[text] for text in texts))
        return torch.frombuffer(joined, dtype=torch.float32).reshape(len(texts), -1)


def _fingerprint(model: torch.nn.Module) -> str:
    """From a sample of every weight, since the model behind a name or a folder can change."""
    digest = hashlib.sha256()
    for _, weights in sorted(model.named_parameters(), key=lambda named: named[0]):
        digest.update(weights.flatten()[:64].numpy().tobytes())
    return digest.hexdigest()[:16]


def _open_store(name: str) -> sqlite3.Connection:
    try:
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mlassay/stand-ins"
        folder.mkdir(parents=True, exist_ok=True)
        store = sqlite3.connect(folder / f"{name}.sqlite")
        store.execute("create table if not exists vectors (text primary key, vector)")
    except (OSError, RuntimeError, sqlite3.Error):
        return sqlite3.connect(":memory:")
    return store
