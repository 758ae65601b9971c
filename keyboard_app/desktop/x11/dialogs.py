"""Reports where another program's dialog lies while it is in front, and moves it when asked."""

from contextlib import suppress
from typing import Any

from Xlib import X, error
from Xlib.protocol import event as events

from keyboard_app.desktop.protocol import DialogAt, Emit, Rect
from keyboard_app.desktop.x11.connection import Connection
from keyboard_app.desktop.x11.windows import FROM_PAGER, Windows

# For _NET_MOVERESIZE_WINDOW: the place is that of the frame's corner, and x, y, width and height are all given.
_WHOLE_PLACE = X.NorthWestGravity | 0b1111 << 8 | FROM_PAGER << 12
# Such a dialog is a main window in all but name.
_FILLS_SCREEN = "_NET_WM_STATE_FULLSCREEN", "_NET_WM_STATE_MAXIMIZED_VERT"
_NO_EDGES = [0, 0, 0, 0]


class Dialogs:
    def __init__(self, connection: Connection, windows: Windows, emit: Emit) -> None:
        self._x, self._windows, self._emit = connection, windows, emit
        self._is_watching = False
        self._looked_at, self._reported = 0, DialogAt()

    def watch(self, wanted: bool) -> None:
        self._is_watching = wanted
        self._look()

    def handle(self, event: Any) -> None:
        if self._windows.active != self._looked_at or (event.type == X.ConfigureNotify and self._reported.area):
            self._look()

    def place(self, number: int, area: Rect) -> None:
        window = self._x.window(number)
        left, right, top, bottom = self._edges(window)
        shadow_left, _, shadow_top, _ = self._shadow(window)
        size = area.width - left - right, area.height - top - bottom
        # The message has no signed numbers.
        data = [value % 2**32 for value in (_WHOLE_PLACE, area.x - shadow_left, area.y - shadow_top, *size)]
        kind = self._x.display.get_atom("_NET_MOVERESIZE_WINDOW")
        message = events.ClientMessage(window=number, client_type=kind, data=(32, data))
        self._x.root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)

    def _look(self) -> None:
        self._looked_at, dialog = self._windows.active, DialogAt()
        if self._is_watching and self._looked_at:
            with suppress(error.XError):  # It may have closed.
                dialog = self._describe(self._x.window(self._looked_at))
        if dialog != self._reported:
            self._reported = dialog
            self._emit(dialog)

    def _describe(self, window: Any) -> DialogAt:
        if not self._is_dialog(window):
            return DialogAt()
        if set(map(self._x.display.get_atom, _FILLS_SCREEN)) & set(self._x.property(window, "_NET_WM_STATE")):
            return DialogAt()
        left, right, top, bottom = self._edges(window)
        size, corner = window.get_geometry(), self._x.root.translate_coords(window, 0, 0)
        area = Rect(corner.x - left, corner.y - top, size.width + left + right, size.height + top + bottom)
        hints = window.get_wm_normal_hints()
        # One that names no least height may not know how to shrink.
        least_height = hints.min_height + top + bottom if hints and hints.min_height else area.height
        return DialogAt(window.id, area, least_height)

    def _is_dialog(self, window: Any) -> bool:
        """A tool window or a torn-off menu has an owner too, but names its own kind first."""
        dialog, normal = (self._x.display.get_atom(f"_NET_WM_WINDOW_TYPE_{name}") for name in ("DIALOG", "NORMAL"))
        kinds = self._x.property(window, "_NET_WM_WINDOW_TYPE") or [normal]
        return dialog in kinds or (kinds[0] == normal and bool(self._x.property(window, "WM_TRANSIENT_FOR")))

    def _edges(self, window: Any) -> list[int]:
        """How far what can be seen reaches beyond the window itself: left, right, top and bottom."""
        frame = self._x.property(window, "_NET_FRAME_EXTENTS")
        frame = frame if len(frame) == len(_NO_EDGES) else _NO_EDGES
        return [edge - shadow for edge, shadow in zip(frame, self._shadow(window), strict=True)]

    def _shadow(self, window: Any) -> list[int]:
        shadow = self._x.property(window, "_GTK_FRAME_EXTENTS")
        return shadow if len(shadow) == len(_NO_EDGES) else _NO_EDGES
