"""Starting at login on Linux."""

import subprocess
import sys

import pytest

from keyboard_app.desktop.linux.login import set_start_at_login, starts_at_login

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
# GLib reads the entry, as GNOME does. It fails on one that the desktop would pass over.
LAUNCH = """import sys, gi; from gi.repository import Gio
Gio.DesktopAppInfo.new_from_filename(sys.argv[1]).launch([], None)"""


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/none")
    return tmp_path / "autostart" / "foretype-keyboard.desktop"


def test_the_entry_runs_its_command_until_the_program_is_removed(entry, tmp_path):
    program, word = tmp_path / "my é $programs", '100% "a\\b" `c`'
    program.write_text('#!/bin/sh\nprintf %s "$1"\n')
    program.chmod(0o755)
    set_start_at_login("keyboard", [str(program), word])
    launch = ["/usr/bin/python3", "-c", LAUNCH, entry]
    assert subprocess.run(launch, capture_output=True, text=True).stdout == word
    program.unlink()
    assert subprocess.run(launch, capture_output=True).returncode


@pytest.mark.parametrize("line", ["Hidden=true", "X-GNOME-Autostart-enabled=false"])
def test_an_entry_that_the_desktop_switched_off_is_off_and_can_be_switched_on(entry, line):
    set_start_at_login("keyboard", [sys.executable])
    entry.write_text(entry.read_text() + line)
    assert not starts_at_login("keyboard")
    set_start_at_login("keyboard", [sys.executable])
    assert starts_at_login("keyboard")
