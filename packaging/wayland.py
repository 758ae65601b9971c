"""Runs the Wayland tests on GNOME Shell and sway, headless, installing whatever is missing first.

    python3 packaging/wayland.py              all of them
    python3 packaging/wayland.py -k sway      more arguments go to pytest

Each desktop gets a home, a runtime folder and a session bus of its own, so yours is left alone.
"""

import os
import shutil
import subprocess
import sys

import start

PACKAGES = """at-spi2-core chromium dbus-daemon dconf-gsettings-backend firefox-esr foot gir1.2-gtk-3.0 gir1.2-gtk-4.0
gnome-settings-daemon gnome-shell grim ibus libglib2.0-bin libwayland-cursor0 libwayland-egl1 mousepad python3-gi sway
x11-xserver-utils xterm xwayland""".split()


def main(arguments: list[str]) -> int:
    if sys.platform != "linux":
        sys.exit("The Wayland tests need Linux.")
    start.install_system_packages(window=True, tests=False)
    install_packages()
    paths = [] if any(argument.startswith("tests") for argument in arguments) else ["tests/wayland"]
    return subprocess.call(
        [start.python_for_tests(), "-m", "pytest", "-m", "wayland", *paths, *arguments], cwd=start.ROOT
    )


def install_packages() -> None:
    if not shutil.which("apt-get"):
        return start.say(f"These system packages (by their Debian names) are needed: {' '.join(PACKAGES)}")
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *PACKAGES]
    known = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    if missing := [package for package in PACKAGES if f"{package} installed" not in known]:
        start.say(f"Installing system packages: {' '.join(missing)}")
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        start.set_up([*apt, "install", "-y", "--no-install-recommends", *missing])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
