"""Chooses whole lines: drops duplicates, takes a sample, and holds some back for testing."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from itertools import compress, groupby

import numpy as np
from numpy.typing import NDArray

from model_builder.progress import Progress
from model_builder.recipe import Recipe
from model_builder.spool import Spool
from model_builder.text.secrets import without_secret_lines
from model_builder.text.sources import Text, read_sources

_LINES_PER_BLOCK = 20_000
_NOT_A_LETTER = re.compile(r"[\W\d_]+")


def read_lines(recipe: Recipe, progress: Progress) -> Iterator[Text]:
    """The sources' text, less its secrets and the lines that the recipe leaves out."""
    # Secrets go first, while each line still follows the one that introduces it.
    return chosen_lines(without_secret_lines(read_sources(recipe, progress), progress, recipe.memory), recipe)


def chosen_lines(texts: Iterator[Text], recipe: Recipe) -> Iterator[Text]:
    if recipe.drop_duplicates:
        texts = _distinct(texts)
    if recipe.sample > 1:
        texts = _sample_count(texts, int(recipe.sample), recipe.seed)
    elif recipe.sample:
        texts = _sample_share(texts, recipe.sample, recipe.seed)
    return texts


def lines_of(text: Text) -> list[str]:
    return [stripped for line in text.lines.splitlines() if (stripped := line.strip())]


def hold_out(
    texts: Iterable[Text], share: float, most: int, seed: int, spool: Spool
) -> tuple[Iterator[Text], list[Text]]:
    """Text to train on, and distinct lines to test on.

    No copy of a test line stays behind, even one that differs in case, punctuation or numbers.
    """
    stored = []
    for text in texts:
        lines = lines_of(text)
        keys = _hashes((_NOT_A_LETTER.sub("", line.casefold()) for line in lines), seed)
        stored.append((text.source, keys, spool.put_object(lines)))
    distinct = np.unique(np.concatenate([np.zeros(0, np.uint64), *(keys for _, keys, _ in stored)]))
    if len(distinct) < 2:
        return iter([]), []
    last_held = distinct[min(max(round(share * len(distinct)), 1), most, len(distinct) - 1) - 1]
    held: dict[int, Text] = {}
    for source, keys, kept in stored:
        lines = spool.get_object(kept)
        for place in np.flatnonzero(keys <= last_held):
            held.setdefault(int(keys[place]), Text(source, lines[place]))
    training = (_only(source, spool.get_object(kept), keys > last_held) for source, keys, kept in stored)
    return training, [held[key] for key in sorted(held)]


def _distinct(texts: Iterable[Text]) -> Iterator[Text]:
    seen = np.array([np.iinfo(np.uint64).max], np.uint64)  # Sorted, and never empty.
    for text in texts:
        lines = lines_of(text)
        keys, firsts = np.unique(_hashes(lines), return_index=True)
        places = np.searchsorted(seen, keys)
        is_new = seen[places] != keys
        seen = np.insert(seen, places[is_new], keys[is_new])
        yield Text(text.source, "\n".join(lines[first] for first in np.sort(firsts[is_new]).tolist()))


def _sample_share(texts: Iterable[Text], share: float, seed: int) -> Iterator[Text]:
    chance = np.random.default_rng(seed)
    for text in texts:
        lines = lines_of(text)
        yield _only(text.source, lines, chance.random(len(lines)) < share)


def _sample_count(texts: Iterable[Text], count: int, seed: int) -> Iterator[Text]:
    """Every line draws a ticket, and the lowest win."""
    chance = np.random.default_rng(seed)
    tickets = np.zeros(0)
    held: list[tuple[int, str]] = []
    for text in texts:
        lines = lines_of(text)
        held += [(text.source, line) for line in lines]
        tickets = np.append(tickets, chance.random(len(lines)))
        if len(held) > 2 * count:
            tickets, held = _lowest(tickets, held, count)
    for source, group in groupby(_lowest(tickets, held, count)[1], key=lambda line: line[0]):
        lines = [line for _, line in group]
        for start in range(0, len(lines), _LINES_PER_BLOCK):
            yield Text(source, "\n".join(lines[start : start + _LINES_PER_BLOCK]))


def _lowest(
    tickets: NDArray[np.float64], lines: list[tuple[int, str]], count: int
) -> tuple[NDArray[np.float64], list[tuple[int, str]]]:
    places = np.sort(np.argsort(tickets)[:count])
    return tickets[places], [lines[place] for place in places.tolist()]


def _only(source: int, lines: list[str], wanted: NDArray[np.bool_]) -> Text:
    return Text(source, "\n".join(compress(lines, wanted.tolist())))


def _hashes(lines: Iterable[str], seed: int = 0) -> NDArray[np.uint64]:
    salt = seed.to_bytes(8, "little")
    digests = (hashlib.blake2b(line.encode(errors="replace"), digest_size=8, salt=salt).digest() for line in lines)
    return np.frombuffer(b"".join(digests), "<u8")
