"""The user's keyboard and mouse. Keys come from the server's own device, as physical ones do, and not XTEST's."""

import time

from Xlib import XK, X, display

from keyboard_app.desktop.x11.connection import FakeDeviceKey

_US_ROWS = {10: ("1234567890-=", "!@#$%^&*()_+"), 24: ("qwertyuiop[]", "QWERTYUIOP{}")}
_US_ROWS |= {38: ("asdfghjkl;'`", 'ASDFGHJKL:"~'), 51: ("\\zxcvbnm,./", "|ZXCVBNM<>?"), 65: (" ",) * 2, 36: ("\n",) * 2}
US_KEYS = {
    character: (first + place, shifted)
    for first, rows in _US_ROWS.items()
    for shifted, row in ((True, rows[1]), (False, rows[0]))
    for place, character in enumerate(row)
}
_CODES = {"ctrl": 37, "shift": 50, "alt": 64, "altgr": 108, "super": 133}


class Hands:
    def __init__(self, name: str) -> None:
        self.display = display.Display(name)
        self._device = next(
            d.deviceid for d in self.display.xinput_query_device(0).devices if d.name == "Xvfb keyboard"
        )
        self._key_press = self.display.query_extension("XInputExtension").first_event + 1
        self._opcode = self.display.query_extension("XTEST").major_opcode
        self.press("shift")  # The server settles on a layout at its first key.

    def key(self, name: str | int, down: bool) -> None:
        """By X11's name for its symbol, by its US character, or by its code. Nothing is sent until `sync`."""
        if isinstance(name, str):
            code = _CODES.get(name) or US_KEYS.get(name, (0,))[0]
            name = code or self.display.keysym_to_keycode(XK.string_to_keysym(name))
        kind = self._key_press + (not down)
        FakeDeviceKey(display=self.display.display, opcode=self._opcode, kind=kind, code=name, device=self._device)

    def chord(self, *names: str | int) -> None:
        for name in names:
            self.key(name, True)
        for name in reversed(names):
            self.key(name, False)

    def press(self, *names: str | int) -> None:
        self.chord(*names)
        self.sync()

    def type(self, text: str, seconds: float = 0.02) -> None:
        """The keys that give this text on a US layout. With no pause, they all reach the server at once."""
        for character in text:
            code, shifted = US_KEYS[character]
            self.chord(*["shift"] * shifted, code)
            if seconds:
                self.sync()
                time.sleep(seconds)
        self.sync()

    def move(self, x: float, y: float) -> None:
        self.display.xtest_fake_input(X.MotionNotify, x=int(x), y=int(y))
        self.sync()

    def button(self, number: int, down: bool) -> None:
        self.display.xtest_fake_input(X.ButtonPress if down else X.ButtonRelease, number)
        self.sync()

    def click(self, x: float, y: float, number: int = 1, seconds: float = 0) -> None:
        self.move(x, y)
        self.button(number, True)
        time.sleep(seconds)
        self.button(number, False)

    def keys_down(self) -> list[int]:
        bits = self.display.query_keymap()
        return [code for code in range(256) if bits[code >> 3] >> (code & 7) & 1]

    def modifiers(self) -> int:
        return self.display.screen().root.query_pointer().mask & 0xFF

    def buttons(self) -> int:
        return self.display.screen().root.query_pointer().mask >> 8

    def sync(self) -> None:
        self.display.sync()
