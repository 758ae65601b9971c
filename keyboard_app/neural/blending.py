"""Mixes the network's next-token probabilities into the word scores of the table and the layers on it."""

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import FIRST_WORD_ID, Vocabulary
from keyboard_app.neural.first_tokens import ALL_CAPITALS, CAPITAL, SMALL
from keyboard_app.prediction.context import Context
from keyboard_app.prediction.ranking import Scores

# benchmarks/fitting/neural_blend.py fits these for keystrokes saved.
# The network's weight in a geometric mean with the table. It grows from the least to the most with the context, and
# is half-way after so many tokens.
_LEAST_TRUST = 0.55
_MOST_TRUST = 0.95
_HALF_WAY_TOKENS = 4.0
# The network can lower a word to this part of the table's probability, and no further.
_FLOOR = 0.02
# Any word may be written with a capital, and any name without.
_LEAST_CAPITAL_SHARE = 0.02
_MOST_CAPITAL_SHARE = 0.95
_SMALL_AT_SENTENCE_START = 0.15

_TINY = 1e-12


class Blender:
    def __init__(self, vocabulary: Vocabulary, first_tokens: NDArray[np.intp]) -> None:
        self._first_tokens = first_tokens
        shares = vocabulary.capitals[FIRST_WORD_ID:] / np.float32(255)
        capitals: Scores = np.clip(shares, _LEAST_CAPITAL_SHARE, _MOST_CAPITAL_SHARE)
        self._in_sentence: dict[int, Scores] = {SMALL: 1 - capitals, CAPITAL: capitals}

    def blend(self, scores: Scores, next_tokens: NDArray[np.float32], before: str, context: Context) -> None:
        """Share the words' total anew. Marks keep their scores, and a score of 0 stays 0."""
        words = scores[FIRST_WORD_ID:]
        if not (total := words.sum()):
            return
        table = words / total
        ratios = self._ratios(table, next_tokens, before, context)
        ratios += _FLOOR * max(float(np.einsum("i,i", ratios, table)), _TINY)
        seen = len(context.ids) - 1
        ratios **= _LEAST_TRUST + (_MOST_TRUST - _LEAST_TRUST) * seen / (seen + _HALF_WAY_TOKENS)
        table *= ratios
        table /= table.sum()
        np.multiply(table, total, out=words)

    def _ratios(self, table: Scores, next_tokens: NDArray[np.float32], before: str, context: Context) -> Scores:
        """Each word's probability by the network, over its probability by the table.

        The words that start with a token share its probability as they share the table's.
        """
        cases = self._cases(context)
        ratios = np.zeros_like(table)
        for spaced in _spacings(before):
            firsts = self._first_tokens[spaced]
            expected = sum(np.bincount(firsts[case], table * share, len(next_tokens)) for case, share in cases.items())
            token_ratios = (next_tokens / (expected + _TINY)).astype(np.float32)
            for case, share in cases.items():
                ratios += token_ratios.take(firsts[case]) * share
        return ratios

    def _cases(self, context: Context) -> dict[int, float] | dict[int, Scores]:
        """How likely each word is to be written in each letter case."""
        if context.all_caps:
            return {ALL_CAPITALS: 1.0}
        return {SMALL: _SMALL_AT_SENTENCE_START, CAPITAL: 1.0} if context.starts_sentence else self._in_sentence


def _spacings(before: str) -> tuple[int, ...]:
    """Whether a space comes before the word. Straight after a mark, it may or may not."""
    if not before.strip() or before.rstrip(" \t").endswith(("\n", "\r")):
        return (0,)
    return (1,) if before[-1].isspace() else (0, 1)
