"""Between the characters of a text and the positions of the Qt document that shows it.

They differ in two ways. Qt counts UTF-16 units, so an emoji takes two positions. And Qt lays a paragraph out again on
every key, so a huge one is shown as several, with soft breaks that are no part of the text.
"""

import re

import numpy as np

# Qt breaks a paragraph at this as at "\n". Here it stands for a soft break.
BREAK = "\u2029"
_LONGEST_PARAGRAPH = 4000
_CHUNK = re.compile(r".{1000,2500} |.{1,2500}")
# Qt drops these, or takes them for a byte order or for the edge of a frame.
_UNSHOWABLE = re.compile(f"[{BREAK}\0\r\ufeff\ufffe\uffff\ufdd0\ufdd1\ud800-\udfff]")
_NOT_ONE_TO_ONE = re.compile(f"{BREAK}|[\U00010000-\U0010ffff]")


def to_show(text: str) -> str:
    lines = _UNSHOWABLE.sub("\u2060", text).split("\n")
    return "\n".join(BREAK.join(_CHUNK.findall(line)) if len(line) > _LONGEST_PARAGRAPH else line for line in lines)


class Positions:
    def __init__(self) -> None:
        self.size = 0
        # The positions that hold no character of the text, in order.
        self._skipped = np.zeros(0, np.int64)

    def to_text(self, position: int) -> int:
        position = min(position, self.size)
        return position - int(self._skipped.searchsorted(position))

    def to_qt(self, place: int) -> int:
        """After any soft break that is there."""
        return place + int((self._skipped - np.arange(len(self._skipped))).searchsorted(place, "right"))

    def replace(self, start: int, end: int, shown: str) -> None:
        """Notes that Qt's positions from `start` to `end` now hold `shown`."""
        new: list[int] = []
        wide = 0
        for found in _NOT_ONE_TO_ONE.finditer(shown):
            wide += found[0] != BREAK  # Of an emoji's two positions, the second is skipped.
            new.append(start + wide + found.start())
        growth = len(shown) + wide - (end - start)
        first, last = self._skipped.searchsorted((start, end))
        self._skipped = np.concatenate((self._skipped[:first], np.array(new, np.int64), self._skipped[last:] + growth))
        self.size += growth
