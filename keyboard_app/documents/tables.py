"""One column of a CSV or TSV file."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from keyboard_app.documents.columns import (
    author_in,
    column_key,
    is_chat_header,
    labels_secret,
    lines_left_out,
    named_column,
    no_column,
    no_sender,
    secret_column,
    sender_columns,
)
from keyboard_app.documents.document import OWNER, Author, Document, Passage, listed, one_line
from keyboard_app.documents.pasted import chat_message
from keyboard_app.documents.plain import LONGEST_RECORD, lines_of
from keyboard_app.translation import tr

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 50
_TITLE_ROWS = 10
# Programs that copy messages off a phone mark what its owner sent.
_DIRECTIONS, _OUTGOING = ("type", "direction"), ("outgoing", "sent")


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    header: list[str]
    header_end: int  # In lines.
    agreement: float  # The share of the rows below that are as wide as the header.


def is_chat_table(text: str) -> bool:
    """Whether a text starts with the header of a table of messages."""
    line = text[:1000].lstrip().partition("\n")[0].replace('"', "")
    return any(is_chat_header(line.split(delimiter)) for delimiter in _DELIMITERS)


def table_passages(document: Document, blocks: Iterator[str], needs_author: bool) -> Iterator[Passage]:
    column = document.options.column
    csv.field_size_limit(LONGEST_RECORD)
    first = next(blocks, "")
    layout = _layout(first, column)
    if layout is None:
        return
    header, skip, width = layout.header, layout.header_end, len(layout.header)
    name = named_column(header, column)
    if name is None:
        if column or width > 1:
            raise no_column(document, header, column)
        name = header[0]
        if len(name.split()) > 2 or name.rstrip().endswith((".", "!", "?")):  # A sentence: there is no header.
            skip, layout = 0, replace(layout, header=[""])
    index, keys = header.index(name), list(map(column_key, header))
    senders = [header.index(each) for each in sender_columns(header, or_name=needs_author) if each != name]
    directions = [keys.index(key) for key in _DIRECTIONS if key in keys]
    if needs_author and not senders and width > 1:
        raise no_sender(document, header)
    titles = islice(_first_lines(first), skip - 1) if skip else ()
    if skip and labels_secret((name, *titles)):
        raise secret_column(document, name)
    # Scripts write TSV files and single columns with no quoting, and a quotation mark is then just text.
    quoted = (layout.delimiter != "\t" and width > 1) or _is_well_quoted(first, layout.delimiter)
    rows = csv.reader(
        islice(lines_of(chain([first], blocks), document.name), skip, None),
        delimiter=layout.delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=width > 1 and f'{layout.delimiter} "' in first and f'{layout.delimiter}"' not in first,
        strict=True,
    )
    faults = first_fault = 0
    has_words = False
    while True:
        line = skip + rows.line_num + 1
        try:
            row = next(rows)
            text = _cell(row, index, layout)
        except StopIteration:
            break
        except csv.Error:
            faults, first_fault = faults + 1, first_fault or line
        else:
            has_words = has_words or any(map(str.isalpha, text))
            if text.strip() and not labels_secret(row[:index] + row[index + 1 :]):
                yield chat_message(_sender(row, senders, directions), text) if senders else one_line(text)
    if faults:
        first = tr("line {line} has a stray quotation mark or too many cells and was left out", line=first_fault)
        yield lines_left_out(document, faults, first)
    elif not has_words:
        yield document.error(tr("there are no words in its column {name}", name=listed([name])))


def _sender(row: list[str], senders: list[int], directions: list[int]) -> Author:
    if any(row[index].strip().lower() in _OUTGOING for index in directions if index < len(row)):
        return OWNER
    return author_in(next(filter(str.strip, (row[index] for index in senders if index < len(row))), ""))


def _cell(row: list[str], index: int, layout: _Layout) -> str:
    width = len(layout.header)
    if row == layout.header:  # Files that were joined repeat it.
        return ""
    if any(map(str.strip, row[width:])):
        if index < width - 1:
            raise csv.Error
        return layout.delimiter.join(row[index:])  # An unquoted comma in the last column.
    return row[index] if index < len(row) else ""


def _layout(text: str, column: str) -> _Layout | None:
    """csv.Sniffer is misled by prose, which is full of commas, and knows nothing of titles."""
    layouts = [layout for delimiter in _DELIMITERS for layout in _possible_layouts(text, delimiter)]
    named = [layout for layout in layouts if named_column(layout.header, column) is not None]
    if named:
        return max(named, key=lambda it: (len(it.header) > 1 and it.agreement >= 0.5, -it.header_end, len(it.header)))
    wide = [layout for layout in layouts if sum(map(bool, layout.header)) > 1 and layout.agreement >= 0.8]
    # Below the first row, a space after a comma is a sign of prose.
    wide = [it for it in wide if it.header_end == layouts[0].header_end or not it.header[1].startswith(" ")]
    if wide:
        return max(wide, key=lambda it: (not it.header[1].startswith(" "), -it.header_end, len(it.header)))
    return _single_column([layout for layout in layouts if layout.delimiter == _DELIMITERS[0]], text)


def _single_column(layouts: list[_Layout], text: str) -> _Layout | None:
    """Its header is the first row, or a single word below a title that is set apart."""
    lines = [line.strip() for line in islice(_first_lines(text), 2 * _TITLE_ROWS)]
    if layouts and not lines[0].isidentifier():
        for layout in layouts[1:]:
            if layout.header_end <= len(lines) and lines[layout.header_end - 1].isidentifier():
                above = lines[layout.header_end - 2]
                if not above.strip(_DELIMITERS + '"') or above.startswith(("#", "sep=")):
                    return layout
    return layouts[0] if layouts else None


def _possible_layouts(text: str, delimiter: str) -> Iterator[_Layout]:
    reader = csv.reader(_first_lines(text), delimiter=delimiter)
    rows = []
    with suppress(csv.Error):
        rows = list(islice(((row, reader.line_num) for row in reader if "".join(row).strip()), _SAMPLE_ROWS))
    for number, (row, line) in enumerate(rows[:_TITLE_ROWS]):
        widths = Counter(len(other) for other, _ in rows[number + 1 :])
        agreement = widths[len(row)] / widths.total() if widths else float(number == 0)
        while not row[-1].strip():
            row = row[:-1]
        yield _Layout(delimiter, row, line, agreement)


def _first_lines(text: str) -> Iterable[str]:
    return io.StringIO(text[:200_000], newline="")


def _is_well_quoted(text: str, delimiter: str) -> bool:
    lines = io.StringIO(text, newline="")
    try:
        for _ in csv.reader(lines, delimiter=delimiter, strict=True):
            pass
    except csv.Error:
        return len(text) > 1_000_000 and not lines.read(1)  # The block ended inside a cell.
    return True
