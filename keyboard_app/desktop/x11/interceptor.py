"""The keys that our grabs bring to us: captured ones, and the user's next ones, held back until we have answered."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from Xlib import X

from keyboard_app.desktop.linux.xkb import is_modifier
from keyboard_app.desktop.protocol import Capture, Emit, Pressed, Tapped
from keyboard_app.desktop.x11.connection import Connection
from keyboard_app.desktop.x11.grabs import KEY_EVENTS, LOCKS, Grabs
from keyboard_app.desktop.x11.keymap import Keymaps
from keyboard_app.desktop.x11.modifiers import Modifiers, is_key_press
from keyboard_app.desktop.x11.recorder import Press
from keyboard_app.desktop.x11.typist import Tap, Typist
from keyboard_app.keys import Chord, Stroke

_KEY_REPEAT = 1 << 16
_LATELY_SECONDS = 1.0
_FIRST_OTHER_SCRIPT = 0x100  # Below it, a key's symbol is its character.


class Interceptor:
    """`hear` gets the code, modifiers and group of each held key as it is delivered."""

    def __init__(
        self,
        x: Connection,
        keymaps: Keymaps,
        modifiers: Modifiers,
        typist: Typist,
        grabs: Grabs,
        emit: Emit,
        hear: Callable[[int, int, int], None],
    ) -> None:
        self._x, self._keymaps, self._typist, self._grabs = x, keymaps, typist, grabs
        self._modifiers, self._emit, self._hear = modifiers, emit, hear
        self.holding = False
        self.held: list[Any] = []
        self._let_go_at = 0.0
        # Presses that came to us instead of an application, until the recorder reaches them.
        self._swallowed: deque[tuple[int, int, Chord | None]] = deque(maxlen=1000)

    def key_grabbed(self, key: Any) -> None:
        capture = None if key.flags & _KEY_REPEAT else self._grabs.match(key, is_button=False)
        # A second accept during the first was meant for words that have not been shown yet. A hotkey counts.
        self._swallow(key, None if self.holding and capture and capture.holds_keys else capture)
        if capture is None:
            if key.deviceid == self._x.keyboard:
                self.held.append(key)
        elif not self.holding:
            if capture.holds_keys:
                self.hold()
            # The key is up from now on, so it cannot repeat, and its real release reaches nobody.
            self._typist.release(key.detail)
            if capture.any_modifiers and self._x.state().locked != key.mods.locked_mods:
                self._x.set_locks(key.mods.locked_mods)  # The switch is Caps Lock.
        if not self.holding:
            self._x.display.xinput_ungrab_device(key.deviceid, X.CurrentTime)
            self.deliver()
            self._x.display.sync()

    def button_grabbed(self, button: Any, down: bool) -> None:
        if button.event.id == self._grabs.keyboard_window:
            self._emit(Tapped(int(button.root_x), int(button.root_y), down))
        if down:
            self._swallow(button, self._grabs.match(button, is_button=True))

    def claims(self, press: Press) -> bool:
        """Whether a recorded press came to us. `Pressed` waits until now, to come after the keys before it."""
        for entry in self._swallowed:
            if entry[:2] == (press.time, press.detail):
                self._swallowed.remove(entry)
                if entry[2]:
                    self._emit(Pressed(entry[2]))
                return True
            if entry[2] and entry[0] >= press.time:  # The keys held after it may share this one's code and millisecond.
                break
        return False

    def hold(self) -> None:
        self.holding = True
        self._x.grab_keyboard(KEY_EVENTS)

    def held_lately(self) -> bool:
        return self.holding or time.monotonic() - self._let_go_at < _LATELY_SECONDS

    def type(self, strokes: Sequence[Stroke], then_hold: bool = False) -> None:
        for taps in self._typist.plan(strokes):
            self._tap(taps, then_hold)

    def deliver(self) -> None:
        while self.holding or self.held:
            self._play_back(len(self.held))
            if not self.held:
                self._stop_holding()
                self._x.display.sync()

    def deliver_mark(self) -> bool:
        """A space or punctuation after our text may need mending, so the keys behind it stay held. False if none do."""
        keymap = self._keymaps[self._x.keyboard]
        for count, key in enumerate(self.held[:-1], 1):
            symbol = keymap.symbol(key.detail, key.mods.effective_mods, key.groups.effective_group)
            if not is_modifier(symbol):
                if is_mark := symbol < _FIRST_OTHER_SCRIPT and not chr(symbol).isalnum():
                    self._play_back(count)
                return is_mark
        return False

    def _play_back(self, count: int) -> None:
        held, self.held = self.held[:count], self.held[count:]
        keymap, taps = self._keymaps[self._x.keyboard], []
        for key in held:
            modifiers, group = key.mods.effective_mods, key.groups.effective_group
            if not is_modifier(keymap.symbol(key.detail, modifiers, group)):
                taps.append(Tap(key.detail, modifiers & ~LOCKS, modifiers & LOCKS))
                self._hear(key.detail, modifiers, group)
        if taps:
            self._tap(taps)

    def _tap(self, taps: Sequence[Tap], then_hold: bool = False) -> None:
        """While any key is held back, so must be those that follow it."""
        with self._grabs.paused(self._typist.keys_of(taps)):
            self._typist.type(taps, self.holding, self._stop_holding, self.hold)
        if self.holding:
            self._take_waiting_keys()
        if not (then_hold or self.held):
            self._stop_holding()

    def _take_waiting_keys(self) -> None:
        """Or later keys could overtake them. A captured key that nothing waits ahead of is left to start afresh."""
        self._modifiers.read()
        for event in list(filter(is_key_press, self._modifiers.events)):
            if not self.held and self._grabs.match(event.data, is_button=False):
                break
            self._modifiers.events.remove(event)
            self.key_grabbed(event.data)

    def _stop_holding(self) -> None:
        if self.holding:
            self.holding, self._let_go_at = False, time.monotonic()
            self._x.display.xinput_ungrab_device(self._x.keyboard, X.CurrentTime)

    def _swallow(self, press: Any, capture: Capture | None) -> None:
        if press.deviceid in (self._x.keyboard, self._x.pointer):
            self._swallowed.append((press.time, press.detail, capture.chord if capture else None))
        elif capture:  # Taken from behind a menu's grab, where the recorder does not see.
            self._emit(Pressed(capture.chord))
