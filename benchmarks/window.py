"""Times the writing window on the current display: start-up, memory, and key press to painted bar.

    python benchmarks/window.py TEXT

TEXT is typed, and repeated to make the large documents. Linux only: it needs xdotool and /proc.
"""

import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from keyboard_app.profile.setup import load_setup
from keyboard_app.ui.application import start_qt
from keyboard_app.ui.writing.start import open_windows

KEYS = 2000
PAUSE_MS = 5  # Between keys, so that drafts get written as they do in use.


def start_up(document: Path, profile: Path) -> tuple[float, float]:
    """Seconds until the window has the focus, and peak megabytes after some typing."""
    command = [str(Path(sysconfig.get_path("scripts"), "foretype")), "write", str(document)]
    started = time.perf_counter()
    with subprocess.Popen(command, env={**os.environ, "FORETYPE_HOME": str(profile)}) as process:
        ask = ["xdotool", "getwindowfocus", "getwindowpid"]
        while subprocess.run(ask, capture_output=True, text=True).stdout.strip() != str(process.pid):
            time.sleep(0.005)
        seconds = time.perf_counter() - started
        subprocess.run(["xdotool", "type", " I'd like to see how much memory this needs. " * 4], check=True)
        time.sleep(1.5)
        peak = Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]
        process.kill()
    return seconds, int(peak) / 1024


def key_times(app: QApplication, document: Path, profile: Path, typed: str) -> list[float]:
    """Types in the middle of the document, taking the first suggestion on every ninth key."""
    [window] = open_windows(load_setup(profile), document)
    QTest.qWaitForWindowActive(window)
    box = window.pad.box
    cursor = box.textCursor()
    cursor.setPosition(box.document().characterCount() // 2)
    box.setTextCursor(cursor)
    QTest.qWait(300)
    times = []
    for number, character in enumerate(typed):
        started = time.perf_counter()
        if number % 9 == 8:
            QTest.keyClick(box, Qt.Key.Key_Tab)
        else:
            QTest.keyClicks(box, character)
        app.processEvents()  # Paints, and hands the pixels to the X server.
        times.append(1000 * (time.perf_counter() - started))
        QTest.qWait(PAUSE_MS)
    window.document.keeper.discard()
    window.hide()
    return times


def main() -> None:
    text = Path(sys.argv[1]).read_text("utf-8")
    typed = " ".join(text.split()).encode("ascii", "ignore").decode()[:KEYS]
    megabyte = (text * (1_000_000 // len(text) + 1))[:1_000_000]
    documents = {"empty": "", "1 MB": megabyte, "1 MB, one line": megabyte.replace("\n", " "), "10 MB": megabyte * 10}
    app = start_qt()
    for name, content in documents.items():
        with tempfile.TemporaryDirectory() as folder:
            document = Path(folder, "document.txt")
            document.write_text(content, "utf-8")
            seconds, peak = start_up(document, Path(folder, "first"))
            times = key_times(app, document, Path(folder, "second"), typed)
        cuts = statistics.quantiles(times, n=100)
        print(f"{name:15} start {seconds:.2f} s  peak {peak:.0f} MB  key p50 {cuts[49]:.1f} ms  p99 {cuts[98]:.1f} ms")


if __name__ == "__main__":
    main()
