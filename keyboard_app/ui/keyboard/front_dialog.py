"""Keeps the dialog that is in front, ours or another program's, clear of the keys, as far as it can be moved."""

from collections.abc import Callable

from cachetools import LRUCache
from PySide6.QtCore import QEvent, QObject, QRect, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog

from keyboard_app.app.other_applications import OtherApplications
from keyboard_app.desktop.protocol import DialogAt, Event, Ready
from keyboard_app.ui.event_loop import listen
from keyboard_app.ui.widgets.dialogs import least_height_of, put_at
from keyboard_app.ui.widgets.floating import from_desktop, to_desktop
from keyboard_app.ui.widgets.running_app import running_app

# A new dialog may change its size a few times, and a window manager takes a moment to move one.
_SETTLE_MS = 200
_DIALOGS_KEPT = 20


class FrontDialog(QObject):
    """`place_for(area, least_height)` says where a dialog had better be."""

    # It has come, gone or moved, and will stay where `area` says.
    settled = Signal()

    def __init__(self, parent: QObject, others: OtherApplications, place_for: Callable[[QRect, int], QRect]) -> None:
        super().__init__(parent)
        self.area: QRect | None = None
        self._link, self._place_for = others.link, place_for
        self._other = DialogAt()
        # The dialog in front, and the greatest height that it has been given room for.
        self._window = self._tallest = 0
        self._last_areas: LRUCache[int, QRect] = LRUCache(_DIALOGS_KEPT)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._make_room)
        listen(self, others.happened, self._handle)
        running_app().focusWindowChanged.connect(self.look_again)

    def look_again(self) -> None:
        self._timer.start()

    def start_afresh(self) -> None:
        """The keys have gone to another edge of the screen."""
        self.area, self._window = None, 0
        self._last_areas.clear()
        self.look_again()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Hide):
            self.look_again()
        return False

    def _handle(self, event: Event) -> None:
        if isinstance(event, DialogAt | Ready):  # A new worker would not tell that the old one's dialog has gone.
            self._other = event if isinstance(event, DialogAt) else DialogAt()
            self.look_again()

    def _make_room(self) -> None:
        window = QApplication.activeWindow()
        area: QRect | None
        if isinstance(window, QDialog) and window.isVisible():
            window.installEventFilter(self)
            area = self._fit_own(window)
        else:
            area = self._fit_other(self._other)
        if area is None:
            self._window = 0
        if not self._timer.isActive() and area != self.area:
            self.area = area
            self.settled.emit()

    def _fit_own(self, dialog: QDialog) -> QRect:
        area = dialog.frameGeometry()
        if place := self._new_place(dialog.winId(), area, least_height_of(dialog)):
            put_at(dialog, place)
        return area

    def _fit_other(self, dialog: DialogAt) -> QRect | None:
        if dialog.area is None:
            return None
        area, smallest = from_desktop(dialog.area), from_desktop(dialog.area._replace(height=dialog.least_height))
        if place := self._new_place(dialog.window, area, smallest.height()):
            self._link.place_dialog(dialog.window, to_desktop(place))
        return area

    def _new_place(self, window: int, area: QRect, least_height: int) -> QRect | None:
        """Only for a dialog that has opened or grown, so as to fight neither the user nor a window manager."""
        if window != self._window:
            has_opened = area != self._last_areas.get(window)
            self._window, self._tallest = window, 0 if has_opened else area.height()
        has_grown = area.height() > self._tallest
        self._last_areas[window], self._tallest = area, max(area.height(), self._tallest)
        if not has_grown or (place := self._place_for(area, least_height)) == area:
            return None
        self.look_again()
        return place
