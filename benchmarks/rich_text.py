"""Times reading a browser's editor of 200 short paragraphs, as is done after each key.

    python -m benchmarks.rich_text [chromium] [firefox]

Short paragraphs are the worst case: each takes its own questions, and 120 of them fit in one read.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from queue import SimpleQueue

from benchmarks.measuring import spread
from keyboard_app.desktop.link import Link
from keyboard_app.desktop.protocol import READ_BEFORE, Event, Read
from tests.support.applications import Page, chromium, firefox
from tests.support.desktop import Desktop, private_desktop

_BROWSERS = {"chromium": chromium, "firefox": firefox}
_TYPED = "We walked to the station and waited for the train.\n" * 4
_KEY_SECONDS = 0.1


def measure(desktop: Desktop, name: str) -> None:
    os.environ.update(desktop.environment())
    events: SimpleQueue[Event] = SimpleQueue()
    link = Link(events.put)
    page = Page(desktop, _BROWSERS[name])
    page.click("long")
    desktop.hands.press("ctrl", "End")
    time.sleep(2)
    seconds, whole, used = [], 0, _processor_seconds(link.pid)
    for serial, character in enumerate(_TYPED):
        desktop.hands.type(character, _KEY_SECONDS)
        started = time.perf_counter()
        link.read(serial)
        while not isinstance(read := events.get(), Read):
            pass
        seconds.append(time.perf_counter() - started)
        whole += bool(read.text and len(read.text.before) == READ_BEFORE)
    used = _processor_seconds(link.pid) - used
    link.close()
    print(f"{name}: the worker used {1000 * used / len(_TYPED):.1f} ms of processor time a key")
    print(f"{name}: first {1000 * seconds[0]:.0f} ms, then {spread(seconds[1:])}; {whole} gave all the text")


def _processor_seconds(pid: int) -> float:
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def main() -> None:
    for name in sys.argv[1:] or _BROWSERS:
        with tempfile.TemporaryDirectory() as folder, private_desktop(Path(folder)) as desktop:
            measure(desktop, name)


if __name__ == "__main__":
    main()
