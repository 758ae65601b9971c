"""An event tap on a thread of its own.

It is made through ctypes because pyobjc's wrapper never frees an event that the callback lets through, which would
keep every key press in memory.
"""

import threading
from collections.abc import Callable, Iterable
from ctypes import CFUNCTYPE, c_uint32, c_uint64, c_void_p
from typing import Any

import CoreFoundation
import objc
import Quartz

from keyboard_app.desktop.macos.loop import called_back
from keyboard_app.desktop.macos.native import borrowed, function, owned

_Callback = CFUNCTYPE(c_void_p, c_void_p, c_uint32, c_void_p, c_void_p)
_NO_ANSWER = _Callback(lambda proxy, kind, event, context: event)
_STOPPED = (Quartz.kCGEventTapDisabledByTimeout, Quartz.kCGEventTapDisabledByUserInput)

# Puts another event into the stream ahead of the one being looked at.
Insert = Callable[[Any], None]


class Tap:
    """`passes` says whether an event goes on. `stopped` is called when macOS switches the tap off."""

    def __init__(
        self, kinds: Iterable[int], passes: Callable[[Any, Insert], bool], stopped: Callable[[], None] = lambda: None
    ) -> None:
        self._kinds, self._passes, self._stopped = tuple(kinds), passes, stopped
        self._callback = _Callback(self._answer)
        self._changing = threading.Lock()
        self._port: Any = None

    @property
    def has_died(self) -> bool:
        """Across sleep or a locked screen, macOS may switch a tap off or destroy it without calling `stopped`."""
        port = self._port
        return port is not None and not (CoreFoundation.CFMachPortIsValid(port) and Quartz.CGEventTapIsEnabled(port))

    def start(self) -> None:
        """Also brings back a tap that macOS has switched off or destroyed."""
        with self._changing:
            if self._port is not None and not CoreFoundation.CFMachPortIsValid(self._port):
                self._port = None
            if self._port is None:
                self._port = _create(self._kinds, Quartz.kCGEventTapOptionDefault, self._callback)
                if self._port is None:
                    return
                source = CoreFoundation.CFMachPortCreateRunLoopSource(None, self._port, 0)
                threading.Thread(target=_serve, args=(source,), daemon=True).start()
            Quartz.CGEventTapEnable(self._port, True)

    def stop(self) -> None:
        with self._changing:
            if self._port is not None:
                _destroy(self._port)
                self._port = None

    def _answer(self, proxy: int, kind: int, event: int, context: int) -> int | None:
        def insert(other: Any) -> None:
            function("CoreGraphics", "CGEventTapPostEvent", None, c_void_p, c_void_p)(proxy, objc.pyobjc_id(other))

        with called_back():
            if kind in _STOPPED:
                self._stopped()
            elif not self._passes(borrowed(event), insert):
                return None
        return event


def can_tap(kind: int, option: int) -> bool:
    port = _create([kind], option, _NO_ANSWER)
    if port is not None:
        _destroy(port)
    return port is not None


def _create(kinds: Iterable[int], option: int, callback: Any) -> Any:
    arguments = (c_uint32, c_uint32, c_uint32, c_uint64, _Callback, c_void_p)
    create = function("CoreGraphics", "CGEventTapCreate", c_void_p, *arguments)
    mask = sum(1 << kind for kind in kinds)
    return owned(create(Quartz.kCGSessionEventTap, Quartz.kCGHeadInsertEventTap, option, mask, callback, None))


def _destroy(port: Any) -> None:
    Quartz.CGEventTapEnable(port, False)
    CoreFoundation.CFMachPortInvalidate(port)


def _serve(source: Any) -> None:
    """Returns when the port is destroyed, since that leaves the run loop with no source."""
    with objc.autorelease_pool():
        here = CoreFoundation.CFRunLoopGetCurrent()
        CoreFoundation.CFRunLoopAddSource(here, source, CoreFoundation.kCFRunLoopCommonModes)
        CoreFoundation.CFRunLoopRun()
