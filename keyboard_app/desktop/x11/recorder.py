"""Reports the user's key and button presses, through RECORD, which only watches and so cannot delay them."""

import struct
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from Xlib import X
from Xlib.ext import record

from keyboard_app.desktop.x11.connection import NO_KEY, Connection, open_display

_FAKE_INPUT = 2
_FAKE_INPUT_BYTES = 36
_EVENT = struct.Struct("=BB2xI12xhh4xH2x")


class Press(NamedTuple):
    kind: int
    detail: int
    time: int
    x: int
    y: int
    state: int


class Recorder:
    """Our own XTEST requests are recorded too. Each comes just before its event, which is how that is known as ours."""

    def __init__(self, connection: Connection) -> None:
        self._display = open_display()
        xtest = connection.extensions["XTEST"].major_opcode
        nothing = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
        wanted = {
            **nothing,
            **{"ext_replies": (0, 0, 0, 0), "client_started": False, "client_died": False},
            "ext_requests": (xtest, xtest, _FAKE_INPUT, _FAKE_INPUT),
            "device_events": (X.KeyPress, X.ButtonPress),
        }
        typist = connection.display.display.info.resource_id_base
        self._context = self._display.record_create_context(0, [typist], [wanted])
        self._plain_kinds = {named: plain for plain, named in connection.device_events.items()}
        # A lone release of `NO_KEY` does nothing, but shows how far the recording has got.
        self.caught_up = threading.Event()
        self._last_request = 0, 0
        self._ours: tuple[int, int] | None = None

    def run(self, started: Callable[[], None], pressed: Callable[[Press], None]) -> None:
        def hear(reply: Any) -> None:
            if reply.category == record.StartOfData:
                started()
            elif reply.category == record.FromClient:
                kind, detail = reply.data[-_FAKE_INPUT_BYTES + 4 :][:2]
                kind = self._plain_kinds.get(kind, kind)
                if (kind, detail) == (X.KeyRelease, NO_KEY) and self._last_request != (X.KeyPress, NO_KEY):
                    self.caught_up.set()
                self._ours = self._last_request = kind, detail
            elif reply.category == record.FromServer:
                for press in map(Press._make, _EVENT.iter_unpack(reply.data)):
                    if (press.kind, press.detail) == self._ours:
                        self._ours = None
                    elif press.kind != X.KeyRelease:
                        pressed(press)

        self._display.record_enable_context(self._context, hear)
