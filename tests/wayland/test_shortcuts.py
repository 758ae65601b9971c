"""Switches and hotkeys on GNOME where no text field has the focus."""

import os
import pickle
import signal
import subprocess
import sys
import time

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux", allow_module_level=True)

from keyboard_app.desktop.protocol import Capture, Kind, Pressed
from keyboard_app.keys import Chord, parse_chord
from tests.wayland.conftest import Foretype
from tests.wayland.desktops import MEDIA_KEYS, wait_for

pytestmark = [pytest.mark.wayland, pytest.mark.parametrize("desktop", ["gnome"], indirect=True)]
SWITCH, SPACE_KEY = Capture(Chord("space"), any_modifiers=True), "0x41"


@pytest.fixture
def form(desktop, foretype):
    """With the focus on its button, which Space would press."""
    form = foretype.focus_form(desktop, "gtk3")
    foretype.send(["\t\t"])
    foretype.expect_field(kind=Kind.UNKNOWN, pid=form.process.pid)
    foretype.capture([SWITCH])
    wait_for(lambda: desktop.has_shortcut(SPACE_KEY))
    return form


def expect_press(foretype, count=1):
    foretype.expect(lambda: len(foretype.of(Pressed)) >= count)
    foretype.resume()


def test_a_held_switch_is_pressed_once_and_can_itself_be_typed(desktop, foretype, form):
    desktop.key("space", True)
    try:
        expect_press(foretype)
        foretype.send([" "])
        time.sleep(1.2)  # Long enough to repeat.
        assert form.state["clicks"] == 0
    finally:
        desktop.key("space", False)
    form.expect(clicks=1)
    assert (foretype.of(Pressed), foretype.problems) == ([Pressed(SWITCH.chord)], "")
    wait_for(lambda: desktop.has_shortcut(SPACE_KEY))
    desktop.tap("space")
    expect_press(foretype, 2)
    assert form.state["clicks"] == 1


def test_the_shortcut_gives_way_in_a_text_field(desktop, foretype, form):
    foretype.send(["\t"])
    wait_for(lambda: not desktop.has_shortcut(SPACE_KEY))
    desktop.tap("space")
    expect_press(foretype)
    foretype.send(["a b"])
    form.expect(text="a b", clicks=0)


@pytest.mark.parametrize(("hotkey", "binding"), [("ctrl+alt+enter", "<ctrl><alt>0x24"), ("super+/", "<super>slash")])
def test_a_hotkey_works_on_an_empty_desktop(desktop, foretype, hotkey, binding):
    foretype.capture([Capture(parse_chord(hotkey))])
    wait_for(lambda: desktop.has_shortcut(binding))
    desktop.tap(hotkey)
    expect_press(foretype)
    assert foretype.of(Pressed) == [Pressed(parse_chord(hotkey))]


def test_the_key_comes_back_while_the_worker_hangs(desktop, foretype, form):
    os.kill(foretype.pid, signal.SIGSTOP)
    try:
        desktop.tap("space")
        wait_for(lambda: not desktop.has_shortcut(SPACE_KEY))
        desktop.tap("space")
        form.expect(clicks=1)
    finally:
        os.kill(foretype.pid, signal.SIGCONT)
    expect_press(foretype)
    wait_for(lambda: desktop.has_shortcut(SPACE_KEY))


def test_the_key_comes_back_after_a_crash_and_the_users_own_shortcuts_stay(desktop):
    own = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/custom0/"
    desktop.run("gsettings", "set", MEDIA_KEYS, "custom-keybindings", [own])
    command = sys.executable, "-m", "keyboard_app.desktop.worker"
    worker = desktop.start(*command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    worker.stdin.write(pickle.dumps(("capture", ([SWITCH],))))
    worker.stdin.flush()
    wait_for(lambda: desktop.has_shortcut(SPACE_KEY))
    worker.kill()
    worker.wait()
    desktop.tap("space")
    wait_for(lambda: not desktop.has_shortcut(SPACE_KEY))

    foretype = Foretype()
    foretype.capture([SWITCH])
    wait_for(lambda: desktop.has_shortcut(SPACE_KEY))
    assert len(desktop.shortcuts()) == 2
    foretype.close()
    assert list(desktop.shortcuts()) == [own]


def test_a_switch_that_cannot_be_a_shortcut_is_reported(desktop, foretype):
    foretype.capture([Capture(Chord("shift"), any_modifiers=True)])
    assert "only in text fields" in foretype.expect(lambda: foretype.problems)
