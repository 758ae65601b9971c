"""Where the keyboard window goes. It is always whole on a screen that exists."""

from PySide6.QtCore import QPoint, QRect, QSize

from keyboard_app.access.commands import Nudge, Resize
from keyboard_app.ui.widgets.floating import kept_inside

SMALLEST = QSize(420, 200)
_USUAL = QSize(940, 320)
_MOST_OF_SCREEN = 0.45
_COLLAPSED = QSize(84, 72)
_GROWTH = 1.12


def placed(place: tuple[int, ...], dock: str, area: QRect) -> QRect:
    """`place` is the stored one, which is kept even while its monitor is unplugged."""
    usual = QSize(_USUAL.width(), min(_USUAL.height(), round(area.height() * _MOST_OF_SCREEN)))
    rect = QRect(*place) if place else QRect(QPoint(area.center().x() - usual.width() // 2, area.bottom()), usual)
    rect.setSize(rect.size().expandedTo(SMALLEST))
    if dock != "none":
        rect = QRect(area.x(), area.y() if dock == "top" else area.bottom(), area.width(), rect.height())
        rect.setHeight(min(rect.height(), area.height() * 2 // 3))
    return kept_inside(rect, area)


def collapsed(rect: QRect, has_question: bool) -> QRect:
    small = QRect(0, 0, rect.width() if has_question else _COLLAPSED.width(), _COLLAPSED.height())
    small.moveBottomRight(rect.bottomRight())
    return small


def nudged(rect: QRect, nudge: Nudge, area: QRect) -> QRect:
    across, down = nudge.value
    return rect.translated(across * area.width() // 8, down * area.height() // 8)


def resized(rect: QRect, resize: Resize) -> QRect:
    new = QRect(QPoint(), (rect.size() * _GROWTH**resize.value).expandedTo(SMALLEST))
    new.moveCenter(rect.center())
    new.moveBottom(rect.bottom())
    return new
