"""The inputs of the three baselines in Keeper's evaluation: real ones, the same with noise, and fuzzed ones."""

import csv
import functools
import io
import random
import subprocess
import wave
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from scipy.signal import resample_poly

REAL, NOISY, FUZZED = "real inputs", "with noise", "fuzzed"
RATE = 16000
# The paper gives no figures for these.
NOISE_LEVELS = 25
FUZZED_SIDE = 224
MOST_FUZZED_BYTES = 4096


class Inputs:
    """A numbered series for each baseline and medium, which every program gets alike."""

    def __init__(self, photos: Path, texts: Path) -> None:
        self._photos = sorted(photos.glob("*/*.jpg"))
        with texts.open(encoding="utf-8", newline="") as file:
            self._texts = [row["text"] for row in csv.DictReader(file)]
        for series in (self._photos, self._texts):
            random.Random(0).shuffle(series)
        self.get: Callable[[str, str, int], bytes] = functools.cache(self._make)

    def _make(self, baseline: str, medium: str, number: int) -> bytes:
        chance = random.Random(f"{baseline} {medium} {number}")
        if baseline == FUZZED:
            return _fuzzed(medium, chance)
        if medium == "picture":
            photo = self._photos[number % len(self._photos)].read_bytes()
            return _with_gaussian_noise(photo, chance) if baseline == NOISY else photo
        words = self._texts[number % len(self._texts)].split()
        if medium == "sound":  # the paper adds no noise to sounds
            return _spoken(" ".join(words))
        if baseline == NOISY and chance.random() < 0.5:
            chance.shuffle(words)
        return " ".join(words).encode()


def _fuzzed(medium: str, chance: random.Random) -> bytes:
    if medium == "text":
        return bytes(chance.choices(range(32, 127), k=chance.randint(1, 140)))
    levels = np.frombuffer(chance.randbytes(2 * chance.randint(1, MOST_FUZZED_BYTES // 2)), np.uint8)
    if medium == "sound":
        return _wav(np.resize(levels.view(np.int16), RATE))
    return _png(np.resize(levels, (FUZZED_SIDE, FUZZED_SIDE, 3)))


def _with_gaussian_noise(photo: bytes, chance: random.Random) -> bytes:
    pixels = np.asarray(Image.open(io.BytesIO(photo)).convert("RGB"))
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, NOISE_LEVELS, pixels.shape)
    return _png((pixels + noise).clip(0, 255).astype(np.uint8))


def _spoken(text: str) -> bytes:
    speech = subprocess.run(["espeak-ng", "--stdout"], input=text.encode(), capture_output=True, check=True).stdout
    with wave.open(io.BytesIO(speech)) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
        return _wav(resample_poly(samples.astype(float), RATE, sound.getframerate()).clip(-32768, 32767))


def _png(pixels: Any) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    return file.getvalue()


def _wav(samples: Any) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(samples.astype(np.int16).tobytes())
    return file.getvalue()
