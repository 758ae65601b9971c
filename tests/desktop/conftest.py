"""A real X server with a window manager, and real key and mouse events through xdotool."""

import os
import subprocess
import sys
import time

import pytest

from tests.support.commands import program


class Desktop:
    def __init__(self, display):
        self.display = display
        self.started = []

    def environment(self):
        inherited = {key: value for key, value in os.environ.items() if key != "WAYLAND_DISPLAY"}
        return {**inherited, "DISPLAY": self.display, "QT_QPA_PLATFORM": "xcb"}

    def run(self, *command):
        done = subprocess.run(
            list(map(str, command)), env=self.environment(), capture_output=True, text=True, timeout=30
        )
        return done.stdout.strip()

    def start(self, *command):
        self.started.append(subprocess.Popen(list(map(str, command)), env=self.environment()))
        return self.started[-1]

    def open_foretype(self, *arguments):
        process = self.start(program("foretype"), *arguments)
        # Not the active window: that may still name a dead one, whose id the new one reuses.
        self.wait_for(lambda: self.run("xdotool", "getwindowfocus", "getwindowpid") == str(process.pid))
        return process

    def wait_for(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            time.sleep(0.05)


@pytest.fixture
def desktop():
    if sys.platform != "linux":
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        desktop = Desktop(":" + server.stdout.readline().strip())
        try:
            desktop.start("openbox")
            desktop.wait_for(lambda: desktop.run("xdotool", "get_num_desktops"))
            yield desktop
        finally:
            for process in reversed(desktop.started):
                process.kill()
                process.wait()
            server.terminate()
