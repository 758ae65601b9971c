"""Joins printed lines into the paragraphs and words that their author wrote."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from keyboard_app.documents.options import ReadOptions
from keyboard_app.documents.turns import starts_labelled
from keyboard_app.language.secrets import mentions_secret

_BULLETS = "•◦▪‣●■\uf0b7"
_HYPHENS = "-\u2010"
# In these, any two words may be written as one that no vocabulary has.
_JOIN_COMPOUNDS = frozenset("af da de et fi hu is nb nl nn no sv".split())
_PAGE_NUMBER = r"(?i)\W*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d+)?\W*"


@dataclass(frozen=True)
class Line:
    """Measures are in points, from the bottom left of the page."""

    text: str
    left: float
    right: float
    bottom: float
    height: float
    is_header_row: bool  # A few words, set far apart.


def paragraphs_of(pages: list[list[Line]], options: ReadOptions) -> Iterator[str]:
    words = {word for page in pages for line in page for word in re.findall(r"\w+(?:-\w+)*", line.text.lower())}
    spacing = _usual_spacing(pages)
    parts: list[str] = []
    above, above_is_short = None, False
    for page in _without_secret_tables(_without_margins(pages, spacing)):
        for number, line in enumerate(page):
            if above and _is_broken_word(above, line):
                parts[-1] = _mended(parts[-1], line.text, words, options)
            elif above and _starts_paragraph(above, line, above_is_short, spacing, same_page=number > 0):
                yield "".join(parts)
                parts = []
            elif above:
                parts.append(" ")
            parts.append(line.text.lstrip(_BULLETS + " "))
            above, above_is_short = line, _is_short(line, page[max(number - 5, 0) : number + 6])
    yield "".join(parts)


def _usual_spacing(pages: list[list[Line]]) -> float:
    """From line to line inside a paragraph, in line heights."""
    steps = [_step(above, line) for page in pages for above, line in pairwise(page)]
    steps = sorted(step for step in steps if 0.5 < step < 2.6)
    return steps[len(steps) // 4] if steps else 1.2


def _step(above: Line, line: Line) -> float:
    return (above.bottom - line.bottom) / max(min(above.height, line.height), 1)


def _without_margins(pages: list[list[Line]], spacing: float) -> Iterator[list[Line]]:
    """Page numbers and running heads would land in the middle of sentences."""
    edges = [_edges(page, spacing) for page in pages]
    anywhere = Counter(_without_digits(line) for page in pages for line in page)
    at_edge = Counter(_without_digits(line) for lines in edges for line in lines)
    least = 2 if len(pages) <= 3 else 3
    running = {text for text, count in at_edge.items() if count >= least and 2 * count > anywhere[text]}
    for page, lines in zip(pages, edges, strict=True):
        dropped = [line for line in lines if _without_digits(line) in running or re.fullmatch(_PAGE_NUMBER, line.text)]
        yield [line for line in page if line not in dropped]


def _without_secret_tables(pages: Iterator[list[Line]]) -> Iterator[list[Line]]:
    """A PDF marks no tables. One runs from its header to a gap much wider than that below the header."""
    in_table, row_step = False, None
    for page in pages:
        kept = []
        for number, line in enumerate(page):
            if in_table and number:
                step = _step(page[number - 1], line)
                row_step = row_step or step
                in_table = step < 1.5 * row_step
            if line.is_header_row and mentions_secret(line.text):
                in_table, row_step = True, None
            if not in_table:
                kept.append(line)
        yield kept


def _without_digits(line: Line) -> str:
    return re.sub(r"\d+", "", line.text)


def _edges(page: list[Line], spacing: float) -> list[Line]:
    """The top line and the bottom line. On a nearly empty page, only if a gap parts them from the rest."""
    lines = sorted(page, key=lambda line: -line.bottom)
    if len(lines) < 2:
        return []
    ends = ((lines[0], _step(*lines[:2])), (lines[-1], _step(*lines[-2:])))
    return [line for line, step in ends if len(lines) > 5 or step > 1.5 * spacing]


def _is_short(line: Line, neighbours: list[Line]) -> bool:
    return line.right - line.left < 0.8 * max(other.right - other.left for other in neighbours)


def _is_broken_word(above: Line, line: Line) -> bool:
    return above.text[-1] in _HYPHENS and above.text[-2:-1].strip(_HYPHENS + " ") != "" and line.text[0].isalnum()


def _mended(above: str, below: str, words: set[str], options: ReadOptions) -> str:
    """The line above, without its hyphen unless that belongs to the word."""
    start = re.split(r"[^\w-]", above[:-1])[-1]
    end = re.split(r"[^\w-]", below)[0]
    if (start + end).lower() in words:
        return above[:-1]
    compound = f"{start}-{end}".lower() in words or "-" in start + end
    name_or_number = start[-1:].isdigit() or end[0].isdigit() or (end[0].isupper() and not start.isupper())
    return above if compound or name_or_number or _are_two_words(start, end, options) else above[:-1]


def _are_two_words(start: str, end: str, options: ReadOptions) -> bool:
    """Like "part" and "time", and unlike "hos" and "pital". No typesetter breaks a word after its first letter."""
    if options.language in _JOIN_COMPOUNDS or options.is_word(start + end):
        return False
    return len(start) == 1 or (options.is_word(start) and options.is_word(end))


def _starts_paragraph(above: Line, line: Line, above_is_short: bool, spacing: float, same_page: bool) -> bool:
    if line.text[0] in _BULLETS or starts_labelled(line.text):
        return True
    finished = above.text.rstrip("\"'”’»)").endswith((".", "!", "?", ":", "…"))
    if line.text[0].islower() and not finished:
        return False
    if above_is_short or abs(above.height - line.height) > 0.25 * line.height:
        return True
    if not same_page or line.bottom > above.bottom:  # A new page or column tells nothing.
        return finished
    return _step(above, line) > 1.25 * spacing or (finished and line.left - above.left > 0.5 * line.height)
