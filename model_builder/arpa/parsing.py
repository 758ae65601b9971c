"""Parses ARPA text into arrays."""

import re
from array import array
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import repeat
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from keyboard_app.documents.plain import read_blocks
from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import LONGEST_ORDER
from model_builder.progress import Progress

MOST_NGRAMS = 200_000_000
MOST_WORDS = 2_000_000
_COUNT = re.compile(r"ngram\s+(\d{1,2})\s*=\s*(\d{1,15})")
_HEADING = re.compile(rb"\n[ \t]*\\")
# As for bytes.split. Other tools allow any other space inside a word.
_IS_SPACE = np.array([bytes([code]).isspace() for code in range(256)])
_PREAMBLE_LINES = 1000
_ZERO = -99  # As logarithms.
_LARGEST_WEIGHT = 30


@dataclass(frozen=True)
class Section:
    """The n-grams of one order. Values are base-10 logarithms."""

    words: "array[int]" = field(default_factory=lambda: array("I"))  # n numbers each, oldest first.
    values: "array[float]" = field(default_factory=lambda: array("f"))
    weights: "array[float]" = field(default_factory=lambda: array("f"))


def parse_arpa(path: Path, progress: Progress) -> tuple[list[str], list[Section]]:
    """The words in the order of the first section, and the sections."""
    parser = _Parser()
    try:
        with progress.bar("Reading", path.stat().st_size if path.exists() else 0) as bar:
            rest = b""
            for block in read_blocks(path, bar.update):
                # A line's end may be cut in two, between CR and LF.
                data = rest + block.encode(errors="replace")
                data, rest = (data[:-1], b"\r") if data.endswith(b"\r") else (data, b"")
                if parser.read(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")):
                    return [word.decode() for word in parser.numbers], parser.sections
    except ValueError as error:
        raise ForetypeError(f"Cannot import {path}: line {parser.line} {error}.") from error
    problem = "it is truncated (there is no \\end\\)" if parser.begun else "it is not an ARPA file"
    raise ForetypeError(f"Cannot import {path}: {problem}.")


class _Parser:
    def __init__(self) -> None:
        self.begun = False
        self.line = 1  # The number of the one being read.
        self.numbers: dict[bytes, int] = {}
        self.sections: list[Section] = []
        self._counts: list[int] = []

    def read(self, data: bytes) -> bool:
        """Whether the end is among these lines."""
        start = 0
        while start < len(data):
            end = data.find(b"\n", start) + 1 or len(data)
            line = data[start:end].strip().decode().lower()
            if self.sections and not line.startswith("\\"):
                heading = _HEADING.search(data, end - 1)
                end = heading.start() + 1 if heading else len(data)
                self._ngrams(data[start:end])
            elif self._other(line):
                return True
            self.line += data.count(b"\n", start, end)
            start = end
        return False

    def _other(self, line: str) -> bool:
        if not self.begun:
            self.begun = line == "\\data\\"
            if self.line > _PREAMBLE_LINES:
                raise ValueError("comes with no \\data\\ yet, so this is not an ARPA file")
        elif line.startswith("\\"):
            return self._heading(line)
        elif line:
            self._count(line)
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

    def _ngrams(self, data: bytes) -> None:
        """Many lines at once, since a file may have a hundred million."""
        order, section = len(self.sections), self.sections[-1]
        fields, sizes = np.array(data.split(), object), _fields_by_line(data)
        lines = np.flatnonzero(sizes)
        firsts, sizes = (np.cumsum(sizes) - sizes)[lines], sizes[lines]

        def refuse(place: Any, problem: str) -> NoReturn:
            self.line += int(lines[place])
            raise ValueError(problem)

        weighted = sizes == order + 2
        values, weights = _numbers(fields[firsts]), np.zeros(len(lines))
        weights[weighted] = _numbers(fields[firsts[weighted] + order + 1])
        good = (weighted | (sizes == order + 1)) & (values <= 1e-4) & (weights < _LARGEST_WEIGHT)
        if not good.all():
            refuse(good.argmin(), f"should be a log probability, {order} words and perhaps a back-off weight")
        words = fields[(firsts[:, None] + np.arange(1, order + 1)).ravel()].tolist()
        if order == 1:
            for place, word in enumerate(words):
                if word in self.numbers:
                    refuse(place, "repeats a word")
                self.numbers[word] = len(self.numbers)
        numbers = np.fromiter(map(self.numbers.get, words, repeat(-1)), np.int32, len(words))
        if (numbers < 0).any():
            refuse(numbers.argmin() // order, "has a word that is not among the 1-grams")
        if (room := self._counts[order - 1] - len(section.values)) < len(lines):
            refuse(room, f"is one more than the {self._counts[order - 1]:,} {order}-grams that the header says")
        section.words.frombytes(numbers.tobytes())
        section.values.frombytes(np.maximum(values, _ZERO).astype(np.float32).tobytes())
        section.weights.frombytes(np.maximum(weights, _ZERO).astype(np.float32).tobytes())


def _fields_by_line(data: bytes) -> NDArray[np.intp]:
    codes = np.frombuffer(b" " + data + b"\n", np.uint8)
    is_space = _IS_SPACE[codes]
    field_ends = np.flatnonzero(is_space[1:] & ~is_space[:-1])
    return np.diff(np.searchsorted(field_ends, np.flatnonzero(codes == ord("\n"))), prepend=0)


def _numbers(fields: NDArray[Any]) -> NDArray[np.float64]:
    """NaN from the first field that is no number."""
    numbers = array("d")
    with suppress(ValueError):
        numbers.extend(map(float, fields.tolist()))
    return np.append(numbers, np.full(len(fields) - len(numbers), np.nan))
