"""The packages in dist/, in a Debian that has nothing else. These tests need root."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import project
import pytest
from system_packages import install_programs

from keyboard_app.profile.settings import SettingsFile
from tests.support import screen
from tests.support.applications import mousepad

pytestmark = pytest.mark.installer
WORK = project.ROOT / "build" / "installers"
# The mounts are private to the command, and end with it. /tmp holds the desktop's sockets and the test's files.
ENTER = """#!/bin/sh
exec unshare --mount sh -ec '
for folder in dev proc tmp; do mount --rbind /$folder "$0/$folder"; done
exec chroot "$0" env PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive "$@"' {} "$@"
"""


def run(*command):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.fixture
def root():
    base, root = WORK / "bookworm", WORK / "trial"
    if not base.exists():
        install_programs({"debootstrap": "debootstrap"})
        run("debootstrap", "--variant=minbase", "bookworm", WORK / "unfinished")
        (WORK / "unfinished").rename(base)
    shutil.rmtree(root, ignore_errors=True)
    run("cp", "-a", base, root)
    for name in ("hosts", "resolv.conf"):
        shutil.copy(Path("/etc", name), root / "etc")
    yield root
    shutil.rmtree(root)


@pytest.fixture
def portable(built, tmp_path):
    folder = tmp_path / "my programs é"
    folder.mkdir()
    run("tar", "--extract", "--file", built(f"foretype-{project.VERSION}-linux-*", "linux"), "--directory", folder)
    yield folder / "foretype" / "foretype"
    shutil.rmtree(folder)


def older_version(deb, folder):
    run("dpkg-deb", "--raw-extract", deb, folder / "old")
    control = folder / "old" / "DEBIAN" / "control"
    control.write_text(re.sub("Version: .*", "Version: 0.0.1", control.read_text()))
    (folder / "old" / "usr" / "lib" / "foretype" / "obsolete").touch()
    run("dpkg-deb", "-Znone", "--build", folder / "old", folder / "old.deb")
    shutil.rmtree(folder / "old")
    return folder / "old.deb"


def test_install_type_upgrade_and_remove(built, root, desktop, profile, tmp_path, monkeypatch, photograph):
    deb = Path(shutil.copy(built(f"foretype_{project.VERSION}_*.deb", "linux"), tmp_path))
    inside = script(tmp_path / "inside", ENTER.format(root))
    foretype = script(tmp_path / "foretype", f'#!/bin/sh\nexec {inside} foretype "$@"')
    monkeypatch.setattr(screen, "program", lambda _: foretype)
    apt = inside, "apt-get", "--yes", "--no-install-recommends", "-o", "Dpkg::Options::=--force-unsafe-io"
    run(*apt, "update")
    run(*apt, "install", older_version(deb, tmp_path))
    assert not list(root.glob("usr/bin/python*"))
    assert "Make Foretype models" in run(inside, "foretype-model", "--help")

    SettingsFile(profile).change(neural_offered=True)
    editor, keyboard = mousepad(desktop), screen.Foretype(desktop, "start")
    photograph("linux-welcome")
    keyboard.click("mouse or touch", "start now", "no")
    keyboard.centre("q")
    desktop.hands.click(300, 200)
    time.sleep(2)  # For the keyboard to read the field.
    keyboard.click(*"the hosp", "[hospital]")
    editor.expect("The hospital ")
    photograph("linux-keyboard")
    run(foretype, "words", "add", "zorblat")

    assert "close it and open it again" in run(*apt, "install", deb)
    assert not (root / "usr/lib/foretype/obsolete").exists()
    keyboard.click("i", "s")
    editor.expect("The hospital is")
    keyboard.process.terminate()
    keyboard.process.wait()
    screen.Foretype(desktop, "start").click(*" zorb", "[zorblat]")
    editor.expect("The hospital is zorblat ")

    kept = set(profile.iterdir())
    run(*apt, "purge", "foretype")
    assert not list((root / "usr").rglob("*[Ff]oretype*"))
    assert set(profile.iterdir()) == kept and SettingsFile(profile).load()[0].opens == "keyboard"


def test_the_archive_keeps_the_worker_light_and_its_libraries_to_itself(portable, desktop, tmp_path, monkeypatch):
    script(tmp_path / "spd-say", f"#!/bin/sh\nenv > {tmp_path}/part; mv {tmp_path}/part {tmp_path}/environment")
    desktop.variables["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
    monkeypatch.setattr(screen, "program", lambda _: portable)
    SettingsFile(Path(os.environ["FORETYPE_HOME"])).change(neural_offered=True, speak_typing="words")
    editor, keyboard = mousepad(desktop), screen.Foretype(desktop, "keyboard")
    keyboard.click(*"hi ")
    editor.expect("Hi ")
    worker = run("pgrep", "--parent", keyboard.process.pid, "--full", "desktop.worker").strip()
    assert not re.search("numpy|Qt6", Path("/proc", worker, "maps").read_text())
    desktop.wait_for((tmp_path / "environment").exists)
    lines = (tmp_path / "environment").read_text().splitlines()
    assert [line for line in lines if "_internal" in line] == []


@pytest.mark.parametrize(("command", "title"), [("keyboard", "Foretype keyboard"), ("write", "– Foretype")])
def test_launch_time(portable, desktop, time_launches, command, title):
    seconds = time_launches(title, lambda: desktop.start(portable, command), lambda process: process.terminate())
    assert seconds < 1.5
