"""What X11 must offer."""

from keyboard_app.desktop.linux import checks
from keyboard_app.desktop.protocol import Finding
from keyboard_app.desktop.x11.connection import NEEDED, Connection
from keyboard_app.errors import ForetypeError
from keyboard_app.translation import tr

KEYS_FILTERED = tr("The system's slow keys or bounce keys would drop what Foretype types: turn them off.")
_NO_MANAGER = tr("None is running that names the active window, so a change of window cannot be followed. Start one.")


def findings() -> list[Finding]:
    subject = tr("The X server, with {extensions}", extensions=", ".join(NEEDED))
    try:
        connection = Connection()
    except ForetypeError as error:
        return [Finding(subject, str(error)), *checks.findings()]
    has_manager = connection.property(connection.root, "_NET_SUPPORTING_WM_CHECK")
    return [
        Finding(subject),
        Finding(tr("The window manager"), "" if has_manager else _NO_MANAGER),
        Finding(tr("Key filters"), KEYS_FILTERED if connection.filters_keys() else ""),
        *checks.findings(),
    ]
