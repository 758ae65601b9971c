"""One field of JSON records: one on each line, or a list of them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice

import orjson

from keyboard_app.documents.columns import (
    author_in,
    column_key,
    labels_secret,
    lines_left_out,
    named_column,
    no_column,
    no_sender,
    secret_column,
    sender_columns,
)
from keyboard_app.documents.document import Document, Passage, one_line
from keyboard_app.documents.pasted import chat_message
from keyboard_app.documents.plain import LONGEST_RECORD, too_large
from keyboard_app.translation import tr

_SAMPLE_RECORDS = 100


def is_chat_json(text: str) -> bool:
    """Whether a text starts like JSON that names authors."""
    start = text[:2000]
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*"', start) and sender_columns(re.findall(r'"(\w+)"\s*:', start)))


def json_passages(document: Document, lines: Iterator[str], needs_author: bool) -> Iterator[Passage]:
    column = document.options.column
    records = _records(_joined_if_indented(lines, document.name))
    sample = list(islice(records, _SAMPLE_RECORDS))
    if not sample:
        return
    if 2 * sum(record is None for _, record in sample) > len(sample):
        raise document.error(tr("it is neither JSON Lines nor a JSON list of records"))
    fields = {column_key(name): name for _, record in sample for name in record or ()}
    name = column or named_column(fields.values(), "") or (next(iter(fields.values())) if len(fields) == 1 else "")
    if not name:
        raise no_column(document, fields.values(), "") if fields else document.error(tr("its records hold no text"))
    if labels_secret([name]):
        raise secret_column(document, name)
    senders_among = lru_cache(maxsize=256)(partial(sender_columns, or_name=needs_author))
    has_senders = bool(senders_among(tuple(each for each in fields.values() if each != name)))
    if needs_author and not has_senders and len(fields) > 1:
        raise no_sender(document, fields.values())
    found = False
    faults = first_fault = 0
    for number, record in chain(sample, records):
        if record is None:
            faults, first_fault = faults + 1, first_fault or number
        elif (key := named_column(record, name)) is not None:
            found = True
            text = record.pop(key)
            if labels_secret(record.values()):
                continue
            senders = [record[each] for each in senders_among(tuple(record))]
            is_message = has_senders or senders
            yield chat_message(author_in(next(filter(None, senders), "")), text) if is_message else one_line(text)
    if not found:
        raise no_column(document, fields.values(), column)
    if faults:
        yield lines_left_out(
            document, faults, tr("line {line} is not a JSON record and was left out", line=first_fault)
        )


def _joined_if_indented(lines: Iterator[str], name: str) -> Iterator[str]:
    """One value that is spread over many lines becomes one line."""
    first = next(lines, "")
    if not first.rstrip().endswith(("[", "{", ",")):
        return chain([first], lines)
    parts, size = [first], 0
    for line in lines:
        parts.append(line)
        size += len(line)
        if size > LONGEST_RECORD:
            raise too_large(name, LONGEST_RECORD)
    return iter(["".join(parts)])


def _records(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str] | None]]:
    """Each record's line number and text fields, or None for a line that is no record."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = orjson.loads(line.lstrip("\ufeff"))
        except orjson.JSONDecodeError:
            value = None
        if isinstance(value, dict) and isinstance(value.get("messages"), list) and not named_column(value, ""):
            value = value["messages"]
        for record in value if isinstance(value, list) else [value]:
            if isinstance(record, dict):
                yield number, _text_fields(record)
            else:
                yield number, {"text": record} if isinstance(record, str) else None


def _text_fields(record: dict[str, object]) -> dict[str, str]:
    """An author that is an object counts by its name, and one that is a number by its digits."""
    fields = {name: text for name, text in record.items() if isinstance(text, str)}
    for name, value in record.items():
        if isinstance(value, dict | int) and _names_sender(name):
            fields[name] = str(value.get("name") or value.get("username") or "" if isinstance(value, dict) else value)
    return fields


@lru_cache(maxsize=256)
def _names_sender(field: str) -> bool:
    return bool(sender_columns([field], or_name=True))
