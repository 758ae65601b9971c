"""A backend whose hooks are taken away, as Windows does to slow ones. It prints each captured key."""

import ctypes
import threading
import time

from pynput._util.win32 import SystemHook

from keyboard_app.desktop.protocol import Capture, Pressed
from keyboard_app.desktop.windows import watchdog
from keyboard_app.desktop.windows.backend import open_backend
from keyboard_app.keys import Chord

watchdog.ROUND_SECONDS = 0.3
backend = open_backend(lambda event: isinstance(event, Pressed) and print(event.chord, flush=True))
threading.Thread(target=backend.run, daemon=True).start()
while len(hooks := [hook._hook for hook in list(SystemHook._HOOKS.values()) if hook._hook]) < 2:
    time.sleep(0.01)
assert all(ctypes.WinDLL("user32").UnhookWindowsHookEx(hook) for hook in hooks)
backend.capture([Capture(Chord("f8")), Capture(Chord("mouse_middle"))])
print("lost", flush=True)
threading.Event().wait()
