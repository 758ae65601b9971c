"""Where another program's dialog lies while it is in front, and moving it."""

from keyboard_app.desktop.protocol import DialogAt, Rect
from keyboard_app.desktop.windows.api import user32
from keyboard_app.desktop.windows.foreground import area_of, class_of

_DIALOG_CLASS = "#32770"
_GW_OWNER = 4
_GWL_EXSTYLE, _WS_EX_TOOLWINDOW = -20, 0x80
_SWP_NOSIZE, _SWP_NOZORDER, _SWP_NOACTIVATE = 0x01, 0x04, 0x10


def dialog_in_front() -> DialogAt:
    """Its least height is its own, since Windows would crop a dialog that cannot shrink."""
    window = user32.GetForegroundWindow()
    # Some programs give their main window an owner that never shows.
    has_owner = user32.IsWindowVisible(user32.GetWindow(window, _GW_OWNER))
    # Such as a palette, or a menu that a program draws itself.
    is_tool_window = user32.GetWindowLongW(window, _GWL_EXSTYLE) & _WS_EX_TOOLWINDOW
    is_dialog = class_of(window) == _DIALOG_CLASS or (has_owner and not is_tool_window)
    if not (is_dialog and (area := area_of(window))) or user32.IsZoomed(window):
        return DialogAt()
    return DialogAt(window, area, area.height)


def move_dialog(window: int, area: Rect) -> None:
    if not user32.IsHungAppWindow(window):  # The call waits for the dialog, and our typing would wait for the call.
        user32.SetWindowPos(window, 0, area.x, area.y, 0, 0, _SWP_NOSIZE | _SWP_NOZORDER | _SWP_NOACTIVATE)
