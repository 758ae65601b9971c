"""A text that knows how each of its characters got there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

# A key rewrites one run, so this bounds its cost in a long document.
_LONGEST_RUN = 16_000


class Origin(Enum):
    # Typed while learning was allowed, and not learned yet.
    TYPED = auto()
    # The same, but learned already. It is learned again only as part of a word that has been changed since.
    LEARNED = auto()
    # Typed in Private: never learned, spoken or written to a draft.
    PRIVATE = auto()
    # Opened, pasted, or typed with learning off.
    OTHER = auto()


LEARNABLE = Origin.TYPED, Origin.LEARNED


class Run(NamedTuple):
    text: str
    origin: Origin


# Stands for text that cannot be seen. A word that touches it may be part of a longer one, and is not learned.
GAP = Run("\ufffc", Origin.OTHER)


class TrackedText:
    """Places count Python characters. A range may reach past either end."""

    def __init__(self, runs: Iterable[Run] = ()) -> None:
        self._runs: list[Run] = []
        # Where each run starts, and then where the last one ends.
        self._edges = [0]
        self.replace(0, 0, runs)

    def __len__(self) -> int:
        return self._edges[-1]

    def runs(self, start: int = 0, end: int | None = None) -> list[Run]:
        start, end = max(start, 0), len(self) if end is None else min(end, len(self))
        if start >= end:
            return []
        first, last = bisect_right(self._edges, start) - 1, bisect_left(self._edges, end)
        return [
            Run(run.text[max(start - edge, 0) : end - edge], run.origin)
            for run, edge in zip(self._runs[first:last], self._edges[first:last], strict=True)
        ]

    def text(self, start: int = 0, end: int | None = None) -> str:
        return "".join(run.text for run in self.runs(start, end))

    def without_private(self, start: int = 0, end: int | None = None) -> str:
        return "".join(run.text for run in self.runs(start, end) if run.origin is not Origin.PRIVATE)

    def ranges(self, origin: Origin) -> list[tuple[int, int]]:
        edges = self._edges
        return [(edges[number], edges[number + 1]) for number, run in enumerate(self._runs) if run.origin is origin]

    def replace(self, start: int, end: int, runs: Iterable[Run]) -> list[Run]:
        """Returns what was there."""
        removed, edges = self.runs(start, end), self._edges
        # With the runs on either side, which the new ones may join.
        first, last = max(bisect_left(edges, start) - 1, 0), min(bisect_right(edges, end), len(self._runs))
        self._runs[first:last] = _tidied([*self.runs(edges[first], start), *runs, *self.runs(end, edges[last])])
        edges[first:] = accumulate((len(run.text) for run in self._runs[first:]), initial=edges[first])
        return removed

    def exclude(self, start: int = 0, end: int | None = None) -> None:
        """Nothing in this range is ever to be learned."""
        for origin in LEARNABLE:
            self.relabel(origin, Origin.OTHER, start, len(self) if end is None else end)

    def relabel(self, old: Origin, new: Origin, start: int, end: int) -> None:
        for low, high in self.ranges(old):
            low, high = max(low, start), min(high, end)
            if low < high:
                self.replace(low, high, [Run(self.text(low, high), new)])


def _tidied(runs: list[Run]) -> list[Run]:
    tidy: list[Run] = []
    for text, origin in runs:
        if tidy and tidy[-1].origin is origin and len(tidy[-1].text) + len(text) <= _LONGEST_RUN:
            text = tidy.pop().text + text
        tidy += (Run(text[start : start + _LONGEST_RUN], origin) for start in range(0, len(text), _LONGEST_RUN))
    return tidy
