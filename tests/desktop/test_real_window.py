import signal

import pytest

from keyboard_app.profile.drafts import draft_paths, read_draft
from tests.support.commands import program


def open_foretype(desktop, *arguments):
    process = desktop.start(program("foretype"), *arguments)
    desktop.wait_for(lambda: desktop.focused_pid() == process.pid)
    desktop.settle()  # Qt composes dead keys only once it has dealt with getting the focus.
    return process


def saved_text(desktop, path):
    desktop.run("xdotool", "key", "ctrl+s")
    desktop.wait_for(path.exists)
    desktop.wait_until_idle()
    return path.read_text("utf-8")


def test_typing_clicking_and_saving(desktop, tmp_path, english):
    path = tmp_path / "letter.txt"
    process = open_foretype(desktop, "write", path)
    desktop.run("xdotool", "type", "Thank you very mu")
    desktop.run("xdotool", "key", "Tab", "period")
    desktop.run("xdotool", "type", "I live in the United St")
    window = desktop.run("xdotool", "getactivewindow")
    height = int(desktop.run("xdotool", "getwindowgeometry", window).rpartition("x")[2])
    desktop.settle()
    desktop.run("xdotool", "mousemove", "--window", window, 80, height - 60, "click", 1)
    desktop.run("xdotool", "key", "ctrl+1", "ctrl+z", "ctrl+2")
    text = "Thank you very much. I live in the United States "
    assert saved_text(desktop, path) == f"{text}{english.words(text)[1]} "
    desktop.run("xdotool", "key", "ctrl+q")
    assert process.wait(60) == 0


def test_number_keys_and_dead_keys_on_a_french_keyboard(desktop, tmp_path, english):
    desktop.run("xdotool", "key", "shift")  # The server gives XTEST's keyboard a layout at its first key.
    desktop.run("setxkbmap", "fr")
    path = tmp_path / "letter.txt"
    open_foretype(desktop, "write", path)
    circumflex, o, space, second_of_top_row = 34, 32, 65, 11
    desktop.run("xdotool", "key", circumflex, o, space, f"ctrl+{second_of_top_row}")
    assert saved_text(desktop, path) == f"ô {english.words('ô ')[1]} "


@pytest.mark.parametrize("end", ["SIGKILL", "SIGTERM"])
def test_a_draft_survives(desktop, tmp_path, profile, end):
    path = tmp_path / "letter.txt"
    process = open_foretype(desktop, "write", path)
    desktop.run("xdotool", "type", "not saved yet")
    desktop.wait_for(lambda: [read_draft(draft).text for draft in draft_paths(profile)] == ["not saved yet"])
    process.send_signal(getattr(signal, end))
    process.wait(60)
    assert not any(item.stat().st_mode & 0o077 for item in [profile, *profile.rglob("*")])

    open_foretype(desktop)
    desktop.run("xdotool", "type", "!")
    assert saved_text(desktop, path) == "not saved yet!"
    desktop.wait_for(lambda: not draft_paths(profile))
