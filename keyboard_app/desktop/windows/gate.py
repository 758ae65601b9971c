"""Decides which of the user's keys reach the applications, and keeps them in order with ours."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from enum import IntEnum

from keyboard_app.desktop.protocol import Capture, Emit, Lost, Pressed
from keyboard_app.desktop.windows.codes import (
    ALT_GR,
    EITHER_SIDE,
    LEFT_CTRL,
    MODIFIER_NAMES,
    PACKET,
    RIGHT_ALT,
    SIDES,
    UNASSIGNED,
    Key,
    Layout,
    key_event,
    locate,
    tap,
)
from keyboard_app.desktop.windows.hearing import Hearing
from keyboard_app.desktop.windows.pacing import Pace, in_bursts

# AltGr comes as a made-up left Ctrl with this scan code, and then the right Alt.
ALT_GR_SCAN = 0x21D
# However badly the rest of this process is stuck, the keyboard comes back after this.
LONGEST_HOLD_SECONDS = 3.0


class Tag(IntEnum):
    """Marks in dwExtraInfo. Whatever has neither is the user's, even if another tool injected it."""

    OURS = 0x46545931
    REPLAYED = 0x46545932


class Gate:
    """The `swallows` methods are for the hooks, and never wait. `inject` returns once the hooks have seen its keys."""

    def __init__(
        self, emit: Emit, layout: Layout, inject: Callable[[Sequence[Key], Tag], None], is_down: Callable[[int], bool]
    ) -> None:
        self.captures: Sequence[Capture] = ()
        # Set when keys are waiting and no command is on its way to `deliver` them.
        self.backlog = threading.Event()
        self._emit, self._layout, self._system_inject, self._is_down = emit, layout, inject, is_down
        self._hearing = Hearing(layout)
        self._state, self._injecting = threading.Lock(), threading.Lock()
        self._waiting: deque[Key] = deque()
        self._passed: set[int] = set()
        self._swallowed: set[int] = set()
        self._paused = self._busy = self._alt_gr = self._injecting_right_alt = False
        self._deadline = 0.0

    def swallows_key(self, key: Key, tag: int) -> bool:
        with self._state:
            if key.code == LEFT_CTRL and key.scan == ALT_GR_SCAN:
                return self._swallows_alt_gr(key.down)
            if tag == Tag.OURS:
                return False
            if tag != Tag.REPLAYED and self._holding():
                self._waiting.append(key)
                return True
            if self._captured(key):
                return True
            if key.down and (event := self._hearing.hear(key, self._modifiers())):
                self._emit(event)
            return False

    def swallows_button(self, button: Key) -> bool:
        with self._state:
            return self._captured(button)

    def hold(self) -> None:
        """Keep the user's keys waiting until the next `deliver`."""
        with self._state:
            self._busy = True
            self._extend_hold()

    def send(self, keys: Sequence[Key], pace: Pace = in_bursts) -> None:
        try:
            with self._injecting:
                for batch in pace(keys):
                    self.hold()
                    self._inject(self._without_modifiers(batch), Tag.OURS)
        finally:
            self.deliver()

    def resume(self) -> None:
        self._paused = False
        self.deliver()

    def deliver(self) -> None:
        """Replay the waiting keys one by one, since any of them may be captured and hold back the rest."""
        with self._injecting:
            while True:
                with self._state:
                    self._busy = bool(self._waiting) and not self._paused
                    if not self._busy:
                        return
                    self._extend_hold()
                    key = self._waiting.popleft()
                self._inject([key], Tag.REPLAYED)

    def _without_modifiers(self, keys: Sequence[Key]) -> list[Key]:
        """The user's modifiers are lifted for these keys, and then put back."""
        held = self._held()
        lift = [key_event(code, False) for code in [*held, *([LEFT_CTRL] if self._alt_gr else [])]]
        restore = [key_event(code, True) for code in held]
        # Alone, Alt and Win open menus when they come up, and Shift with Ctrl or Alt changes the layout.
        mask = tap(UNASSIGNED) if held else []
        return [*mask, *lift, *keys, *restore, *mask]

    def _inject(self, keys: Sequence[Key], tag: Tag) -> None:
        self._injecting_right_alt = any(key.code == RIGHT_ALT for key in keys)
        self._system_inject(keys, tag)
        self._injecting_right_alt = False

    def _swallows_alt_gr(self, down: bool) -> bool:
        """This Ctrl cannot be replayed. It is dropped instead, and Windows makes another for the replayed Alt."""
        early = self._holding() and not self._injecting_right_alt
        if down and (early or self._capture_for(RIGHT_ALT)):
            return True
        self._alt_gr = down
        return False

    def _holding(self) -> bool:
        if not (self._paused or self._busy or self._waiting):
            return False
        if time.monotonic() < self._deadline:
            return True
        if any(key.down for key in self._waiting):
            # They would now come out of order. The releases stay, or a key could stick.
            self._waiting = deque(key for key in self._waiting if not key.down)
            self._emit(Lost())
        return False

    def _extend_hold(self) -> None:
        self._deadline = time.monotonic() + LONGEST_HOLD_SECONDS

    def _captured(self, key: Key) -> bool:
        if key.code in self._swallowed:
            if not key.down:
                self._swallowed.remove(key.code)
            return True
        # A key that the application saw go down must be seen to come up.
        repeats = key.code in self._passed and self._is_down(key.code)
        if key.down and not repeats and (capture := self._capture_for(key.code)):
            self._press(key.code, capture)
            return True
        (self._passed.add if key.down else self._passed.discard)(key.code)
        return False

    def _press(self, code: int, capture: Capture) -> None:
        self._swallowed.add(code)
        self._paused |= capture.holds_keys
        self._extend_hold()
        if self._held():
            # The system saw only the modifiers, so they need the mask before they come up.
            self._waiting.extendleft(reversed(tap(UNASSIGNED)))
            self.backlog.set()
        self._emit(Pressed(capture.chord))

    def _capture_for(self, code: int) -> Capture | None:
        """An exact match wins over a switch that takes any modifiers."""
        if code == PACKET:
            return None
        for capture in sorted(self.captures, key=lambda capture: capture.any_modifiers):
            if found := locate(capture.chord, self._layout):
                codes = SIDES.get(capture.chord.key) or EITHER_SIDE.get(found[0]) or found[:1]
                if code in codes and (capture.any_modifiers or found[1] == self._modifiers()):
                    return capture
        return None

    def _held(self) -> list[int]:
        """Both must agree: the system is late to know of a release, and the hook misses one on the lock screen."""
        return [code for code in MODIFIER_NAMES if code in self._passed and self._is_down(code)]

    def _modifiers(self) -> frozenset[str]:
        return frozenset(
            ALT_GR if code == RIGHT_ALT and self._alt_gr else MODIFIER_NAMES[code] for code in self._held()
        )
