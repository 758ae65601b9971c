"""Real applications to type into. Each reports what it holds, as JSON with the keys of `Application.state`."""

import json
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any

from tests.support.desktop import Desktop
from tests.support.waiting import DEADLINE_SECONDS, TICK_SECONDS

_FORMS = Path(__file__).parent / "forms"
_CHROMIUM_FLAGS = """--no-first-run --disable-gpu --disable-quic --disable-background-networking --disable-sync
    --disable-component-update --password-store=basic --test-type --no-proxy-server""".split()


class Application:
    """A window in the top part of the screen: a text area and, except in the editors, a password field."""

    def __init__(self, desktop: Desktop, *command: object) -> None:
        self.desktop = desktop
        self.state: dict[str, Any] = {"text": "", "password": ""}
        self.changed = threading.Event()
        self._updating = threading.Lock()
        self.process = desktop.start(*command, quiet=True)
        desktop.wait_for(self._has_focus)
        self.window = desktop.run("xdotool", "getwindowfocus")
        desktop.run("xdotool", "windowsize", self.window, 900, 380, "windowmove", self.window, 0, 0)
        desktop.wait_until_idle()

    def text(self) -> str:
        return self.state["text"]

    def expect(self, text: object, key: str = "text", seconds: float = DEADLINE_SECONDS) -> None:
        read: Callable[[], Any] = self.text if key == "text" else lambda: self.state.get(key)
        deadline = time.monotonic() + seconds
        while True:
            if (got := read()) == text:
                self.desktop.wait_until_idle()  # It may only have been passing through that state.
                got = read()
            if got == text or time.monotonic() > deadline:
                break
            time.sleep(TICK_SECONDS)
        start = max(sum(takewhile(bool, map(eq, str(got), str(text)))) - 60, 0)
        assert got == text, f"From character {start}, {str(got)[start:][:200]!r} is not {str(text)[start:][:200]!r}"

    def update(self, report: str | bytes) -> None:
        new = json.loads(report)
        with self._updating:
            if new.get("count", 0) >= self.state.get("count", 0):
                self.state = self.state | new
                self.changed.set()

    def _has_focus(self) -> bool:
        pid = self.desktop.focused_pid()
        return pid > 0 and os.path.exists(f"/proc/{pid}") and os.getpgid(pid) == self.process.pid


class Editor(Application):
    """An editor shows what it holds by saving it."""

    def __init__(self, desktop: Desktop, *command: object, text: str = "") -> None:
        self.path = desktop.folder / f"document-{len(desktop.started)}.txt"
        self.path.write_text(text, "utf-8")
        super().__init__(desktop, *command, self.path)

    def text(self) -> str:
        self.desktop.settle()  # Or this key could overtake the click before it, and drop its context.
        self.desktop.hands.press("ctrl", "s")
        self.desktop.settle()
        return self.path.read_text("utf-8-sig")


class Writer(Editor):
    def text(self) -> str:
        return super().text().removesuffix("\n")


class Page:
    """forms/fields.html in a browser that shares its fields."""

    def __init__(self, desktop: Desktop, browser: Callable[..., Application], *options: str) -> None:
        self.desktop, self.application = desktop, browser(desktop, True, "fields.html", *options)
        desktop.wait_for(self._is_placed, pause=0.2)

    def click(self, name: str) -> None:
        """Waits for the page to get it, because of two clicks in quick succession one may be lost."""
        clicks = self.application.state["clicks"]
        self.desktop.hands.click(*self.application.state["places"][name])
        self.desktop.wait_for(lambda: self.application.state["clicks"] > clicks)
        self.desktop.settle()

    def _is_placed(self) -> bool:
        for x in (880, 870):
            self.desktop.hands.move(x, 300)
        return bool(self.application.state.get("places"))


def qt_form(desktop: Desktop) -> Application:
    return _form(desktop, sys.executable, _FORMS / "qt.py")


def gtk_form(desktop: Desktop) -> Application:
    return _form(desktop, "/usr/bin/python3", _FORMS / "gtk.py")


def xterm(desktop: Desktop) -> Application:
    return _form(desktop, "xterm", "-u8", "-e", sys.executable, _FORMS / "terminal.py")


def mousepad(desktop: Desktop, text: str = "") -> Application:
    return Editor(desktop, "mousepad", "--disable-server", text=text)


def writer(desktop: Desktop, text: str = "") -> Application:
    """With its own corrections off, so that what was typed is what it holds."""
    profile = desktop.folder / "office"
    (profile / "user").mkdir(parents=True)
    shutil.copy(_FORMS / "office.xcu", profile / "user" / "registrymodifications.xcu")
    flags = f"-env:UserInstallation={profile.as_uri()}", "--norestore", "--nologo", "--infilter=Text (encoded):UTF8"
    application = Writer(desktop, "env", "SAL_USE_VCLPLUGIN=gtk3", "soffice", "--writer", *flags, text=text)
    desktop.wait_for(lambda: "document-" in desktop.run("xdotool", "getactivewindow", "getwindowname"), 90)
    desktop.settle(2)  # It sets up its tool bars and its document on timers.
    return application


def chromium(desktop: Desktop, accessible: bool = False, page: str = "page.html", *options: str) -> Application:
    return _browser(desktop, accessible, page, *chromium_command(desktop), *options)


def firefox(desktop: Desktop, accessible: bool = False, page: str = "page.html", *options: str) -> Application:
    return _browser(desktop, accessible, page, *firefox_command(desktop), *options)


def chromium_command(desktop: Desktop) -> list[object]:
    flags = [*_CHROMIUM_FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    (settings := _new_profile(desktop) / "Default").mkdir()
    (settings / "Preferences").write_text('{"credentials_enable_service": false}')  # No offer to save a password.
    return ["chromium", *flags, f"--user-data-dir={settings.parent}", "--window-size=900,380"]


def firefox_command(desktop: Desktop) -> list[object]:
    profile = _new_profile(desktop)
    shutil.copy(_FORMS / "firefox.js", profile / "user.js")
    return ["firefox-esr", "--offline", "--profile", profile]  # Offline, it still reaches this computer.


def _new_profile(desktop: Desktop) -> Path:
    return Path(tempfile.mkdtemp(prefix="browser-", dir=desktop.folder))


def serve(page: str, report: Callable[[bytes], object]) -> str:
    """The address of a page of ours. `report` gets whatever the page posts."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.do_HEAD()
            self.wfile.write((_FORMS / page).read_bytes())

        def do_POST(self) -> None:
            report(self.rfile.read(int(self.headers["Content-Length"])))
            self.do_HEAD()

        def do_HEAD(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def _browser(desktop: Desktop, accessible: bool, page: str, *command: object) -> Application:
    desktop.share_fields(accessible)
    reports: list[bytes] = []
    opened: list[Application] = []
    address = serve(page, lambda report: opened[0].update(report) if opened else reports.append(report))
    application = Application(desktop, *command, address)
    desktop.wait_for(lambda: reports)
    opened.append(application)
    application.update(reports[-1])
    desktop.settle()
    return application


def _form(desktop: Desktop, *command: object) -> Application:
    pipe = desktop.folder / f"reports-{len(desktop.started)}"
    os.mkfifo(pipe)
    application = Application(desktop, *command, pipe)
    lines = open(pipe, "rb")  # noqa: SIM115 - the thread closes it

    def follow() -> None:
        with lines:
            for line in lines:
                if line.endswith(b"\n"):
                    application.update(line)

    threading.Thread(target=follow, daemon=True).start()
    desktop.wait_for(application.changed.is_set)
    desktop.wait_until_idle()
    return application


APPLICATIONS = {"xterm": xterm, "mousepad": mousepad, "qt": qt_form, "chromium": chromium}
