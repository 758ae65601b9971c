"""Starts Foretype at login, through a launch agent."""

import os
import plistlib
from pathlib import Path

from keyboard_app.desktop.login_file import set_login_file


def starts_at_login(name: str) -> bool:
    return os.path.isfile(_path(name))


def set_start_at_login(name: str, command: list[str] | None) -> None:
    """Takes effect at the next login. launchd does not search the user's PATH, so give the program's full path."""
    path = _path(name)
    agent = {
        "Label": path.stem,
        "ProgramArguments": command,
        "RunAtLoad": True,
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # Or launchd throttles it as background work.
    }
    set_login_file(path, plistlib.dumps(agent) if command else None)


def _path(name: str) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"org.foretype.{name}.plist"
