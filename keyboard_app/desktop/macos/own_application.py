"""Foretype's own place on a Mac: in the Dock, in the menu bar, and in front. For the windows' process."""

from typing import Any

import AppKit
import Foundation
import objc

# The application from which we took the focus, if we have not given it back.
_interrupted: list[Any] = []


def show_in_dock(shown: bool) -> None:
    """Without a Dock icon, our windows may also join another application's full-screen Space."""
    policy = AppKit.NSApplicationActivationPolicyRegular if shown else AppKit.NSApplicationActivationPolicyAccessory
    AppKit.NSApplication.sharedApplication().setActivationPolicy_(policy)


def take_focus() -> None:
    """Unlike the worker's way, this needs no permission. From macOS 14 the system may decline."""
    application = AppKit.NSApplication.sharedApplication()
    if not application.isActive():
        _interrupted[:] = [AppKit.NSWorkspace.sharedWorkspace().frontmostApplication()]
    application.activateIgnoringOtherApps_(True)


def give_focus_back() -> None:
    """An application stays in front when its last window closes, and the keys would then go nowhere."""
    other = _interrupted.pop() if _interrupted else None
    if other is not None and AppKit.NSApplication.sharedApplication().isActive():
        other.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)


def stop_tray_activation() -> None:
    """As the tray's menu opens, Qt asks the current event for its clicks, which aborts on macOS 27 (QTBUG-147449).

    It asks only in order to emit `activated`. The menu is macOS's own, and opens without that.
    """

    def ignore(delegate: Any, notification: Any) -> None:
        return None

    if (delegate := Foundation.NSClassFromString("QStatusItemDelegate")) is not None:
        method = objc.selector(ignore, selector=b"statusItemMenuBeganTracking:", signature=b"v@:@")
        objc.classAddMethods(delegate, [method])
