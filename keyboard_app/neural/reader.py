"""The loaded model: a passage in, the probability of each next token out."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from keyboard_app.language.vocabulary import Vocabulary
from keyboard_app.neural import store
from keyboard_app.neural.blending import Blender
from keyboard_app.neural.first_tokens import first_tokens
from keyboard_app.neural.network import Network
from keyboard_app.neural.priming import PRIMING

# A passage with too many tokens loses its start in such steps, so that the cache serves between them.
_DROPPED = 256


class Reader:
    def __init__(self, profile: Path, vocabulary: Vocabulary) -> None:
        stored = store.find(profile)
        stored.verify()
        self._tokenizer = Tokenizer.from_file(str(stored.folder / store.TOKENIZER)).compile()
        self.first_tokens = first_tokens(vocabulary, self._tokenizer)
        self.blender = Blender(vocabulary, self.first_tokens)
        self._network = Network(stored.folder, stored.shape)
        self._priming = self._encode(PRIMING)
        self._network.logits(self._priming)

    def next_tokens(self, passage: str, is_stale: Callable[[], bool] = lambda: False) -> NDArray[np.float32] | None:
        """None if the work became stale or was interrupted."""
        tokens = self._encode(passage)
        while len(self._priming) + len(tokens) > store.POSITIONS:
            del tokens[:_DROPPED]
        logits = self._network.logits(self._priming + tokens, is_stale)
        if logits is None:
            return None
        weights = np.exp(logits - logits.max())
        return weights / weights.sum()

    def interrupt(self) -> None:
        self._network.interrupt()

    def _encode(self, text: str) -> list[int]:
        # Someone who types "<|endoftext|>" means those characters.
        return list(self._tokenizer.encode(text, encode_special_tokens=True).ids)
