"""Wine on an X server of its own. What xdotool does there reaches Windows programs as the user's own input."""

import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from queue import SimpleQueue

import pytest

from keyboard_app.desktop.protocol import Focused, Heard, Kind, Pressed, Read

PROGRAMS = Path(__file__).parent / "programs"


class Wine:
    """Has the methods of the desktop that it runs on."""

    def __init__(self, desktop):
        self._desktop = desktop

    def __getattr__(self, name):
        return getattr(self._desktop, name)

    def python(self, *arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = self.start("wine", os.environ["FORETYPE_WINDOWS_PYTHON"], *arguments, **pipes)
        # Under Wine, Python cannot start with a plain file as its standard error.
        in_background(lambda: [sys.stderr.write(line) for line in process.stderr])
        return process

    def user(self, actions):
        self.run("xdotool", *actions.split())

    def wait_for_focus(self):
        self.wait_for(lambda: self.focused_pid() == self.started[-1].pid)

    def stop_since(self, count):
        while len(self.started) > count:
            self.started[-1].kill()
            self.started.pop().wait()


def in_background(job):
    threading.Thread(target=job, daemon=True).start()


class Bridge:
    def __init__(self, wine):
        self.events = []
        self._wine, self._answers, self._serial = wine, SimpleQueue(), 0
        self._process = wine.python(PROGRAMS / "bridge.py")
        in_background(self._listen)

    def call(self, name, *arguments):
        self._process.stdin.buffer.write(pickle.dumps((name, arguments)))
        self._process.stdin.flush()
        if isinstance(answer := self._answers.get(timeout=60), Exception):
            raise answer
        return answer

    def __getattr__(self, name):
        return lambda *arguments: self.call(f"link.{name}", *arguments)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def field(self):
        return next((event.field for event in reversed(self.all(Focused))), None)

    @property
    def heard(self):
        return [event.stroke for event in self.all(Heard)]

    def read(self):
        """Its answer also shows that every earlier command has been carried out."""
        self._serial += 1
        self.call("link.read", self._serial)
        self._wine.wait_for(lambda: any(read.serial == self._serial for read in self.all(Read)))
        return self.all(Read)[-1]

    def capture(self, *captures):
        self.call("link.capture", captures)
        self.read()

    def answer_with(self, *strokes, delay=0):
        self.call("answers.append", (delay, strokes))

    def expect(self, look, wanted):
        """Waits, and on failure shows the difference."""
        try:
            self._wine.wait_for(lambda: look() == wanted, 15)
        finally:
            assert look() == wanted

    def expect_text(self, control, wanted):
        self.expect(lambda: self.call("text_of", control), wanted)

    def expect_pressed(self, *chords):
        self.expect(lambda: [event.chord for event in self.all(Pressed)], list(chords))

    def _listen(self):
        while self._process.stdout.buffer.peek():
            channel, value = pickle.load(self._process.stdout.buffer)
            (self.events.append if channel == "event" else self._answers.put)(value)


class Form:
    def __init__(self, wine, *arguments):
        output = wine.python(PROGRAMS / "form.py", *arguments).stdout
        self.window, self.panel, self.box, self.password, self.button = map(int, output.readline().split())
        self.log = []
        in_background(lambda: [self.log.append(line.strip()) for line in output])


@pytest.fixture(scope="session")
def wine_session(tmp_path_factory):
    if "FORETYPE_WINDOWS_PYTHON" not in os.environ:
        pytest.fail("Run these tests with `python3 packaging/wine.py test`.")
    from tests.support.desktop import private_desktop

    with private_desktop(tmp_path_factory.mktemp("desktop")) as desktop:
        wine, count = Wine(desktop), len(desktop.started)
        yield wine, Bridge(wine)
        wine.stop_since(count)
        wine.run("wineserver", "--wait")  # Or the next run would find it tied to a dead X server.


@pytest.fixture
def wine(wine_session):
    wine = wine_session[0]
    count = len(wine.started)
    yield wine
    wine.stop_since(count)


@pytest.fixture
def layout(wine, request):
    wine.set_layout(request.param)
    yield
    wine.set_layout("us")


@pytest.fixture
def bridge(wine_session):
    bridge = wine_session[1]
    bridge.events.clear()
    return bridge


@pytest.fixture
def open_form(wine, bridge):
    def open_form(*arguments):
        form = Form(wine, *arguments)
        wine.wait_for_focus()
        return form

    return open_form


@pytest.fixture
def form(open_form):
    return open_form()


@pytest.fixture
def notepad(wine, bridge):
    """Its text box."""
    wine.start("wine", r"C:\windows\notepad.exe", quiet=True)
    wine.wait_for_focus()
    window = bridge.call("user32.FindWindowW", "Notepad", None)
    box = bridge.call("user32.FindWindowExW", window, None, "Edit", None)
    bridge.expect(lambda: bridge.call("keyboard_app.desktop.windows.foreground:focused_control"), box)
    return box


@pytest.fixture
def link(wine, bridge):
    """Ask for it after the window, so that it starts with a safe field in front."""
    bridge.call("connect")
    try:
        bridge.listen(True)
        bridge.expect(lambda: bridge.field and bridge.field.kind, Kind.SAFE)
        yield bridge
    finally:  # A worker that was left would report every later test's keys again.
        bridge.close()
