"""A corpus as blocks of numbered tokens, with the counts of each written form."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from keyboard_app.language.tokenizer import INVITE_CAPITAL, MARKS
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.spool import Spool, Stored
from model_builder.text.encoding import encode_texts
from model_builder.text.pieces import form_numbering
from model_builder.text.sources import Text

_INVITES_CAPITAL = np.array([mark in INVITE_CAPITAL for mark in MARKS] + [False])


@dataclass(frozen=True)
class Block:
    source: int
    tokens: Stored  # Indexes into Corpus.forms. The first and the last are LINE.


@dataclass(frozen=True)
class Corpus:
    # The marks, then the words as written. Their order depends on which worker saw what,
    # so nothing that is built may depend on it.
    forms: list[str]
    blocks: list[Block]
    spool: Spool
    weights: NDArray[np.float64]  # By source.
    words: list[int]  # By source.
    # By form:
    uses: NDArray[np.int64]
    weighted_uses: NDArray[np.float64]
    weighted_inside: NDArray[np.float64]  # Uses in mid-sentence.
    source_count: NDArray[np.int64]


def inside_sentence(tokens: NDArray[np.int32]) -> NDArray[np.bool_]:
    """For each token but the first, whether a capital there would be the word's own."""
    return ~_INVITES_CAPITAL.take(tokens[:-1], mode="clip")


def read_corpus(texts: Iterable[Text], weights: list[float], spool: Spool, memory_mb: float = math.inf) -> Corpus:
    forms = form_numbering()
    encoded = encode_texts(texts, forms, memory_mb)
    blocks = [Block(source, spool.put(tokens)) for source, tokens in encoded if len(tokens) > 1]
    return count_forms(list(forms), blocks, spool, np.array(weights))


def count_forms(forms: list[str], blocks: list[Block], spool: Spool, weights: NDArray[np.float64]) -> Corpus:
    size = len(forms)
    uses, source_count, last_source = np.zeros(size, np.int64), np.zeros(size, np.int64), np.full(size, -1)
    weighted, weighted_inside = np.zeros(size), np.zeros(size)
    words = [0] * len(weights)
    for block in sorted(blocks, key=lambda block: block.source):
        tokens = spool.get(block.tokens)
        counts = np.bincount(tokens[1:])
        seen = np.flatnonzero(counts)
        at_start = np.bincount(tokens[1:][~inside_sentence(tokens)], minlength=len(counts))
        uses[seen] += counts[seen]
        weighted[seen] += weights[block.source] * counts[seen]
        weighted_inside[seen] += weights[block.source] * (counts[seen] - at_start[seen])
        source_count[seen] += last_source[seen] != block.source
        last_source[seen] = block.source
        words[block.source] += int(counts[FIRST_WORD_ID:].sum())
    if not any(words):
        raise ForetypeError("The corpus has no words, or none that the cleaning options leave in.")
    return Corpus(forms, blocks, spool, weights, words, uses, weighted, weighted_inside, source_count)
