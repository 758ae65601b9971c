"""Decides what becomes of each key that IBus shows us."""

from collections.abc import Callable, Sequence

from keyboard_app.desktop.linux.xkb import MASKS, Decoder, is_modifier, symbol_of
from keyboard_app.desktop.protocol import Capture, Emit, Heard, Pressed
from keyboard_app.desktop.wayland.key_codes import NAMED, US_CODES, X_OFFSET
from keyboard_app.keys import BUTTONS, Chord, Stroke

_SUPER_MASK = 1 << 26
_MODIFIER_MASKS = sum(MASKS.values())
_LAST_LATIN_SYMBOL = 0x3FF


class KeyFilter:
    def __init__(self, emit: Emit, commit: Callable[[str], None]) -> None:
        self._emit, self._commit = emit, commit
        self.captures: Sequence[Capture] = ()
        # While this is a list, the user's keys go into it instead of the application.
        self.held: list[Stroke] | None = None
        self._decoder = Decoder()
        self._composing = False
        self._captured: set[int] = set()
        self._swallowed: set[int] = set()

    def reset(self) -> None:
        self._decoder.reset()
        self._composing = False

    def hold(self) -> bool:
        """Start to hold keys back. False if they are held already."""
        if self.held is not None:
            return False
        self.held = []
        return True

    def forget_keys_down(self) -> None:
        """Their releases go elsewhere after a change of focus."""
        self._captured.clear()
        self._swallowed.clear()

    def release(self, code: int) -> bool:
        """Whether to swallow it."""
        swallow = code in self._captured | self._swallowed
        self._captured.discard(code)
        self._swallowed.discard(code)
        return swallow

    def press(self, symbol: int, code: int, state: int) -> bool:
        """Whether to swallow it."""
        state |= MASKS["super"] if state & _SUPER_MASK else 0
        if code in self._captured:
            return True
        if capture := next((each for each in self.captures if _matches(each, symbol, code, state)), None):
            self._captured.add(code)
            # An accept while keys are held back was meant for words that have not been shown yet.
            if not capture.holds_keys or self.hold():
                self._emit(Pressed(capture.chord))
            return True
        if not symbol or is_modifier(symbol):
            return False
        swallow = self._type(symbol, code, state)
        (self._swallowed.add if swallow else self._swallowed.discard)(code)
        return swallow

    def _type(self, symbol: int, code: int, state: int) -> bool:
        """Dead keys are composed here: some applications leave that to the engine whose place we took."""
        stroke = self._decoder.stroke(symbol, state, code + X_OFFSET)
        composed, self._composing = self._composing, stroke is None
        if stroke is None:
            return True
        if self.held is not None:
            self.held.append(stroke)
            return True
        self._emit(Heard(stroke))
        if composed and isinstance(stroke, str):
            self._commit(stroke)
            return True
        return False


def _matches(capture: Capture, symbol: int, code: int, state: int) -> bool:
    chord = capture.chord
    if not capture.any_modifiers and state & _MODIFIER_MASKS != sum(MASKS[name] for name in chord.modifiers):
        return False
    return chord.key not in BUTTONS and _is_key(chord, symbol, code)


def _is_key(chord: Chord, symbol: int, code: int) -> bool:
    if chord.code is not None:
        return chord.code == code + X_OFFSET
    if chord.key in NAMED:
        # Shift changes Tab's symbol, and most layouts give F13 and above other symbols.
        return symbol == symbol_of(chord.key) or (code == NAMED[chord.key] and not is_modifier(symbol))
    if chord.key in "0123456789":
        return code == US_CODES[chord.key]
    if symbol in (symbol_of(chord.key), symbol_of(chord.key.upper()[0])):
        return True
    # On a layout with no Latin letters, shortcuts keep their US places.
    return _LAST_LATIN_SYMBOL < symbol < 0xFE00 and code == US_CODES.get(chord.key)
