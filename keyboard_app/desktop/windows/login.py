"""Starting at login, through the user's Run key in the registry."""

import subprocess
from contextlib import suppress
from importlib import import_module

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.translation import tr

# By name, because the type checker sees this module as empty on other systems.
winreg = import_module("winreg")

_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
_LONGEST_COMMAND = 260


def starts_at_login(name: str) -> bool:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
            winreg.QueryValueEx(key, _entry(name))
    except OSError:
        return False
    return True


def set_start_at_login(name: str, command: list[str] | None) -> None:
    """With no command, it no longer starts."""
    line = subprocess.list2cmdline(command or [])
    if len(line) > _LONGEST_COMMAND:
        raise ForetypeError(tr("Foretype's folder has too long a path for Windows to start it at login."))
    try:
        with winreg.CreateKeyEx(winreg.HKEY_CURRENT_USER, _RUN) as key:
            if command:
                winreg.SetValueEx(key, _entry(name), 0, winreg.REG_SZ, line)
            else:
                with suppress(FileNotFoundError):
                    winreg.DeleteValue(key, _entry(name))
    except OSError as error:
        raise ForetypeError(tr("Cannot change what starts at login: {reason}.", reason=reason(error))) from error


def _entry(name: str) -> str:
    return f"Foretype {name}"
