"""Lends unused keys to the characters that the layout lacks."""

import time

from keyboard_app.desktop.x11.connection import Connection
from keyboard_app.desktop.x11.keymap import Keymap
from keyboard_app.errors import ForetypeError
from keyboard_app.translation import tr

# Applications read the new layout in their own time: before the key arrives, and not after it has changed again.
_LEARNING_SECONDS = 0.05
_IN_USE_SECONDS = 0.5


class SpareKeys:
    def __init__(self, connection: Connection) -> None:
        self._display = connection.display
        self._codes: dict[int, int] = {}  # By symbol, the least recently used first.
        self._used_at: dict[int, float] = {}

    @property
    def in_use(self) -> bool:
        return bool(self._codes)

    def lent(self, keymap: Keymap) -> dict[int, int]:
        """A change of layout takes the keys back without telling."""
        self._codes = {symbol: code for symbol, code in self._codes.items() if keymap.symbol(code, 0, 0) == symbol}
        return self._codes

    def room(self, keymap: Keymap) -> int:
        if not (count := len(keymap.unused) + len(self.lent(keymap))):
            raise ForetypeError(tr("That character cannot be typed: the keyboard layout has no unused key to lend it."))
        return count

    def lend(self, symbols: list[int], keymap: Keymap) -> dict[int, int]:
        """A key for each symbol. There must be `room` for them all."""
        codes, unused = self.lent(keymap), list(keymap.unused)
        new = [symbol for symbol in symbols if symbol not in codes]
        for symbol in symbols:
            if symbol in codes:
                codes[symbol] = codes.pop(symbol)
        for symbol in new:
            code = unused.pop() if unused else codes.pop(next(iter(codes)))
            time.sleep(max(self._used_at.get(code, 0) + _IN_USE_SECONDS - time.monotonic(), 0))
            self._display.change_keyboard_mapping(code, [(symbol, symbol)])
            codes[symbol] = code
        if new:
            self._display.sync()
            time.sleep(_LEARNING_SECONDS)
        self._used_at.update({codes[symbol]: time.monotonic() for symbol in symbols})
        return codes

    def give_back(self, keymap: Keymap) -> None:
        for code in self.lent(keymap).values():
            time.sleep(max(self._used_at[code] + _IN_USE_SECONDS - time.monotonic(), 0))
            self._display.change_keyboard_mapping(code, [(0, 0)])
        self._codes = {}
        self._display.sync()
