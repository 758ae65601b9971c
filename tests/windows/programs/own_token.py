"""Starts the worker as an install with UIAccess does, which Wine cannot grant. Prints how each step went."""

from queue import SimpleQueue

from keyboard_app.desktop.link import Link
from keyboard_app.desktop.protocol import Ready
from keyboard_app.desktop.windows import processes


def wait_until_ready():
    while not isinstance(events.get(timeout=60), Ready):
        pass


print(processes.has_ui_access())
processes.has_ui_access = lambda: True
events = SimpleQueue()
link = Link(events.put)
wait_until_ready()
first = link._process
print(type(first).__name__, processes.outranks_us(link.pid))
first.kill()
wait_until_ready()
link.close()
print(first.wait(), link._process.wait(), flush=True)
