"""Decodes a Speech request's audio."""

import io
from typing import Any

import soundfile
from scipy.signal import resample_poly

from .errors import BadInput
from .question import Json, Question

RATE = 16000

_HEADERS = (b"RIFF", b"fLaC", b"OggS", b"FORM", b".snd")
_BARE = {"LINEAR16": "PCM_16", "MULAW": "ULAW", "ALAW": "ALAW"}


def read_sound(question: Question, config: Json) -> Any:
    """The first channel at RATE. A file's own header counts for more than the config."""
    content = question.content
    layout = {}
    if config.get("encoding") in _BARE and not content.startswith(_HEADERS):
        layout = {
            "format": "RAW",
            "subtype": _BARE[config["encoding"]],
            "endian": "LITTLE",
            "samplerate": int(config.get("sampleRateHertz") or RATE),
            "channels": int(config.get("audioChannelCount") or 1),
        }
    try:
        samples, rate = soundfile.read(io.BytesIO(content), dtype="float32", always_2d=True, **layout)
    except soundfile.SoundFileError as error:
        raise BadInput(
            f"{question.file} can't be decoded: give WAV, FLAC, Ogg, MP3, or bare LINEAR16, MULAW or ALAW samples"
        ) from error
    return resample_poly(samples[:, 0], RATE, rate) if len(samples) else samples[:, 0]
