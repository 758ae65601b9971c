"""What X11 and Wayland both need."""

from keyboard_app.desktop.linux.atspi_bus import bus_address
from keyboard_app.desktop.linux.sharing import is_sharing
from keyboard_app.desktop.linux.xkb import context
from keyboard_app.desktop.protocol import Finding
from keyboard_app.errors import ForetypeError
from keyboard_app.translation import tr

_NO_BUS = tr(
    "It does not answer, so password fields cannot be recognised and old text cannot be read. "
    "Install at-spi2-core, make sure that NO_AT_BRIDGE is not set, and log in again."
)
_NOT_SHARING = tr(
    "It is off, so browsers, and Qt programs on Wayland, hide their text and their password fields. In Settings, "
    'under Programs, turn on "Browsers share their fields", then restart them.'
)


def findings() -> list[Finding]:
    try:
        context()
        library = ""
    except ForetypeError:
        library = tr("It is missing. Install libxkbcommon0 and libxkbcommon-x11-0.")
    return [
        Finding("libxkbcommon", library),
        Finding(tr("The accessibility bus"), "" if bus_address() else _NO_BUS),
        Finding(tr("The accessibility setting"), "" if is_sharing() else _NOT_SHARING),
    ]
