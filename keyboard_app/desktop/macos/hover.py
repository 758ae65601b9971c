"""Follows the pointer over a window while another application is active, when Qt's cocoa platform ignores it."""

from collections.abc import Callable
from functools import cache
from typing import Any

import AppKit
import Foundation
import objc

from keyboard_app.desktop.macos.loop import called_back
from keyboard_app.desktop.macos.native import borrowed

# Gets a window's native id, and whether the pointer is in it.
Hovered = Callable[[int, bool], None]


class ForetypeHover(Foundation.NSObject):  # type: ignore[misc]
    hovered: Hovered

    def mouseEntered_(self, event: Any) -> None:
        _report(self.hovered, event, inside=True)

    def mouseMoved_(self, event: Any) -> None:
        _report(self.hovered, event, inside=True)

    def mouseExited_(self, event: Any) -> None:
        _report(self.hovered, event, inside=False)


def follow_pointer(native_id: int, hovered: Hovered) -> None:
    """`native_id` is as for `float_above`. Asking again changes nothing."""
    view, owner = borrowed(native_id), _owner(hovered)
    if any(area.owner() is owner for area in view.trackingAreas()):
        return
    events = AppKit.NSTrackingMouseEnteredAndExited | AppKit.NSTrackingMouseMoved
    options = events | AppKit.NSTrackingActiveAlways | AppKit.NSTrackingInVisibleRect
    view.addTrackingArea_(
        AppKit.NSTrackingArea.alloc().initWithRect_options_owner_userInfo_(view.bounds(), options, owner, None)
    )


@cache
def _owner(hovered: Hovered) -> Any:
    """Kept for good, because a tracking area does not keep its owner alive."""
    owner = ForetypeHover.alloc().init()
    owner.hovered = hovered
    return owner


def _report(hovered: Hovered, event: Any, inside: bool) -> None:
    with called_back():
        if not AppKit.NSApplication.sharedApplication().isActive() and (window := event.window()) is not None:
            hovered(objc.pyobjc_id(window.contentView()), inside)
