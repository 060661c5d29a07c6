"""Continues an opening into a sentence, with a small language model."""

import hashlib
import inspect

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from .documents import sentence_spans
from .hub import Source

MAX_TOKENS = 32
TOP_K = 40


class Writer:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self._model = source.model(AutoModelForCausalLM)
        self._tokenizer = source.load(AutoTokenizer)
        # transformers 5 renamed this parameter.
        self._memory = "cache" if "cache" in inspect.signature(self._model.forward).parameters else "past_key_values"

    def sentence(self, opening: str, seed: str) -> str:
        """Starts with the opening. The same opening and seed give the same sentence."""
        digest = hashlib.sha256(f"{seed} {opening}".encode()).digest()
        random = torch.Generator().manual_seed(int.from_bytes(digest[:7], "big"))
        opening = opening.rstrip()
        tokens = [self._tokenizer.eos_token_id, *self._tokenizer.encode(opening, add_special_tokens=False)[-256:]]
        written: list[int] = []
        memory, rest = {self._memory: DynamicCache()}, ""
        for _ in range(MAX_TOKENS):
            output = self._model(torch.tensor([tokens]), use_cache=True, **memory)
            best = output.logits[0, -1].topk(TOP_K)
            if not written and opening:
                # A new word must follow, or "Paris" could become "Parisian".
                apart = [self._tokenizer.decode([token]).startswith(" ") for token in best.indices.tolist()]
                best.values[~torch.tensor(apart)] -= 1e4
            tokens = [int(best.indices[torch.multinomial(best.values.softmax(0), 1, generator=random)])]
            written += tokens
            rest = self._tokenizer.decode(written, skip_special_tokens=True).replace("\ufffd", "")
            if tokens == [self._tokenizer.eos_token_id] or "\n" in rest.lstrip() or len(sentence_spans(rest)) > 1:
                break
        end = sentence_spans(rest)[0][1] if rest.strip() else 0
        text = (opening + " " + " ".join(rest[:end].split())).strip()
        return text if text.rstrip("\"')”").endswith((".", "!", "?")) else text.rstrip(",;:") + "."
