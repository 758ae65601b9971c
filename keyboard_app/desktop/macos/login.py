"""Starts Foretype at login, through a launch agent."""

import os
import plistlib
import re
from pathlib import Path

from keyboard_app.desktop.login_file import set_login_file
from keyboard_app.errors import ForetypeError
from keyboard_app.translation import tr

_BUNDLE = "org.foretype.Foretype"
# The disk image, and the random folder from which Gatekeeper runs a download that has not been moved.
_FLEETING_PLACE = re.compile(r"^/Volumes/Foretype( \d+)?/|/AppTranslocation/")


def starts_at_login(name: str) -> bool:
    return os.path.isfile(_path(name))


def set_start_at_login(name: str, command: list[str] | None) -> None:
    """Takes effect at the next login. launchd does not search the user's PATH, so give the program's full path."""
    if command and _FLEETING_PLACE.search(command[0]):
        raise ForetypeError(tr("To start Foretype at login, drag it to Applications and open it from there."))
    path = _path(name)
    agent = {
        "Label": path.stem,
        "ProgramArguments": command,
        "AssociatedBundleIdentifiers": [_BUNDLE],  # Or Login Items lists it under the name of whoever signed it.
        "RunAtLoad": True,
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # Or launchd throttles it as background work.
    }
    set_login_file(path, plistlib.dumps(agent) if command else None)


def _path(name: str) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"org.foretype.{name}.plist"
