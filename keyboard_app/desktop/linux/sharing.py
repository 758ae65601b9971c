"""The desktop's accessibility setting. Browsers show their fields only if it is on when they start."""

from jeepney import DBusAddress, DBusErrorResponse, Message, Properties
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from keyboard_app.errors import ForetypeError
from keyboard_app.translation import tr

_STATUS = Properties(DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Status"))


def is_sharing() -> bool:
    try:
        return bool(_ask(_STATUS.get("IsEnabled"))[0][1])
    except ForetypeError:
        return False


def set_sharing(wanted: bool) -> None:
    """It outlasts Foretype and affects every application, so only the user turns it on."""
    _ask(_STATUS.set("IsEnabled", "b", wanted))


def _ask(question: Message) -> tuple[tuple[str, object], ...]:
    try:
        with open_dbus_connection() as session:
            return unwrap_msg(session.send_and_get_reply(question, timeout=3))
    except (DBusErrorResponse, OSError, KeyError, RuntimeError, ValueError) as error:
        raise ForetypeError(
            tr("The accessibility bus does not answer: install at-spi2-core and log in again.")
        ) from error
