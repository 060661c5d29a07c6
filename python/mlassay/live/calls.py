"""Makes one call from REST JSON, and gives its answer as REST JSON."""

import os
from typing import Any, Dict, Iterator

from .clients import sdk_of
from .errors import Json, Refused, is_about_credentials

SECONDS = 120
# The service takes at most 25 KB in one message of a stream.
CHUNK = 16000

FEATURES = [
    "label_detection",
    "object_localization",
    "face_detection",
    "text_detection",
    "document_text_detection",
    "landmark_detection",
    "logo_detection",
    "safe_search_detection",
    "image_properties",
    "crop_hints",
    "web_detection",
]
ANALYSES = [
    "analyze_sentiment",
    "analyze_entities",
    "analyze_entity_sentiment",
    "analyze_syntax",
    "classify_text",
    "annotate_text",
]
CALLS = {
    "vision": FEATURES,
    "language": ANALYSES,
    "speech": ["recognize", "long_running_recognize", "streaming_recognize"],
}


def send(service: str, method: str, client: Any, content: bytes, settings: Json) -> Json:
    sender = {"vision": _vision, "language": _language, "speech": _speech}[service]
    return sender(sdk_of(service), method, client, content, settings)


def _limits() -> Dict[str, Any]:
    """The SDK would also repeat a call that ran out of time, which may have been paid for."""
    from google.api_core import exceptions, retry

    try:
        seconds = float(os.environ.get("MLASSAY_LIVE_TIMEOUT") or SECONDS)
    except ValueError:
        seconds = 0
    if not 0 < seconds < 1e6:
        raise Refused("MLASSAY_LIVE_TIMEOUT must be a positive number of seconds", fatal=True)

    def is_unavailable(error: Exception) -> bool:
        return isinstance(error, exceptions.ServiceUnavailable) and not is_about_credentials(error)

    return {"timeout": seconds, "retry": retry.Retry(is_unavailable, initial=0.25, deadline=min(seconds, 20))}


def _message(kind: Any, fields: Json) -> Any:
    from google.protobuf import json_format

    try:
        return kind.wrap(json_format.ParseDict(fields, kind.pb()()))
    except json_format.ParseError as error:
        raise Refused(f"the installed client doesn't take these settings: {error}", fatal=False) from error


def _json(message: Any) -> Json:
    from google.protobuf import json_format

    return dict(json_format.MessageToDict(type(message).pb(message)))


def _vision(sdk: Any, method: str, client: Any, content: bytes, settings: Json) -> Json:
    feature = {name: settings[name] for name in ("maxResults", "model") if name in settings}
    rest = {name: value for name, value in settings.items() if name not in feature}
    request = _message(sdk.AnnotateImageRequest, {**rest, "features": [{**feature, "type": method.upper()}]})
    request.image = sdk.Image(content=content)
    return _json(client.batch_annotate_images(requests=[request], **_limits()).responses[0])


def _language(sdk: Any, method: str, client: Any, content: bytes, settings: Json) -> Json:
    document = {"type": "PLAIN_TEXT", **settings.get("document", {}), "content": content.decode("utf-8", "replace")}
    kind = getattr(sdk, method.title().replace("_", "") + "Request")
    return _json(getattr(client, method)(request=_message(kind, {**settings, "document": document}), **_limits()))


def _speech(sdk: Any, method: str, client: Any, content: bytes, settings: Json) -> Json:
    limits = _limits()
    if method == "streaming_recognize":
        streaming = settings.get("streamingConfig", settings)
        if getattr(client.transport, "kind", "grpc") != "rest":
            return _stream(sdk, client, content, streaming, limits["timeout"])
        # REST has no streams.
        method, settings = "recognize", {"config": streaming.get("config", {})}
    request = _message(getattr(sdk, method.title().replace("_", "") + "Request"), settings)
    request.audio = sdk.RecognitionAudio(content=content)
    response = getattr(client, method)(request=request, **limits)
    return _json(response if method == "recognize" else response.result(timeout=limits["timeout"]))


def _stream(sdk: Any, client: Any, content: bytes, streaming: Json, seconds: float) -> Json:
    """The final results, in the form of recognize's answer."""

    def chunks() -> Iterator[Any]:
        for start in range(0, len(content), CHUNK):
            yield sdk.StreamingRecognizeRequest(audio_content=content[start : start + CHUNK])

    config = _message(sdk.StreamingRecognitionConfig, streaming)
    results = []
    # A second try would go on with half the audio gone.
    for response in map(_json, client.streaming_recognize(config, chunks(), retry=None, timeout=seconds)):
        if "error" in response:
            return {"error": response["error"]}
        for result in response.get("results", []):
            if result.pop("isFinal", False):
                result.pop("stability", None)
                results.append(result)
    return {"results": results} if results else {}
