"""Writes a model's n-grams as ARPA text, before they are quantised."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from keyboard_app.files import replacing
from keyboard_app.language.vocabulary import FIRST_WORD_ID, LINE_ID, UNKNOWN_ID, Vocabulary
from model_builder.export import Contexts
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
    words = np.flatnonzero(listed).astype(np.uint32)
    sections = [(words[:, None], unigrams[words]), *_longer_ngrams(unigrams, groups, order)]
    with replacing(path) as file:
        # One more single word: the start of a line and its end are one token here and two there.
        counts = "".join(f"ngram {n}={len(rows) + (n == 1)}\n" for n, (rows, _) in enumerate(sections, 1))
        file.write(f"\\data\\\n{counts}".encode())
        for n, (rows, values) in enumerate(sections, 1):
            file.write(f"\n\\{n}-grams:\n".encode())
            weights = backoffs(rows, groups) if n < order else np.full(len(rows), np.nan)
            if n == 1:
                file.write(f"-99\t<s>{_line_end(float(_log(weights[LINE_ID])))}".encode())
                weights[LINE_ID] = np.nan
            file.writelines(_lines(rows, _log(values), _log(weights), vocabulary))
        file.write(b"\n\\end\\\n")


def _longer_ngrams(unigrams: Floats, groups: list[Contexts], order: int) -> list[tuple[NDArray[np.uint32], Floats]]:
    """From pairs up, with their probabilities. A context's weight goes on its own line, so each must be listed."""
    sections: list[tuple[NDArray[np.uint32], Floats]] = []
    for n in range(order, 1, -1):
        own = [group for group in groups if group.order == n]
        kept = (np.column_stack([np.repeat(g.context_words[::-1].T, g.sizes, axis=0), g.words]) for g in own)
        contexts = sections[0][0][:, :-1] if sections else np.zeros((0, n), np.uint32)
        rows = np.concatenate([*kept, contexts])
        values = np.concatenate([*(group.probabilities for group in own), np.full(len(contexts), np.nan)])
        firsts = _distinct_in_order(rows)
        rows, values = rows[firsts], values[firsts]
        if (pruned := np.isnan(values)).any():
            values[pruned] = probabilities(rows[pruned], groups, unigrams)
        sections.insert(0, (rows, values))
    return sections


def _distinct_in_order(rows: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Where each distinct row first comes, in the order of the rows' ids."""
    as_bytes = np.ascontiguousarray(rows, ">u4").view(f"S{4 * rows.shape[1]}")  # One sort, not one for each column.
    return np.unique(as_bytes.ravel(), return_index=True)[1]


def _lines(rows: NDArray[np.uint32], values: Floats, weights: Floats, vocabulary: Vocabulary) -> Iterator[bytes]:
    names = np.array(list(vocabulary.forms), object)
    inner, last = names + " ", names.copy()
    last[LINE_ID] = "</s>"
    for start in range(0, len(rows), _LINES_AT_ONCE):
        some = slice(start, start + _LINES_AT_ONCE)
        cells = [
            _written(values[some], "{:.7g}\t".format),
            inner[rows[some, :-1]],
            last[rows[some, -1]],
            _written(weights[some], _line_end),
        ]
        yield "".join(np.column_stack(cells).ravel().tolist()).encode()


def _written(values: Floats, write: Callable[[float], str]) -> NDArray[np.object_]:
    """Many values repeat, and writing a number is slow."""
    distinct, places = np.unique(values, return_inverse=True)
    return np.array(list(map(write, distinct.tolist())), object)[places]


def _log(values: Floats) -> Floats:
    return np.log10(np.maximum(values, _ZERO))


def _line_end(weight: float) -> str:
    return f"\t{weight:.7g}\n" if weight == weight else "\n"  # NaN is no context.
