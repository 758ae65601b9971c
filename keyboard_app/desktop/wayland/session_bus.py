"""Which of the desktop's services are there."""

from contextlib import suppress

from jeepney import DBusErrorResponse, message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

FAILURES = (DBusErrorResponse, OSError, KeyError, ValueError, RuntimeError)


def is_running(name: str) -> bool:
    with suppress(*FAILURES), open_dbus_connection() as bus:
        return unwrap_msg(bus.send_and_get_reply(message_bus.NameHasOwner(name), timeout=3))[0]
    return False
