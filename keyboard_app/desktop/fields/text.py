"""Gives a field's text the same form on every desktop."""

import re

from keyboard_app.desktop.protocol import READ_AFTER, READ_BEFORE, Text

# How many of an application's units to fetch: an emoji or a line's end may take two. Shorter text means a true end.
FETCH_BEFORE, FETCH_AFTER = 2 * READ_BEFORE + 2, 2 * READ_AFTER + 2
# Word ends a paragraph with a carriage return, and a line with a vertical tab.
_LINE_END = re.compile("\r\n|[\r\v\u2028\u2029]")
# Firefox pads each emoji with this, and editors keep empty lines open with it.
_PADDING = "\ufeff"
_MASK = re.compile("[•●]{2,}")


def field_text(before: str, after: str, selected: bool) -> Text:
    before, after = (_LINE_END.sub("\n", text).replace(_PADDING, "") for text in (before, after))
    return Text(before[-READ_BEFORE:], after[:READ_AFTER], selected)


def is_masked(text: Text | None) -> bool:
    """A page may hide a secret by style alone, in a field of the ordinary kind."""
    return bool(text and _MASK.fullmatch(text.before + text.after))
