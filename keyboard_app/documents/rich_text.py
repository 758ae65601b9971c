"""The paragraphs of Rich Text files."""

import re
from collections.abc import Iterator
from itertools import groupby

from keyboard_app.documents.document import Cell, Document, one_line
from keyboard_app.translation import tr

LARGEST_RTF = 50_000_000
_CELL_END = "\ue000"  # A private character, since the library's own mark, "|", may be text.
# What the library is slow on: pictures, a link's target, and a long table of fonts.
_REWRITES = (
    (r"[0-9a-fA-F\r\n]{500,}+", lambda found: found[0][:32] + " "),
    (r"\\fldinst\b", r"\\field"),
    (r"(?<!\\)(?=\\f\d)", "\n"),
    (r"\\fcharset\d+", r"\g<0> font;"),
    (r"(?<!\\)\\(?:nest)?cell(?![a-z]) ?", _CELL_END),
)


def rtf_lines(document: Document) -> Iterator[str]:
    from striprtf.striprtf import rtf_to_text

    source = document.data(LARGEST_RTF).decode("cp1252", "replace")
    if not source.lstrip("ï»¿ \r\n").startswith("{\\rtf"):
        raise document.error(tr("it is damaged, or not a Rich Text file"))
    for pattern, replacement in _REWRITES:
        source = re.sub(pattern, replacement, source)
    try:
        text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, ValueError, TypeError, OverflowError) as error:
        raise document.error(tr("it is damaged or incomplete")) from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # Pairs arrive as two codes.
    for number, (is_table, lines) in enumerate(groupby(text.split("\n"), lambda line: _CELL_END in line)):
        for line in lines:
            for part in map(one_line, line.split(_CELL_END)):
                yield Cell(part, number) if is_table else part
