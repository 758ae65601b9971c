"""Chooses the column that holds the text of a table or of JSON records."""

from collections.abc import Collection

from keyboard_app.documents.document import Document, listed, one_line
from keyboard_app.documents.plain import DocumentError

_OBVIOUS = ("text", "body", "message", "content")


def column_key(name: str) -> str:
    return one_line(name.replace("_", " ")).casefold()


def named_column(names: Collection[str], wanted: str) -> str | None:
    """The column asked for, or else the obvious one."""
    if wanted and wanted in names:
        return wanted
    keys = [column_key(wanted)] if wanted else _OBVIOUS
    return next((name for key in keys for name in names if column_key(name) == key), None)


def no_column(document: Document, names: Collection[str], wanted: str) -> DocumentError:
    columns = listed(filter(str.strip, names))
    if wanted:
        return document.error(f'it has no column "{wanted}"' + (f", only {columns}" if columns else ""))
    return document.error(f"choose the column that holds the text from {columns}")


def lines_left_out(document: Document, count: int, first: int, fault: str) -> DocumentError:
    others = f", as were {count - 1:,} more" if count > 1 else ""
    return document.error(f"line {first} {fault} and was left out{others}")
