"""A microphone for `speech_recognition` that needs no PyAudio, and in which someone always speaks."""

import math
import struct
from typing import Any, Callable, Optional

from ..cases.asker import Asker

_RATE = 16000
_PHRASE_SECONDS = 0.25
_BACKGROUND_PHRASES = 2
_TONE = b"".join(struct.pack("<h", int(8000 * math.sin(2 * math.pi * step / 40))) for step in range(40))


class _Stream:
    reads = 0

    def read(self, frames: int) -> bytes:
        """A tone that starts with a serial number, since the same sound would get the same transcript."""
        _Stream.reads += 1
        sound = struct.pack("<I", _Stream.reads) + _TONE * (frames * 2 // len(_TONE) + 1)
        return sound[: frames * 2]

    def close(self) -> None:
        """There is no device."""


def connect(asker: Asker, package: Any) -> None:
    class Microphone(package.AudioSource):  # type: ignore[misc]
        def __init__(self, device_index: Any = None, sample_rate: Optional[int] = None, chunk_size: int = 1024) -> None:
            asker.obstacles.substitute("speech_recognition.Microphone", "a test has no microphone")
            self.device_index, self.SAMPLE_RATE, self.CHUNK = device_index, sample_rate or _RATE, chunk_size
            self.SAMPLE_WIDTH = 2
            self.stream: Optional[_Stream] = None

        def __enter__(self) -> Any:
            assert self.stream is None, "The microphone is already open"
            self.stream = _Stream()
            return self

        def __exit__(self, *_: Any) -> None:
            self.stream = None

        @staticmethod
        def list_microphone_names() -> Any:
            return ["default"]

        @staticmethod
        def list_working_microphones() -> Any:
            return {0: "default"}

    def phrase(source: Any) -> Any:
        assert source.stream is not None, "The microphone must be opened, by `with`, before it is used"
        sound = source.stream.read(int(source.SAMPLE_RATE * _PHRASE_SECONDS))
        return package.AudioData(sound, source.SAMPLE_RATE, source.SAMPLE_WIDTH)

    def for_microphone(name: str, instead: Callable[..., Any]) -> None:
        """The real methods would wait for a pause, or read for as long as they are told."""
        real = getattr(package.Recognizer, name)

        def method(recognizer: Any, source: Any, *values: Any, **options: Any) -> Any:
            if isinstance(source, Microphone):
                return instead(source, **options)
            return real(recognizer, source, *values, **options)

        setattr(package.Recognizer, name, method)

    def listen_in_background(recognizer: Any, source: Any, callback: Any, phrase_time_limit: Any = None) -> Any:
        """The phrases come before it returns, since a thread would outlive the case."""
        for _ in range(_BACKGROUND_PHRASES):
            with source:
                audio = recognizer.listen(source)
            callback(recognizer, audio)
        return lambda wait_for_stop=True: None

    for_microphone("listen", lambda source, stream=False, **_: iter([phrase(source)]) if stream else phrase(source))
    for_microphone("record", lambda source, **_: phrase(source))
    for_microphone("adjust_for_ambient_noise", lambda source, **_: phrase(source) and None)
    package.Recognizer.listen_in_background = listen_in_background
    package.Microphone = Microphone
