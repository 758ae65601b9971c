"""The on-screen keyboard's figures. Run through benchmarks/desktop.py."""

import re
import shutil
import statistics
import time
from itertools import islice

from benchmarks.measuring import idle_percent, megabytes, plan, spread
from keyboard_app.profile.folder import profile_folder
from keyboard_app.profile.settings import SettingsFile
from tests.support.applications import Application, gtk_form
from tests.support.commands import program
from tests.support.desktop import Desktop
from tests.support.screen import Foretype

SELECTIONS = 10_000
PAUSE_SECONDS = 0.012


def start_up(desktop: Desktop, _text: str) -> None:
    gtk_form(desktop)
    for name, command in (("Foretype", [program("foretype"), "keyboard"]), ("Onboard", ["onboard"])):
        if not shutil.which(command[0]):
            continue
        seconds = []
        for _ in range(5):
            started, process = time.monotonic(), desktop.start(*command, quiet=True)
            desktop.wait_for(lambda pid=process.pid: desktop.run("xdotool", "search", "--onlyvisible", "--pid", pid))  # type: ignore[misc]
            seconds.append(time.monotonic() - started)
            process.kill()
            time.sleep(1)
        process = desktop.start(*command, quiet=True)
        idle = idle_percent(process.pid)
        print(f"{name}: visible in {statistics.median(seconds):.2f} s, idle {idle:.3f}%, {megabytes(process.pid)}")
        process.kill()
    for access in ("dwell", "scan"):
        SettingsFile(profile_folder()).change(scan_ms=200)
        process = desktop.start(program("foretype"), "keyboard", "--access", access)
        print(f"Foretype, {access}: idle {idle_percent(process.pid):.3f}%")
        process.kill()
        process.wait()


def typing(desktop: Desktop, text: str) -> None:
    """From the button's release to the editor's own report of the last character."""
    editor = gtk_form(desktop)
    SettingsFile(profile_folder()).change(automatic_capitals=False, learning=False, debounce_ms=0)
    foretype = Foretype(desktop, "keyboard")
    time.sleep(1)
    places: dict[str | int, tuple[int, int]] = {key: foretype.centre(key) for key in "abcdefghijklmnopqrstuvwxyz',. "}
    slots = sorted(name for name in foretype.shown() if name.startswith("suggestion "))
    places |= {number: foretype.centre(name) for number, name in enumerate(slots)}
    words = re.findall(r"[a-z]+(?:'[a-z]+)?[,.]?", text.lower())
    steps = list(islice(plan(words * 20), SELECTIONS))
    keys: list[float] = []
    accepts: list[float] = []
    for step, expected in steps:
        desktop.hands.move(*places[step])
        desktop.hands.button(1, True)
        time.sleep(PAUSE_SECONDS)
        started = time.monotonic()
        desktop.hands.button(1, False)
        (accepts if isinstance(step, int) else keys).append(arrival(editor, expected) - started)
        time.sleep(PAUSE_SECONDS)
    print(f"Click to character: {spread(keys)}. Click to whole word: {spread(accepts)}. All exact.")
    print(f"After them: {megabytes(foretype.process.pid)}")


def burst(desktop: Desktop, text: str) -> None:
    """Clicks that do not wait for their result."""
    editor = gtk_form(desktop)
    SettingsFile(profile_folder()).change(automatic_capitals=False, learning=False, debounce_ms=0)
    foretype = Foretype(desktop, "keyboard")
    time.sleep(1)
    places = {key: foretype.centre(key) for key in "abcdefghijklmnopqrstuvwxyz "}
    typed, started = re.sub("[^a-z ]", "", text.lower())[:3000], time.monotonic()
    for character in typed:
        desktop.hands.click(*places[character])
    editor.expect(typed, seconds=120)
    print(f"{len(typed)} clicks with no pause: exact, in {time.monotonic() - started:.1f} s")


def arrival(application: Application, expected: str) -> float:
    """When the application came to hold the text, by its own clock."""
    while True:
        application.changed.clear()
        if (state := application.state)["text"] == expected:
            return state["text_time"]
        if not application.changed.wait(5):
            raise SystemExit(f"Wrong after {len(expected)} characters: {state['text'][-60:]!r}, not {expected[-60:]!r}")


RUNS = {"start": start_up, "typing": typing, "burst": burst}
