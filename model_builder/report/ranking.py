"""N-grams ranked from the commonest down, worked out from how many have each frequency."""

from collections.abc import Mapping

import numpy as np

_CURVE_POINTS = 80


class Ranking:
    def __init__(self, spectrum: Mapping[int, int]) -> None:
        self._frequencies = np.array(sorted(spectrum, reverse=True), np.int64)
        sizes = np.array([spectrum[frequency] for frequency in self._frequencies.tolist()], np.int64)
        # At the end of each run of equal frequencies:
        self._ranks, self._covered = np.cumsum(sizes), np.cumsum(sizes * self._frequencies)
        self.distinct, self.total = int(sizes.sum()), int(sizes @ self._frequencies)

    def needed_for(self, percent: int) -> int:
        """The fewest n-grams whose occurrences are at least this share of all."""
        if not self.total:
            return 0
        wanted = -(-self.total * percent // 100)
        run = np.searchsorted(self._covered, wanted)
        return int(self._ranks[run] - (self._covered[run] - wanted) // self._frequencies[run])

    def curve(self) -> list[tuple[int, int, int]]:
        """Rank, frequency and occurrences so far, at ranks spread evenly on a log scale."""
        if not self.total:
            return []
        ranks = np.unique(np.rint(np.geomspace(1, self.distinct, _CURVE_POINTS)).astype(np.int64))
        runs = np.searchsorted(self._ranks, ranks)
        frequencies = self._frequencies[runs]
        covered = self._covered[runs] - (self._ranks[runs] - ranks) * frequencies
        return list(zip(ranks.tolist(), frequencies.tolist(), covered.tolist(), strict=True))
