"""One field of a JSON Lines file."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import orjson

from keyboard_app.documents.columns import column_key, lines_left_out, named_column, no_column
from keyboard_app.documents.document import Document, Passage, one_line

_SAMPLE_RECORDS = 100


def json_passages(document: Document, lines: Iterable[str], column: str) -> Iterator[Passage]:
    records = _records(lines)
    sample = list(islice(records, _SAMPLE_RECORDS))
    if not sample:
        return
    if 2 * sum(record is None for _, record in sample) > len(sample):
        raise document.error("it is not JSON Lines, with one record on each line")
    fields = {column_key(name): name for _, record in sample for name in record or ()}
    name = column or named_column(fields.values(), "") or (next(iter(fields.values())) if len(fields) == 1 else "")
    if not name:
        raise no_column(document, fields.values(), "") if fields else document.error("its records hold no text")
    found = False
    faults = first_fault = 0
    for number, record in chain(sample, records):
        if record is None:
            faults, first_fault = faults + 1, first_fault or number
        elif (key := named_column(record, name)) is not None:
            found = True
            yield one_line(record[key])
    if not found:
        raise no_column(document, fields.values(), column)
    if faults:
        yield lines_left_out(document, faults, first_fault, "is not a JSON record")


def _records(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str] | None]]:
    """Each record's line number and text fields, or None for a line that is no record."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = orjson.loads(line.lstrip("\ufeff"))
        except orjson.JSONDecodeError:
            value = None
        for record in value if isinstance(value, list) else [value]:
            if isinstance(record, dict):
                yield number, {name: text for name, text in record.items() if isinstance(text, str)}
            else:
                yield number, {"text": record} if isinstance(record, str) else None
