"""Marks what people read for translation with gettext. packaging/extract_messages.py lists it."""

import gettext
from functools import cache

from keyboard_app.resources import asset


@cache
def _catalogue() -> gettext.NullTranslations:
    return gettext.translation("foretype", asset("locale"), fallback=True)


def tr(message: str, /, **values: object) -> str:
    """`message` is a literal, and a whole sentence where it can be. `values` fill its {named} fields."""
    translated = _catalogue().gettext(message)
    return translated.format(**values) if values else translated


def look_up(wording: str) -> str:
    """For the wording of keys, which is data. packaging/extract_messages.py finds it by making every key."""
    return _catalogue().gettext(wording)


def tr_count(singular: str, plural: str, count: int, /, **values: object) -> str:
    """As `tr`, for a message that depends on {count}."""
    return _catalogue().ngettext(singular, plural, count).format(count=count, **values)
