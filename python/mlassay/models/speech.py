"""Speech's three ways to recognize, by Whisper."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForSpeechSeq2Seq, AutoProcessor

from .errors import BadInput
from .hub import Hub, Source
from .question import Json, Question, present
from .sounds import RATE, read_sound
from .vocabulary import Vocabulary

WINDOW = 30 * RATE  # what Whisper hears at once
FRAME = RATE // 50
# Whisper makes up words for silence and noise. These two catch most of that.
SILENT = 0.002
LEAST_CONFIDENCE = 0.3


class Whisper:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModelForSpeechSeq2Seq)
        if self._model.config.model_type != "whisper":
            raise ValueError("it is not a Whisper model")
        self._processor = source.load(AutoProcessor)

    def _prompt(self, language: str) -> list[int]:
        config = self._model.generation_config
        if not getattr(config, "is_multilingual", False):
            known, task = language == "en", []
        else:
            known = f"<|{language}|>" in config.lang_to_id
            task = [config.lang_to_id.get(f"<|{language}|>"), config.task_to_id["transcribe"]]
        if not known:
            raise BadInput(f'{self.name} does not know the language "{language}"')
        return [config.decoder_start_token_id, *task, config.no_timestamps_token_id]

    def hear(self, samples: Any, language: str) -> tuple[str, float]:
        """The words, and the mean chance of their tokens."""
        prompt = self._prompt(language)
        features = self._processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        heard = self._model.get_encoder()(features)
        output = self._model.generate(
            encoder_outputs=heard,
            decoder_input_ids=torch.tensor([prompt]),
            # Faster than anyone speaks, so it only cuts off a model that repeats itself.
            max_new_tokens=min(400, 16 + 12 * len(samples) // RATE),
            return_dict_in_generate=True,
            output_scores=True,
            **({"language": language, "task": "transcribe"} if len(prompt) > 2 else {}),
        )
        chance = torch.cat(output.scores).log_softmax(dim=-1).max(dim=-1).values.mean().exp()
        text = self._processor.batch_decode(output.sequences, skip_special_tokens=True)[0]
        return re.sub(r"\[[^]]*\]|\([^)]*\)|♪", " ", text), float(chance)


def _loudness(samples: Any) -> Any:
    return samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)


def _utterances(samples: Any) -> Iterator[tuple[int, int]]:
    """Stretches with sound that fit the window. A long one is cut at its quietest late moment."""
    start = 0
    while start < len(samples):
        end = min(start + WINDOW, len(samples))
        if end < len(samples):
            late = end - WINDOW // 3
            end = late + FRAME * int(_loudness(samples[late:end]).argmin())
        loud = np.flatnonzero(_loudness(samples[start:end]) > SILENT)
        if len(loud):
            yield start + FRAME * int(loud[0]), start + FRAME * int(loud[-1] + 1)
        start = end


def _unpunctuated(text: str) -> str:
    """Google writes neither punctuation nor a sentence's capital unless it is asked to."""
    text = re.sub(r"(^\W*|[.!?]\s+)(?!I\b)(\w)(?![A-Z])", lambda match: match[1] + match[2].lower(), text)
    return re.sub(r"[.,:;](?!\d)|[!?¿¡\"…]", " ", text)


def _duration(samples: float) -> str:
    return f"{round(samples / RATE, 1):.3f}s"


class Speech:
    def __init__(self, hub: Hub) -> None:
        self._whisper, self.name = hub.load("SPEECH", Whisper)

    def knows(self, label: str, vocabulary: Vocabulary | None) -> bool:
        return any(map(str.isalnum, label))

    def answer(self, question: Question) -> Json:
        config = question.settings.get("streamingConfig", question.settings).get("config") or {}
        code = (config.get("languageCode") or "en-US").lower()
        language = code.split("-")[0]
        samples = read_sound(question, config)
        results: list[Json] = []
        for start, end in _utterances(samples):
            with_margin = samples[max(0, start - 5 * FRAME) : end + 5 * FRAME]
            text, confidence = self._whisper.hear(with_margin, {"cmn": "zh", "iw": "he"}.get(language, language))
            words = (text if config.get("enableAutomaticPunctuation") else _unpunctuated(text)).split()
            if confidence < LEAST_CONFIDENCE or not any(map(str.isalnum, text)):
                continue
            best: Json = {"transcript": (" " if results else "") + " ".join(words), "confidence": round(confidence, 6)}
            if config.get("enableWordTimeOffsets") or config.get("enableWordConfidence"):
                best["words"] = _words(words, start, end, best["confidence"], config)
            results.append({"alternatives": [best], "resultEndTime": _duration(end), "languageCode": code})
        return present(results=results)


def _words(words: list[str], start: int, end: int, confidence: float, config: Json) -> list[Json]:
    """The times are estimates: words share the utterance by their lengths."""
    letters = [0, *itertools.accumulate(len(word) + 1 for word in words)]
    times = [_duration(start + (end - start) * count / letters[-1]) for count in letters]
    return [
        {
            "word": word,
            **({"startTime": times[i], "endTime": times[i + 1]} if config.get("enableWordTimeOffsets") else {}),
            **({"confidence": confidence} if config.get("enableWordConfidence") else {}),
        }
        for i, word in enumerate(words)
    ]
