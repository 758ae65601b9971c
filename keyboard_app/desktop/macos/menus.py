"""Tells when a click on the keyboard would close a menu."""

import Quartz

from keyboard_app.desktop.clicks import contains
from keyboard_app.desktop.protocol import Rect


def would_close_menu(x: int, y: int) -> bool:
    """A menu that lies over the keyboard keeps its own clicks."""
    menus = _open_menus()
    return bool(menus) and not any(contains(menu, x, y) for menu in menus)


def _open_menus() -> list[Rect]:
    """The window server knows every program's menus, and answers even when the program is hung."""
    windows = Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionOnScreenOnly, Quartz.kCGNullWindowID)
    return [
        Rect(*(round(window[Quartz.kCGWindowBounds][side]) for side in ("X", "Y", "Width", "Height")))
        for window in windows or ()
        if window[Quartz.kCGWindowLayer] == Quartz.kCGPopUpMenuWindowLevel and window[Quartz.kCGWindowAlpha]
    ]
