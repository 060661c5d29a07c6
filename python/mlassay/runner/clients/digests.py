"""Every picture and sound passes through here on its way to the engine, which gets a digest in its place."""

import hashlib
from typing import List

from ..base.channel import Message
from ..cases import sample

# A microphone's stream of requests never ends.
MOST_STREAMED_REQUESTS = 50


def digest(content: bytes) -> str:
    name = hashlib.sha256(content).hexdigest()
    sample.keep_sent(content, name)
    return name


def joined(requests: List[Message]) -> Message:
    """One request for a whole stream. A field that comes again, such as the audio, becomes a digest of its digests."""
    whole: Message = {}
    for request in requests:
        for name, value in request.items():
            is_chunk = isinstance(value, str) and name in whole
            whole[name] = hashlib.sha256(f"{whole[name]}{value}".encode()).hexdigest() if is_chunk else value
    return whole
