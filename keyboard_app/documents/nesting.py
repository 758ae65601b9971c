"""Keeps the time to parse HTML in proportion to its size.

For most tags an HTML parser searches all the elements that are still open, and the standard sets no limit to those.
"""

import re
from collections import Counter

# These hold nothing, or are closed by the next of their kind.
_NEVER_NESTED = frozenset(
    """area base br col embed head hr img input li link meta option p param source tbody td tfoot th
    thead tr track wbr""".split()
)
# These have costly rules of their own: an open <b> is copied into every later paragraph. Another name has none.
_COSTLY = r"(?=(?i:a|b|big|code|em|font|i|math|nobr|s|select|small|strike|strong|svg|tt|u)[\s/>])"
# Outside <svg> a slash closes nothing, so these would nest.
_EMPTY_SHAPE = r"<(?:svg|path|rect|circle|ellipse|line|polygon|polyline|stop|use)\b[^<>]*/>"
_TAG = r"""(?s)<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z][^\s/>]*+)((?:[^>"']++|"[^"<>]*+"|'[^'<>]*+'|["'])*+)"""
# A search through one open element is a step. A second has room for a hundred million or so.
_STEPS_ALLOWED = 50_000_000
_STEPS_A_CHARACTER = 50
_MANY_ATTRIBUTES = 1000  # In characters. The parser compares each attribute with those before it.


def simplified(html: str) -> str:
    """<b> becomes <x-b>, and so on."""
    html = re.sub(_EMPTY_SHAPE, "", html)
    return re.sub(f"</{_COSTLY}", "</x-", re.sub(f"<{_COSTLY}", "<x-", html))


def is_too_deep(html: str) -> bool:
    steps_left = _STEPS_ALLOWED + _STEPS_A_CHARACTER * len(html)
    still_open: Counter[str] = Counter()
    depth = 0
    for tag in re.finditer(_TAG, html):
        closes, name, attributes = tag.groups("")
        name = name.lower()
        if closes and still_open[name]:
            still_open[name] -= 1
            depth -= 1
        elif name and not closes and name not in _NEVER_NESTED:
            still_open[name] += 1
            depth += 1
        steps_left -= depth
        if len(attributes) > _MANY_ATTRIBUTES:
            steps_left -= len(re.sub(r'"[^"]*"', " ", attributes).split()) ** 2
        if steps_left < 0:
            return True
    return False
