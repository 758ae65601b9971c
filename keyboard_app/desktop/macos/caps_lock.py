"""Caps Lock belongs to the keyboard driver, so a posted key press does not change it."""

from ctypes import POINTER, c_bool, c_char_p, c_int, c_uint32, c_void_p, pointer

from keyboard_app.desktop.macos.native import function, own_task
from keyboard_app.errors import ForetypeError
from keyboard_app.translation import tr

_DEFAULT_PORT, _PARAMETER_CONNECTION, _CAPS_LOCK_STATE = 0, 1, 1


def toggle_caps_lock() -> None:
    wanted = function("IOKit", "IOServiceMatching", c_void_p, c_char_p)(b"IOHIDSystem")
    service = function("IOKit", "IOServiceGetMatchingService", c_uint32, c_uint32, c_void_p)(_DEFAULT_PORT, wanted)
    connect = function("IOKit", "IOServiceOpen", c_int, c_uint32, c_uint32, c_uint32, POINTER(c_uint32))
    get_lock = function("IOKit", "IOHIDGetModifierLockState", c_int, c_uint32, c_int, POINTER(c_bool))
    set_lock = function("IOKit", "IOHIDSetModifierLockState", c_int, c_uint32, c_int, c_bool)
    connection, locked = c_uint32(), c_bool()
    failed = (
        connect(service, own_task(), _PARAMETER_CONNECTION, pointer(connection))
        or get_lock(connection.value, _CAPS_LOCK_STATE, pointer(locked))
        or set_lock(connection.value, _CAPS_LOCK_STATE, not locked.value)
    )
    function("IOKit", "IOServiceClose", c_int, c_uint32)(connection.value)
    function("IOKit", "IOObjectRelease", c_int, c_uint32)(service)
    if failed:
        raise ForetypeError(tr("macOS did not let Foretype change Caps Lock."))
