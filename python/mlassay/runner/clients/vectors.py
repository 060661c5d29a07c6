"""Spells out the embeddings that the engine only describes, since a report has no use for a thousand numbers."""

import base64
import math
import random
import struct
from typing import Any, List

from ..watch import suspected_lacks

_KEYS = {"vector_of", "closeness", "seed"}


def spelled_out(answer: Any, is_packed: bool) -> Any:
    if isinstance(answer, list):
        return [spelled_out(item, is_packed) for item in answer]
    if not isinstance(answer, dict):
        return answer
    if set(answer) - {"is_length_guessed"} != _KEYS:
        return {key: spelled_out(item, is_packed) for key, item in answer.items()}
    if "is_length_guessed" in answer:
        suspected_lacks.guessed_lengths.add(str(answer["vector_of"]))
    values = _vector(answer["vector_of"], answer["closeness"], answer["seed"])
    return base64.b64encode(struct.pack(f"<{len(values)}f", *values)).decode() if is_packed else values


def _vector(size: int, closeness: float, seed: int) -> List[float]:
    """Of length one. Two texts' have about the product of their closenesses as their cosine."""
    draw = random.Random(seed).random
    own = [draw() - 0.5 for _ in range(size - 1)]
    scale = math.sqrt((1 - closeness**2) / (sum(value**2 for value in own) or 1))
    return [closeness, *(round(value * scale, 8) for value in own)]
