"""Counts one part's n-grams of every order with two sorts.

Sorted by word and then by context, newest word first, the longer forms of an n-gram lie side by
side. So each order is counted from the runs in the order above it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import LINE_ID
from model_builder.ngrams import Level, Tallies, tally
from model_builder.spool import Spool

# A row for each use of an n-gram, and the source of each.
Rows = tuple[NDArray[np.uint32], NDArray[np.uint32]]


@dataclass(frozen=True)
class _Grams:
    """Every distinct n-gram of one order. The fields are those of Level."""

    context_words: NDArray[np.uint32]
    context: NDArray[np.intp]
    word: NDArray[np.intp]
    count: NDArray[np.float64]
    continuations: NDArray[np.float64]
    # The same two, unweighted.
    uses: NDArray[np.intp]
    predecessors: NDArray[np.intp]


def count_group(
    parts: Iterable[Rows], weights: NDArray[np.float64], rare: float, tallies: Tallies, spool: Spool
) -> Iterator[list[Level]]:
    """Each part's levels, from pairs up. Triples and longer whose count is `rare` or less are left out."""
    counted = (_count_part(*part, weights, rare, tallies) for part in parts if len(part[0]))
    first_two = list(islice(counted, 2))
    if len(first_two) < 2:
        for pairs, longer in first_two:
            yield [_pairs_level(pairs, tallies), *longer]
        return
    # One word's contexts were split, so its pairs have to be added up across the parts.
    stored = [(pairs, spool.put_object(longer)) for pairs, longer in chain(first_two, counted)]
    merged = _merge_pairs([pairs for pairs, _ in stored])
    level = _pairs_level(merged, tallies)
    for number, (pairs, kept) in enumerate(stored):
        longer = spool.get_object(kept)
        if longer:
            shorter = np.searchsorted(merged.word, pairs.word)[longer[0].shorter]
            longer[0] = replace(longer[0], shorter=shorter.astype(np.int32))
        yield [replace(level, is_copy=number > 0), *longer]


def _count_part(
    rows: NDArray[np.uint32], sources: NDArray[np.uint32], weights: NDArray[np.float64], rare: float, tallies: Tallies
) -> tuple[_Grams, list[Level]]:
    """The pairs, and the levels above them."""
    grams = _longest(rows, sources, weights)
    levels: list[Level] = []
    for order in range(rows.shape[1], 2, -1):
        # An n-gram that reaches back past the start of its line only stands in for a shorter one.
        padded = np.flatnonzero((grams.context_words[-2] == LINE_ID).take(grams.context))
        tallies.of_counts[order - 1] += tally(grams.uses) - tally(grams.uses[padded])
        tallies.of_continuations[order - 1] += tally(grams.predecessors) - tally(grams.predecessors[padded])
        wanted = grams.count > rare
        wanted[padded] = False
        kept = np.flatnonzero(wanted)
        if levels:
            levels[0] = replace(levels[0], shorter=np.searchsorted(kept, levels[0].shorter).astype(np.int32))
        below, shorter = _shorten(grams, padded)
        levels.insert(0, _level(grams, kept, shorter))
        grams = below
    return grams, levels


def _merge_pairs(parts: list[_Grams]) -> _Grams:
    words, places = np.unique(np.concatenate([part.word for part in parts]), return_inverse=True)

    def added(name: str) -> NDArray[Any]:
        values = np.concatenate([getattr(part, name) for part in parts])
        return np.bincount(places, values).astype(values.dtype)

    sums = map(added, ("count", "continuations", "uses", "predecessors"))
    return _Grams(parts[0].context_words, np.zeros_like(words), words, *sums)


def _pairs_level(pairs: _Grams, tallies: Tallies) -> Level:
    tallies.of_counts[1] += tally(pairs.uses)
    tallies.of_continuations[1] += tally(pairs.predecessors)
    for totals, values in zip(tallies.words, (pairs.count, np.minimum(pairs.count, 1), pairs.uses, None), strict=True):
        totals += np.bincount(pairs.word, values, len(totals))
    return _level(pairs, np.arange(len(pairs.word)), pairs.word)


def _longest(rows: NDArray[np.uint32], sources: NDArray[np.uint32], weights: NDArray[np.float64]) -> _Grams:
    columns = rows.T[-2::-1].copy()
    for newer, older in pairwise(columns):
        older *= newer != LINE_ID  # A context stops at the start of its line. LINE_ID is 0.
    ranks, firsts = _rank_rows(columns)
    source_bits, rank_bits = (len(weights) - 1).bit_length(), len(firsts).bit_length()
    keys = (rows[:, -1].astype(np.int64) << rank_bits | ranks) << source_bits | sources
    keys.sort()
    weight = weights.take(keys & (1 << source_bits) - 1)
    keys >>= source_bits
    bounds = np.flatnonzero(np.append(_changes(keys), True))
    keys, count, uses = keys[bounds[:-1]], _run_sums(weight, bounds), np.diff(bounds)
    return _Grams(columns[:, firsts], keys & (1 << rank_bits) - 1, keys >> rank_bits, count, count, uses, uses)


def _shorten(grams: _Grams, padded: NDArray[np.intp]) -> tuple[_Grams, NDArray[np.intp]]:
    """The order below, and each n-gram's place in it."""
    is_new_context = _changes(*grams.context_words[:-1])
    context = (np.cumsum(is_new_context) - 1).take(grams.context)
    is_new = _changes(grams.word, context)
    shorter = np.cumsum(is_new) - 1
    bounds = np.flatnonzero(np.append(is_new, True))
    count, uses = _run_sums(grams.count, bounds), _run_sums(grams.uses, bounds)
    continuations, predecessors = _run_sums(np.minimum(grams.count, 1), bounds), np.diff(bounds)
    # Nothing comes before the start of a line, so there the plain count serves.
    opening = shorter[padded]
    continuations[opening], predecessors[opening] = count[opening], uses[opening]
    starts = bounds[:-1]
    context_words = grams.context_words[:-1].take(np.flatnonzero(is_new_context), axis=1)
    return _Grams(context_words, context[starts], grams.word[starts], count, continuations, uses, predecessors), shorter


def _level(grams: _Grams, kept: NDArray[np.intp], shorter: NDArray[np.intp]) -> Level:
    context = grams.context[kept]
    is_used = np.zeros(grams.context_words.shape[1], bool)
    is_used[context] = True
    used = np.flatnonzero(is_used)
    renumber = np.empty(len(is_used), np.int32)
    renumber[used] = np.arange(len(used))
    return Level(
        context_words=grams.context_words.take(used, axis=1),
        total_count=np.bincount(grams.context, grams.count)[used].astype(np.float32),
        total_continuations=np.bincount(grams.context, grams.continuations)[used].astype(np.float32),
        context=renumber[context],
        word=grams.word[kept].astype(np.int32),
        shorter=shorter[kept].astype(np.int32),
        count=grams.count[kept].astype(np.float32),
        continuations=grams.continuations[kept].astype(np.float32),
        uses=grams.uses[kept].astype(np.float32),
    )


def _run_sums(values: NDArray[Any], bounds: NDArray[np.intp]) -> NDArray[Any]:
    """Exact, since weights are multiples of a power of two."""
    sums = np.zeros(len(values) + 1, values.dtype)
    np.cumsum(values, out=sums[1:])
    return np.diff(sums.take(bounds))


def _changes(*columns: NDArray[Any]) -> NDArray[np.bool_]:
    """Whether each row differs from the one before it."""
    changes = np.zeros(len(columns[0]), bool)
    changes[:1] = True
    for column in columns:
        changes[1:] |= column[1:] != column[:-1]
    return changes


def _rank_rows(columns: NDArray[np.uint32]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Each row's rank among the distinct rows, and the place of one row of each rank."""
    key = (columns[0] - columns[0].min()).astype(np.int64)
    for column in columns[1:]:
        bits = int(column.max()).bit_length()
        if int(key.max()).bit_length() + bits > 63:
            key = _rank(key)[0]
        key <<= bits
        key |= column
    return _rank(key)


def _rank(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    order = np.argsort(keys)
    is_new = _changes(keys[order])
    ranks = np.empty(len(keys), np.int64)
    ranks[order] = np.cumsum(is_new) - 1
    return ranks, order[is_new]
