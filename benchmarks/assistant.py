"""The assistant's figures. Run through benchmarks/desktop.py."""

import select
import time
from collections.abc import Callable
from functools import partial

from Xlib import display
from Xlib.ext import damage

from benchmarks.keyboard import arrival
from benchmarks.measuring import idle_percent, megabytes, plan, spread
from keyboard_app.profile.folder import profile_folder
from keyboard_app.profile.settings import SettingsFile
from tests.support.applications import Application, chromium, gtk_form, mousepad, writer, xterm
from tests.support.desktop import Desktop
from tests.support.hands import US_KEYS
from tests.support.screen import Foretype

WORDS = 2000
WORDS_A_MINUTE = 150
_QUICKEST_KEY_SECONDS = 0.045


def latency(desktop: Desktop, text: str) -> None:
    """From the key's press to the X server's report that the list was drawn on, or to the editor's of the word."""
    editor = gtk_form(desktop)
    foretype = _turned_on(desktop, learning=False)  # The plan could not foresee what is learned.
    watcher = display.Display(desktop.variables["DISPLAY"])
    keys: list[float] = []
    accepts: list[float] = []
    for number, (step, expected) in enumerate(plan(_words(text)[:500])):
        if number == 3:
            window = int(desktop.run("xdotool", "search", "--name", "Foretype suggestions"))
            foretype.shown()
            watcher.damage_query_version()
            watcher.create_resource_object("window", window).damage_create(damage.DamageReportRawRectangles)
        words = foretype.glance()
        while watcher.sync() or watcher.pending_events():
            watcher.next_event()
        started = time.monotonic()
        _press(desktop, step)
        if isinstance(step, int):
            accepts.append(arrival(editor, expected) - started)
        elif number >= 3 and select.select([watcher], [], [], 0.06)[0]:
            seconds = time.monotonic() - started
            keys += [seconds] * (foretype.glance() != words)  # With the same words, it has only followed the caret.
        time.sleep(0.06)
    print(f"Key to drawn list: {spread(keys)}. Accept to text: {spread(accepts)}.")
    print(f"Idle {idle_percent(foretype.process.pid):.3f}%, {megabytes(foretype.process.pid)}")


def essay(open_application: Callable[[Desktop], Application], desktop: Desktop, text: str) -> None:
    """The typist takes every other word as soon as the list shows it, and never waits for the application."""
    application, words = open_application(desktop), _words(text)[:WORDS]
    foretype = _turned_on(desktop, learning=True)
    desktop.hands.type("So ")
    desktop.wait_for(foretype.words)
    keys, accepts, started = 0, 0, time.monotonic()
    for number, word in enumerate(words):
        # What follows an accept, without Foretype's own space. A terminal gets none.
        stem = word[:-1] if word[-1] in ",.?!" else word
        ending = f"{word[len(stem) :]} " if open_application is xterm or stem != word else ""
        waiting = list(f"{word} ")
        while waiting:
            is_due = started + (number + 1) * 60 / WORDS_A_MINUTE - time.monotonic()
            time.sleep(max(is_due / len(waiting), _QUICKEST_KEY_SECONDS))
            may_accept = number % 2 and len(word) - len(stem) + 1 < len(waiting) <= len(word)
            if may_accept and stem in (shown := foretype.glance()) and stem != "none":
                _press(desktop, shown.index(stem))
                waiting, accepts = list(ending), accepts + 1
            else:
                _press(desktop, waiting.pop(0))
            keys += 1
    rate = 60 * len(words) / (time.monotonic() - started)
    time.sleep(2)
    got, expected = application.text().split(" "), ["So", *words, ""]
    wrong = next((place for place, pair in enumerate(zip(got, expected, strict=False)) if len(set(pair)) > 1), None)
    verdict = "exact" if got == expected else f"WRONG from word {wrong}: {got[wrong:][:4]} for {expected[wrong:][:4]}"
    print(f"{len(words)} words at {rate:.0f} a minute, {keys} keys, {accepts} accepts: {verdict}", flush=True)


def _words(text: str) -> list[str]:
    """Not those that open with punctuation, which takes the place of the space after an accepted word."""
    return [word for word in text.split() if word[0].isalnum() and US_KEYS.keys() >= set(word)]


def _turned_on(desktop: Desktop, learning: bool) -> Foretype:
    SettingsFile(profile_folder()).change(learning=learning, neural_offered=True)
    foretype = Foretype(desktop, "assist")
    time.sleep(3)
    desktop.hands.press("ctrl", "alt", "space")
    desktop.wait_for(lambda: foretype.says("Suggestions are on"))
    time.sleep(1)
    return foretype


def _press(desktop: Desktop, step: str | int) -> None:
    desktop.hands.press("ctrl", str(step + 1)) if isinstance(step, int) else desktop.hands.type(step, 0)


RUNS = {"latency": latency}
ESSAYS = {
    "gtk": partial(essay, mousepad),
    "xterm": partial(essay, xterm),
    "chromium": partial(essay, partial(chromium, accessible=True)),
    "writer": partial(essay, writer),
}
