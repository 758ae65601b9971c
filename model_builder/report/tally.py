"""What is kept of one source's n-grams of one length: enough for every figure, and little else."""

from collections import Counter
from dataclasses import dataclass, field

TOP = 20


@dataclass
class NgramTally:
    spectrum: Counter[int] = field(default_factory=Counter)  # Frequency -> how many distinct n-grams have it.
    foreign_distinct: int = 0
    foreign_total: int = 0
    cells: int = 0  # Distinct pairs of a line and an n-gram in it.
    top: list[tuple[int, list[int]]] = field(default_factory=list)  # Frequency and word numbers.

    def add(self, other: "NgramTally") -> None:
        """The two must have no n-gram in common."""
        self.spectrum.update(other.spectrum)
        self.foreign_distinct += other.foreign_distinct
        self.foreign_total += other.foreign_total
        self.cells += other.cells
        self.top = sorted(self.top + other.top, key=lambda entry: (-entry[0], entry[1]))[:TOP]
