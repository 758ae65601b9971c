"""Decides which of the user's keys and clicks reach the applications, and when."""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

import Quartz

from keyboard_app.desktop.clicks import Clicks
from keyboard_app.desktop.macos import loop, posting
from keyboard_app.desktop.macos.captures import Captures, Control
from keyboard_app.desktop.macos.inputs import KEY_KINDS, ButtonInput, KeyInput, read_button, read_key
from keyboard_app.desktop.macos.menus import would_close_menu
from keyboard_app.desktop.macos.tap import Insert
from keyboard_app.desktop.protocol import Event, Lost, Pressed

# Secure input or a stopped tap can keep the marker from coming back.
_MARKER_SECONDS = 0.5


class Gate:
    """`report` is called inside the tap, so it may only queue."""

    def __init__(self, captures: Captures, report: Callable[[Event | KeyInput], None]) -> None:
        self.captures = captures
        self.clicks = Clicks(report, would_close_menu)
        self._report = report
        self._lock = threading.RLock()
        self._swallowed: set[Control] = set()
        self._held: deque[Any] = deque()
        # Stands for the present holding back of keys, so that a late timer cannot end the next one.
        self._hold: object | None = None
        # The hold that the last marker was sent to end.
        self._ending: object | None = None

    def passes(self, event: Any, insert: Insert) -> bool:
        tag = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGEventSourceUserData)
        kind = Quartz.CGEventGetType(event)
        with self._lock:
            if tag == posting.MARKER:
                if self._hold is self._ending:
                    self._deliver(insert)
                return False
            if posting.is_foretype(tag):
                if tag != posting.OURS and kind == Quartz.kCGEventKeyDown:
                    self._report(Lost())
                return True
            if kind not in KEY_KINDS:
                return self._button_passes(read_button(event))
            if self._hold:
                self._held.append(Quartz.CGEventCreateCopy(event))
                return False
            return self._key_passes(read_key(event))

    def hold(self) -> bool:
        """Keep the user's keys back until `resume`. False if a captured key is doing so already."""
        with self._lock:
            if self._hold and self._hold is not self._ending:
                return False
            self._hold = object()
            return True

    def resume(self) -> None:
        """Posted events take a while. Keys are held until ours have passed the tap, or they could overtake them."""
        if hold := self._hold:
            self._ending = hold
            posting.post_marker()
            loop.after(_MARKER_SECONDS, lambda: self._give_up(hold))

    def let_go(self) -> None:
        """Deliver the held keys without the tap's help."""
        with self._lock:
            if self._held:
                self._report(Lost())
            self._hold = None
            while self._held:
                event = self._held.popleft()
                if read_key(event).code not in self._swallowed:
                    posting.post(event, Quartz.CGEventGetFlags(event))

    def _give_up(self, hold: object) -> None:
        with self._lock:
            if self._hold is hold:
                self.let_go()

    def _deliver(self, insert: Insert) -> None:
        """One of the held keys may be captured in its turn, and then the rest go on waiting."""
        self._hold = None
        while self._held and not self._hold:
            event = self._held.popleft()
            if self._key_passes(read_key(event)):
                insert(event)

    def _key_passes(self, key: KeyInput) -> bool:
        if self._swallows(key.code, key.down, key.modifiers, key.repeat):
            return False
        if key.down and not key.is_modifier:
            self._report(key)
        return True

    def _button_passes(self, click: ButtonInput) -> bool:
        if self._swallows(click.button, click.down, click.modifiers):
            return False
        return not self.clicks.swallows(click.button, click.down, click.x, click.y)

    def _swallows(self, control: Control, down: bool, modifiers: frozenset[str], repeat: bool = False) -> bool:
        """Repeats and the release go the way the press went, even if the captures have changed since."""
        was_swallowed = control in self._swallowed
        if down and repeat:
            return was_swallowed
        self._swallowed.discard(control)
        if not down:
            return was_swallowed
        if capture := self.captures.find(control, modifiers):
            self._swallowed.add(control)
            if capture.holds_keys:
                self._hold = object()
            self._report(Pressed(capture.chord))
        return capture is not None
