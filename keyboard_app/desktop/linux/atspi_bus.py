"""Questions to an application's widgets over the accessibility bus. None waits long for a hung application."""

from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, Message, MessageType, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

_TIMEOUT_SECONDS = 0.4
FAILURES = (DBusErrorResponse, OSError, ValueError, KeyError, IndexError, TypeError, RuntimeError)
ACTIVE, EDITABLE, FOCUSED, MULTI_LINE, SHOWING, MANAGES_DESCENDANTS = (1 << n for n in (1, 7, 12, 17, 25, 31))
_VISIBLE = 1 << 30
REGISTRY = "org.a11y.atspi.Registry"
ROOT = "/org/a11y/atspi/accessible/root"
NOWHERE = "/org/a11y/atspi/null"
# Stands in a node's text for a child, such as a link or a paragraph.
EMBEDDED = "\ufffc"
# How far to climb or descend among widgets.
DEEPEST = 8

# An object's bus name and path.
Place = tuple[str, str]


class Bus:
    def __init__(self, address: str) -> None:
        self._bus = open_dbus_connection(address)
        self.calls = 0

    def children(self, place: Place) -> list[Place]:
        return [(name, path) for name, path in self.call(place, "Accessible", "GetChildren")]

    def role(self, place: Place) -> int:
        return self.call(place, "Accessible", "GetRole")

    def states(self, place: Place) -> int:
        states = self.call(place, "Accessible", "GetState")[0]
        # GTK 4 calls only windows showing.
        return states | SHOWING if is_gtk_4(place) and states & _VISIBLE else states

    def attributes(self, place: Place) -> dict[str, str]:
        with suppress(DBusErrorResponse):
            return self.call(place, "Accessible", "GetAttributes")
        return {}

    def pid(self, name: str) -> int:
        return self._ask(message_bus.GetConnectionUnixProcessID(name))[0]

    def property(self, place: Place, interface: str, name: str) -> Any:
        address = DBusAddress(place[1], place[0], "org.freedesktop.DBus.Properties")
        return self._ask(new_method_call(address, "Get", "ss", (f"org.a11y.atspi.{interface}", name)))[0][1]

    def call(self, place: Any, interface: str, method: str, signature: str | None = None, *arguments: object) -> Any:
        return self.reply(place, interface, method, signature, *arguments)[0]

    def reply(self, place: Place, interface: str, method: str, signature: str | None, *arguments: object) -> Any:
        return self._ask(_question(place, interface, method, signature, *arguments))

    def call_each(self, places: list[Place], interface: str, method: str, *signed: Any) -> dict[Place, Any]:
        """The answers of those that have one. All are asked at once, which saves waiting for each in turn."""
        waiting, answers = {}, {}
        for place in places:
            waiting[serial := next(self._bus.outgoing_serial)] = place
            self._bus.send(_question(place, interface, method, *signed), serial=serial)
        self.calls += len(places)
        while waiting:
            reply = self._bus.receive(timeout=_TIMEOUT_SECONDS)
            asked = waiting.pop(reply.header.fields.get(HeaderFields.reply_serial), None)
            if asked and reply.header.message_type is MessageType.method_return:
                answers[asked] = reply.body[0]
        return answers

    def _ask(self, message: Message) -> Any:
        self.calls += 1
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=_TIMEOUT_SECONDS))


def is_gtk_4(place: Place) -> bool:
    return not place[1].startswith("/org/a11y/")


def _question(place: Place, interface: str, method: str, signature: str | None = None, *arguments: object) -> Message:
    return new_method_call(DBusAddress(place[1], place[0], f"org.a11y.atspi.{interface}"), method, signature, arguments)


def bus_address() -> str:
    """Empty if there is no accessibility bus."""
    with suppress(*FAILURES), open_dbus_connection() as session:
        question = new_method_call(DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus"), "GetAddress")
        address = unwrap_msg(session.send_and_get_reply(question, timeout=3))[0]
        open_dbus_connection(address).close()
        return address
    return ""
