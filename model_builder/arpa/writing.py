"""Writes a model's n-grams as ARPA text, before they are quantised."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from keyboard_app.files import replacing
from keyboard_app.language.vocabulary import FIRST_WORD_ID, LINE_ID, UNKNOWN_ID, Vocabulary
from model_builder.export import Contexts, hash_contexts
from model_builder.scoring import backoffs, probabilities
from model_builder.smoothing.method import Floats

_LINES_AT_ONCE = 100_000
_ZERO = 1e-99  # ARPA writes zero as -99.


def check_method_fits_arpa(method: str) -> None:
    if method in ("add-one", "good-turing"):
        raise ForetypeError(f"ARPA can hold only methods that back off, and {method} shares evenly among unseen words.")


def write_arpa(path: Path, vocabulary: Vocabulary, unigrams: Floats, groups: list[Contexts], order: int) -> None:
    listed = unigrams > 0
    listed[UNKNOWN_ID] = listed[FIRST_WORD_ID:] = True
    sections = [np.flatnonzero(listed).astype(np.uint32)[:, None], *_longer_ngrams(groups, order)]
    with replacing(path) as file:
        # One more single word: the start of a line and its end are one token here and two there.
        counts = "".join(f"ngram {n}={len(rows) + (n == 1)}\n" for n, rows in enumerate(sections, 1))
        file.write(f"\\data\\\n{counts}".encode())
        for n, rows in enumerate(sections, 1):
            file.write(f"\n\\{n}-grams:\n".encode())
            values, weights = probabilities(rows, groups, unigrams), backoffs(rows, groups)
            if n == 1:
                file.write(f"-99\t<s>{_weight(float(_log(weights[LINE_ID])))}\n".encode())
                weights[LINE_ID] = np.nan
            file.writelines(_lines(rows, _log(values), _log(weights), vocabulary))
        file.write(b"\n\\end\\\n")


def _longer_ngrams(groups: list[Contexts], order: int) -> list[NDArray[np.uint32]]:
    """From pairs up. ARPA keeps a context's weight on that context's own line, so each must be listed."""
    sections: list[NDArray[np.uint32]] = []
    for n in range(order, 1, -1):
        own = [
            np.column_stack([np.repeat(group.context_words[::-1].T, group.sizes, axis=0), group.words])
            for group in groups
            if group.order == n
        ]
        rows = np.concatenate([*own, sections[0][:, :-1] if sections else np.zeros((0, n), np.uint32)])
        rows = rows[np.unique(hash_contexts(rows.T), return_index=True)[1]]
        sections.insert(0, rows[np.lexsort(rows.T[::-1])])
    return sections


def _lines(rows: NDArray[np.uint32], values: Floats, weights: Floats, vocabulary: Vocabulary) -> Iterator[bytes]:
    names = np.array(vocabulary.forms, object)
    for start in range(0, len(rows), _LINES_AT_ONCE):
        some = slice(start, start + _LINES_AT_ONCE)
        words = names[rows[some]]
        words[rows[some, -1] == LINE_ID, -1] = "</s>"
        columns = values[some].tolist(), map(" ".join, words.tolist()), map(_weight, weights[some].tolist())
        yield "".join(map("{:.7g}\t{}{}\n".format, *columns)).encode()


def _log(values: Floats) -> Floats:
    return np.log10(np.maximum(values, _ZERO))


def _weight(value: float) -> str:
    return f"\t{value:.7g}" if value == value else ""  # NaN is no context.
