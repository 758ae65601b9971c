"""Between Qt's keys and our names for them."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent

from keyboard_app.keys import BUTTONS, CODE_PREFIX, MODIFIERS, NAMED_KEYS, Chord

_Mod, _Button = Qt.KeyboardModifier, Qt.MouseButton
# On macOS Qt calls Command "Control", and Control "Meta".
_CTRL, _SUPER = (_Mod.ControlModifier, _Mod.MetaModifier)[:: -1 if sys.platform == "darwin" else 1]
_MODIFIERS = {"ctrl": _CTRL, "alt": _Mod.AltModifier, "shift": _Mod.ShiftModifier, "super": _SUPER}
_QT_NAMES = {"enter": "Return", "print_screen": "Print"}
_KEYS = {
    name: Qt.Key[f"Key_{_QT_NAMES.get(name) or name.title().replace('_', '')}"]
    for name in NAMED_KEYS
    if name not in MODIFIERS
}
_QT_BUTTONS = _Button.LeftButton, _Button.MiddleButton, _Button.RightButton, _Button.BackButton, _Button.ForwardButton
# The system's codes for the keys of the top row that are 1 to 9 on a US keyboard.
_DIGIT_ROW = {"win32": range(2, 11), "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25)}.get(sys.platform, range(10, 19))


def qt_combination(chord: Chord) -> QKeyCombination | None:
    key = _KEYS.get(chord.key) or (QKeySequence(chord.key)[0].key() if len(chord.key) == 1 else None)  # type: ignore[index]
    modifiers = _Mod.NoModifier
    for name in chord.modifiers:
        modifiers |= _MODIFIERS[name]
    return QKeyCombination(modifiers, key) if key else None


def top_row_digit(event: QKeyEvent) -> int | None:
    """By the key's place, since on AZERTY the digits need Shift."""
    code = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return _DIGIT_ROW.index(code) + 1 if code in _DIGIT_ROW else None


def names_of(event: QKeyEvent | QMouseEvent) -> list[str]:
    """Every name that the key or button goes by, the most readable first."""
    if isinstance(event, QMouseEvent):
        return [name for name, button in zip(BUTTONS, _QT_BUTTONS, strict=True) if button == event.button()]
    code = event.nativeScanCode() if sys.platform == "linux" else event.nativeVirtualKey()
    names = [name for name, key in _KEYS.items() if key == event.key()]
    if digit := top_row_digit(event):
        names.append(str(digit))
    elif 0x20 < event.key() < 0x10000:
        names.append(chr(event.key()).lower())
    return [*([] if event.modifiers() & _Mod.KeypadModifier else names), f"{CODE_PREFIX}{code}"]


def modifiers_of(event: QKeyEvent) -> frozenset[str]:
    return frozenset(name for name, modifier in _MODIFIERS.items() if event.modifiers() & modifier)
