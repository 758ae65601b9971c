"""Measures and samples lines as they stream by, since standard input can be read only once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from model_builder.text.lines import lines_of
from model_builder.text.secrets import without_secret_pieces
from model_builder.text.sources import Text

SAMPLE_LINES = 5
_LONGEST_SAMPLE = 300


@dataclass
class LineTally:
    lines: int = 0
    characters: int = 0
    text_bytes: int = 0
    longest: int = 0
    samples: list[tuple[float, str]] = field(default_factory=list)  # Every line draws a ticket, and the lowest win.

    def add(self, other: "LineTally") -> None:
        self.lines += other.lines
        self.characters += other.characters
        self.text_bytes += other.text_bytes
        self.longest = max(self.longest, other.longest)
        self.samples = sorted(self.samples + other.samples)[:SAMPLE_LINES]


def measured(texts: Iterable[Text], tallies: Sequence[LineTally], seed: int) -> Iterator[Text]:
    """Passes the texts on, and adds each to its source's tally."""
    # Spawned, so that these draws owe nothing to those that chose a --sample with the same seed.
    chances = np.random.default_rng(seed).spawn(len(tallies))
    for text in texts:
        if lines := lines_of(text):
            lengths, tickets = list(map(len, lines)), chances[text.source].random(len(lines))
            samples = [(float(tickets[n]), _shown(lines[n])) for n in np.argsort(tickets)[:SAMPLE_LINES]]
            size = len("\n".join(lines).encode(errors="replace")) + 1
            tallies[text.source].add(LineTally(len(lines), sum(lengths), size, max(lengths), samples))
            yield text


def _shown(line: str) -> str:
    line = without_secret_pieces(line)
    shown = line if len(line) <= _LONGEST_SAMPLE else line[:_LONGEST_SAMPLE] + "…"
    return shown.encode(errors="replace").decode()
