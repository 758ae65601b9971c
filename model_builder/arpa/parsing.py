"""Parses ARPA text into arrays."""

import math
import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from keyboard_app.documents.plain import read_blocks
from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import LONGEST_ORDER
from model_builder.progress import Progress

MOST_NGRAMS = 200_000_000
MOST_WORDS = 2_000_000
_COUNT = re.compile(r"ngram\s+(\d{1,2})\s*=\s*(\d{1,15})")
_FIELDS = re.compile(r"[^ \t\r]+")  # Not str.split: other tools allow any other space inside a word.
_PREAMBLE_LINES = 1000


@dataclass(frozen=True)
class Section:
    """The n-grams of one order. Values are base-10 logarithms."""

    words: "array[int]" = field(default_factory=lambda: array("I"))  # n numbers each, oldest first.
    values: "array[float]" = field(default_factory=lambda: array("d"))
    weights: "array[float]" = field(default_factory=lambda: array("d"))


def parse_arpa(path: Path, progress: Progress) -> tuple[list[str], list[Section]]:
    """The words in the order of the first section, and the sections."""
    parser = _Parser()
    number = 0
    try:
        with progress.bar("Reading", path.stat().st_size if path.exists() else 0) as bar:
            for number, line in enumerate(_lines(read_blocks(path, bar.update)), 1):
                if parser.read(line, number):
                    return list(parser.numbers), parser.sections
    except ValueError as error:
        raise ForetypeError(f"Cannot import {path}: line {number} {error}.") from error
    problem = "it is truncated (there is no \\end\\)" if parser.begun else "it is not an ARPA file"
    raise ForetypeError(f"Cannot import {path}: {problem}.")


def _lines(blocks: Iterator[str]) -> Iterator[str]:
    for block in blocks:
        yield from block.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


class _Parser:
    def __init__(self) -> None:
        self.begun = False
        self.numbers: dict[str, int] = {}
        self.sections: list[Section] = []
        self._counts: list[int] = []

    def read(self, line: str, number: int) -> bool:
        """Whether this line is the end."""
        line = line.strip(" \t")
        if not self.begun:
            self.begun = line.lower() == "\\data\\"
            if number > _PREAMBLE_LINES:
                raise ValueError("comes with no \\data\\ yet, so this is not an ARPA file")
        elif line.startswith("\\"):
            return self._heading(line.lower())
        elif line and self.sections:
            self._ngram(_FIELDS.findall(line))
        elif line:
            self._count(line.lower())
        return False

    def _count(self, line: str) -> None:
        match = _COUNT.fullmatch(line)
        if not match or int(match[1]) != len(self._counts) + 1:
            raise ValueError(f'should be "ngram {len(self._counts) + 1}=" and a count')
        self._counts.append(int(match[2]))
        if len(self._counts) > LONGEST_ORDER:
            raise ValueError(f"is for n-grams longer than the limit of {LONGEST_ORDER}")
        if sum(self._counts) > MOST_NGRAMS or self._counts[0] > MOST_WORDS:
            raise ValueError(f"goes past the limit of {MOST_WORDS:,} words and {MOST_NGRAMS:,} n-grams")

    def _heading(self, line: str) -> bool:
        done = len(self.sections)
        if done and (found := len(self.sections[-1].values)) != self._counts[done - 1]:
            raise ValueError(f"ends {found:,} {done}-grams, but the header says {self._counts[done - 1]:,}")
        expected = f"\\{done + 1}-grams:" if done < len(self._counts) else "\\end\\"
        if line != expected or not self._counts:
            raise ValueError(f"should be {expected if self._counts else 'the count of 1-grams'}")
        if done == len(self._counts):
            return True
        self.sections.append(Section())
        return False

    def _ngram(self, fields: list[str]) -> None:
        order, section = len(self.sections), self.sections[-1]
        try:
            if len(fields) - order not in (1, 2):
                raise ValueError
            value, weight = float(fields[0]), float(fields[-1]) if len(fields) > order + 1 else 0.0
            if not (value <= 1e-4 and weight < 30) or math.isnan(weight):
                raise ValueError
        except ValueError:
            raise ValueError(f"should be a log probability, {order} words and perhaps a back-off weight") from None
        if order == 1:
            if fields[1] in self.numbers:
                raise ValueError("repeats a word")
            self.numbers[fields[1]] = len(self.numbers)
        try:
            section.words.extend([self.numbers[word] for word in fields[1 : order + 1]])
        except KeyError:
            raise ValueError("has a word that is not among the 1-grams") from None
        section.values.append(value)
        section.weights.append(weight)
