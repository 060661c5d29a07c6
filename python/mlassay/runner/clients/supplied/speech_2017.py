"""`speech.Client()`, as in google-cloud-speech 0.26, with the names that it had shortly before."""

import functools
import itertools
from typing import Any, Dict, Iterator, List, Optional

from ...cases.asker import Asker
from ...tracking.tracker import plain
from ..digests import MOST_STREAMED_REQUESTS, digest, joined
from . import records
from .records import Record, each, retyped
from .scalars import float32

Encoding = records.constants("Encoding", "LINEAR16 FLAC MULAW AMR AMR_WB OGG_OPUS SPEEX_WITH_HEADER_BYTE")
_METHODS = "/google.cloud.speech.v1.Speech/"
_CHUNK = 1600  # bytes


class Operation:
    """It is complete once it has been polled, and only then has results."""

    def __init__(self, name: str, results: List[Record]) -> None:
        self.name, self.complete, self._results = name, False, results
        self.results: Optional[List[Record]] = None

    def poll(self) -> bool:
        if self.complete:
            raise ValueError("The operation has completed.")
        self.complete, self.results = True, _some(self._results)
        return True


class Sample:
    def __init__(
        self,
        content: Optional[bytes] = None,
        source_uri: Optional[str] = None,
        stream: Any = None,
        encoding: Optional[str] = None,
        sample_rate_hertz: Optional[int] = None,
        client: Any = None,
        sample_rate: Optional[int] = None,
    ) -> None:
        if [content, source_uri, stream].count(None) != 2:
            raise ValueError("A sample needs exactly one of content, source_uri and stream.")
        if not hasattr(Encoding, encoding or ""):
            raise ValueError(f"Invalid encoding: {encoding}")
        self.content, self.source_uri, self.stream, self.encoding = content, source_uri, stream, encoding
        self.sample_rate = self.sample_rate_hertz = sample_rate_hertz or sample_rate
        self._client = client

    def _config(self, language_code: Optional[str] = None, max_alternatives: Any = None, *_: Any, **__: Any) -> Any:
        """Hints and the filter of profanity change nothing in an answer."""
        return {"languageCode": plain(language_code) or "en-US", "maxAlternatives": plain(max_alternatives) or 1}

    def _ask(self, rpc: str, config: Any) -> Any:
        audio = {"uri": self.source_uri} if self.content is None else {"content": digest(self.content)}
        return self._client._ask(rpc, {"config": config, "audio": audio})

    def recognize(self, *values: Any, **options: Any) -> List[Record]:
        return _some(each(_result, self._ask("Recognize", self._config(*values, **options)).get("results")))

    def long_running_recognize(self, *values: Any, **options: Any) -> Operation:
        operation = self._ask("LongRunningRecognize", self._config(*values, **options))
        return Operation(operation["name"], each(_result, operation["response"].get("results")))

    sync_recognize, async_recognize = recognize, long_running_recognize

    def streaming_recognize(
        self, *values: Any, single_utterance: bool = False, interim_results: bool = False, **options: Any
    ) -> Iterator[Record]:
        switches = {"singleUtterance": single_utterance, "interimResults": interim_results}
        config = {"config": self._config(*values, **options), **{name: True for name, on in switches.items() if on}}
        chunks = itertools.takewhile(bool, (self.stream.read(_CHUNK) for _ in range(MOST_STREAMED_REQUESTS)))
        request = joined([{"streamingConfig": config}, *({"audioContent": digest(chunk)} for chunk in chunks)])
        for response in self._client._ask("StreamingRecognize", request):
            for result in response.get("results", ()):
                yield _result(result, is_final=result.get("isFinal", False), stability=result.get("stability", 0.0))


@functools.lru_cache(maxsize=None)
def names(asker: Asker) -> Dict[str, Any]:
    class Client(records.Client):
        def sample(self, *values: Any, **options: Any) -> Sample:
            sample = Sample(*values, **options)
            sample._client = self
            return sample

        def _ask(self, rpc: str, request: Any) -> Any:
            return asker.service_json(_METHODS + rpc, request)

    return {kind.__name__: kind for kind in (Client, Sample, Encoding)}


def _some(results: List[Record]) -> List[Record]:
    if not results:
        raise ValueError("No results were returned from the API")
    return results


def _result(result: Any, **more: Any) -> Record:
    alternatives = each(_alternative, result["alternatives"])
    return Record(**vars(alternatives[0]), alternatives=alternatives, **more)


def _alternative(alternative: Any) -> Record:
    confidence = alternative.get("confidence")
    return Record(
        transcript=alternative["transcript"], confidence=retyped(float32, confidence) if plain(confidence) else None
    )
