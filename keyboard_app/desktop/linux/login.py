"""Start at login, through an XDG autostart entry."""

import os
import re
from pathlib import Path

import platformdirs

from keyboard_app.desktop.login_file import set_login_file

# How the desktops' own settings switch an entry off.
_SWITCHED_OFF = re.compile(rb"^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE)


def starts_at_login(name: str) -> bool:
    try:
        return not _SWITCHED_OFF.search(_path(name).read_bytes())
    except OSError:
        return False


def set_start_at_login(name: str, command: list[str] | None) -> None:
    set_login_file(_path(name), _entry(name, command) if command else None)


def _path(name: str) -> Path:
    return platformdirs.user_config_path("autostart") / f"foretype-{name}.desktop"


def _entry(name: str, command: list[str]) -> bytes:
    """With TryExec, the desktop passes it over once Foretype has been removed."""
    line = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"' for word in command)
    keys = {"Type": "Application", "Name": f"Foretype {name}", "Icon": "foretype", "TryExec": command[0], "Exec": line}
    escaped = {key: value.replace("\\", "\\\\").replace("\n", "\\n") for key, value in keys.items()}
    return os.fsencode("[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in escaped.items()))
