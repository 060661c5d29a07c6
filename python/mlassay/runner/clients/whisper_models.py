"""Gives Whisper's callers a model without weights, whose transcripts come from the engine."""

import os
from typing import Any

from ..base.import_hooks import after_import
from ..cases.asker import Asker
from ..tracking.tracker import plain
from ..watch.substitutes import Cause
from .digests import digest

_SIZES = {"n_mels": 80, "n_audio_ctx": 1500, "n_vocab": 51865, "n_text_ctx": 448}
_LEAST = {"state": 4, "head": 1, "layer": 1}


def install(asker: Asker, method: str) -> None:
    def transcribe(_: Any, audio: Any, **options: Any) -> Any:
        audio = plain(audio)
        heard = os.fspath(audio).encode() if isinstance(audio, (str, os.PathLike)) else audio.__array__().tobytes()
        wishes = {"language": plain(options.get("language")), "word_timestamps": bool(options.get("word_timestamps"))}
        return asker.service_json(method, {"audio": digest(heard), **wishes})

    def adapt(whisper: Any) -> None:
        def load_model(*_: Any, **__: Any) -> Any:
            asker.obstacles.substitute("Whisper's weights", "mlassay answers in their place", Cause.SUPPLIED)
            parts = {f"n_{part}_{name}": size for part in ("audio", "text") for name, size in _LEAST.items()}
            return whisper.Whisper(whisper.ModelDimensions(**_SIZES, **parts))

        if hasattr(whisper, "ModelDimensions"):  # a database has the same name
            whisper.load_model = load_model
            whisper.transcribe = whisper.Whisper.transcribe = transcribe

    after_import("whisper", adapt)
