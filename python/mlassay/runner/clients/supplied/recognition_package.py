"""`speech_recognition` where it is missing. Its microphone and its transcripts are added as to the real one."""

import io
import wave
from types import ModuleType, SimpleNamespace
from typing import Any, Optional

from ...cases.asker import Asker
from ...watch.substitutes import Cause
from .finder import stub

_ERRORS = ("WaitTimeoutError", "RequestError", "UnknownValueError", "SetupError")


class AudioData:
    """The sound keeps its rate and width, whichever are asked for."""

    def __init__(self, frame_data: bytes, sample_rate: int, sample_width: int) -> None:
        assert sample_rate > 0 and 1 <= sample_width <= 4, "The sample rate or width is impossible"
        self.frame_data, self.sample_rate, self.sample_width = frame_data, sample_rate, int(sample_width)

    @classmethod
    def from_file(cls, file_path: str) -> "AudioData":
        with AudioFile(file_path) as source:
            return Recognizer().record(source)

    def get_segment(self, start_ms: Optional[float] = None, end_ms: Optional[float] = None) -> "AudioData":
        start, end = (
            None if time is None else int(time * self.sample_rate / 1000) * self.sample_width
            for time in (start_ms, end_ms)
        )
        return AudioData(self.frame_data[start:end], self.sample_rate, self.sample_width)

    def get_raw_data(self, convert_rate: Any = None, convert_width: Any = None) -> bytes:
        return self.frame_data

    def get_wav_data(self, convert_rate: Any = None, convert_width: Any = None) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            sound.setparams((1, self.sample_width, self.sample_rate, 0, "NONE", "not compressed"))
            sound.writeframes(self.frame_data)
        return file.getvalue()

    # The standard library writes neither format, and the services here take any sound.
    get_flac_data = get_aiff_data = get_wav_data


class AudioSource:
    pass


class AudioFile(AudioSource):
    CHUNK = 4096

    def __init__(self, filename_or_fileobject: Any) -> None:
        is_file = isinstance(filename_or_fileobject, str) or hasattr(filename_or_fileobject, "read")
        assert is_file, "An audio file is a path, as a string, or an open file"
        self.filename_or_fileobject = filename_or_fileobject
        self.stream: Any = None
        self.DURATION: Optional[float] = None

    def __enter__(self) -> "AudioFile":
        try:
            with wave.open(self.filename_or_fileobject, "rb") as sound:
                channels, self.SAMPLE_WIDTH, self.SAMPLE_RATE, self.FRAME_COUNT = sound.getparams()[:4]
                frames = sound.readframes(self.FRAME_COUNT)
        except (wave.Error, EOFError):
            raise ValueError("Audio file could not be read as PCM WAV") from None
        width = self.SAMPLE_WIDTH
        if channels > 1:  # the first stands for them all
            frames = b"".join(frames[at : at + width] for at in range(0, len(frames), width * channels))
        rest = io.BytesIO(frames)
        self.stream = SimpleNamespace(read=lambda size=-1: rest.read(size * width))
        self.DURATION = self.FRAME_COUNT / self.SAMPLE_RATE
        return self

    def __exit__(self, *_: Any) -> None:
        self.stream = self.DURATION = None


class Recognizer:
    def __init__(self) -> None:
        self.energy_threshold, self.dynamic_energy_threshold = 300, True
        self.dynamic_energy_adjustment_damping, self.dynamic_energy_ratio = 0.15, 1.5
        self.pause_threshold, self.phrase_threshold, self.non_speaking_duration = 0.8, 0.3, 0.5
        self.operation_timeout = None

    def record(self, source: Any, duration: Optional[float] = None, offset: Optional[float] = None) -> AudioData:
        assert getattr(source, "stream", None) is not None, "The source must be opened, by `with`, before it is used"
        source.stream.read(int((offset or 0) * source.SAMPLE_RATE))
        frames = source.stream.read(int(duration * source.SAMPLE_RATE) if duration else -1)
        return AudioData(frames, source.SAMPLE_RATE, source.SAMPLE_WIDTH)

    def listen(self, source: Any, timeout: Any = None, phrase_time_limit: Any = None, *_: Any, **__: Any) -> AudioData:
        return self.record(source, phrase_time_limit)

    def adjust_for_ambient_noise(self, source: Any, duration: float = 1) -> None:
        self.record(source, duration)


def fill(asker: Asker, module: ModuleType) -> None:
    def other_service(_: Recognizer, name: str) -> Any:
        if not name.startswith("recognize_"):
            raise AttributeError(f"'Recognizer' object has no attribute {name!r}")
        return stub(asker, "speech_recognition.Recognizer." + name)

    asker.obstacles.substitute(module.__name__, "it is not installed", Cause.NOT_INSTALLED)
    setattr(Recognizer, "__getattr__", other_service)
    vars(module).update({kind.__name__: kind for kind in (AudioData, AudioSource, AudioFile, Recognizer)})
    vars(module).update({name: type(name, (Exception,), {"__module__": module.__name__}) for name in _ERRORS})
    vars(module).update(WavFile=AudioFile, __version__="3.18.0")
