"""Asks the engine, which knows version 1 of each service, on behalf of any version."""

import re
from typing import Any, List, Optional

from ..base.channel import Message
from ..cases.asker import Asker

_BETA = re.compile(r"^/google\.cloud\.(?:vision|language|speech)(\.v1(?:p\d)?beta\d\.)")
_LANGUAGE_2 = "/google.cloud.language.v2.LanguageService/"
# Its categories and its moderation are not those of version 1.
_LIKE_VERSION_1 = ("AnalyzeSentiment", "AnalyzeEntities", "AnnotateText")


def ask(asker: Asker, method: str, request: Message, site: Optional[Message]) -> Message:
    """As `Asker.service`."""
    beta = _BETA.match(method)
    if beta:
        return _ask_for_beta(asker, method, beta.group(1), request, site)
    is_like_version_1 = method.startswith(_LANGUAGE_2) and method.endswith(_LIKE_VERSION_1)
    if is_like_version_1 and not request.get("features", {}).get("classifyText"):
        return _ask_for_language_2(asker, method, request, site)
    return asker.service(method, request, site)


def below(pointer: str, origins: List[Message]) -> List[Message]:
    """The origins of one part of an answer."""
    return [
        {**origin, "pointer": origin["pointer"][len(pointer) :]}
        for origin in origins
        if origin["pointer"].startswith(pointer + "/")
    ]


def _ask_for_beta(asker: Asker, method: str, version: str, request: Message, site: Optional[Message]) -> Message:
    config = request.get("streamingConfig", request).get("config", {})
    if config.get("enableSpeakerDiarization"):
        config.setdefault("diarizationConfig", {"enableSpeakerDiarization": True})
    reply = asker.service(method.replace(version, ".v1."), request, site)
    if "done" in reply["answer"]:
        for packed in (reply["answer"]["metadata"], reply["answer"]["response"]):
            packed["@type"] = packed["@type"].replace(".v1.", version)
    return reply


def _ask_for_language_2(asker: Asker, method: str, request: Message, site: Optional[Message]) -> Message:
    document = request.get("document", {})
    if "languageCode" in document:
        document["language"] = document.pop("languageCode")
    reply = asker.service(method.replace(".v2.", ".v1."), request, site)
    answer = reply["answer"]
    answer.update(languageCode=answer.pop("language", "en"), languageSupported=True)
    origins = {origin["pointer"]: origin for origin in reply["origins"]}
    for index, entity in enumerate(answer.get("entities", ())):
        _update_entity(entity, f"/entities/{index}", origins)
    return {"answer": answer, "origins": list(origins.values())}


def _update_entity(entity: Any, pointer: str, origins: Message) -> None:
    """It has no salience and no links. The drawn share serves as its mentions' probability, which is never 0."""
    share, origin = entity.pop("salience", 0), origins.pop(pointer + "/salience", None)
    for key in ("wikipedia_url", "mid"):
        entity.get("metadata", {}).pop(key, None)
    for index, mention in enumerate(entity.get("mentions", ())):
        mention["probability"] = share or 1.0
        if share and origin:
            place = f"{pointer}/mentions/{index}/probability"
            origins[place] = {**origin, "pointer": place}
