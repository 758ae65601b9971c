"""Breaks that exist on screen only.

Qt lays a paragraph out again on every key, so a huge one would make typing slow. The text box
shows it as several. Invisible marks around these breaks keep them out of whatever is read,
copied or saved.
"""

import re

_MARK = "\u206f"  # Invisible, and so long deprecated that texts do not use it.
BREAK = f"{_MARK}\n{_MARK}"
_LONGEST_PARAGRAPH = 4000
_CHUNK = re.compile(r".{1000,2500} |.{1,2500}")
_ANY_SOFT = f"(?:{BREAK}|{_MARK})"


def add_breaks(text: str) -> str:
    return "\n".join(
        BREAK.join(_CHUNK.findall(line)) if len(line) > _LONGEST_PARAGRAPH else line for line in text.split("\n")
    )


def remove_breaks(shown: str) -> str:
    return shown.replace(BREAK, "").replace(_MARK, "")


def shown_length(shown: str, characters: int) -> int:
    """How many of Qt's UTF-16 positions the first real characters of `shown` take up."""
    match = re.match(f"(?:{_ANY_SOFT}*+.){{{characters}}}", shown, re.DOTALL)
    return len((match[0] if match else shown).encode("utf-16-le", "surrogatepass")) // 2
