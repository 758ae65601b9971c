"""`foretype keyboard`, by switch and by dwell."""

import random
import signal
import time

from keyboard_app.profile.settings import SettingsFile
from tests.support.applications import chromium, gtk_form, qt_form

STEPPED = {"access": "step", "debounce_ms": 0, "automatic_capitals": False}
# The highlight stays on these once they are chosen.
LINGERING = ("larger", "tab", "word left")


def is_inside(point, area):
    return area and area.x <= point[0] < area.x + area.width and area.y <= point[1] < area.y + area.height


def scan_to(keyboard, *names, press=None, stepped=True, levels=2):
    """Does what the user does: watches the highlight, and presses when it is on the row and then on the key."""
    desktop = keyboard.desktop
    press = press or (lambda: desktop.hands.press("space"))

    def highlight():
        return keyboard.area("highlight")

    for name in names:
        time.sleep(0.15)
        point = keyboard.centre(name)
        for _ in range(levels):
            for _ in range(20):
                if is_inside(point, seen := desktop.wait_for(highlight)):
                    break
                if stepped:
                    desktop.hands.press("Return")
                desktop.wait_for(lambda seen=seen: highlight() != seen)
            press()
            if name in LINGERING and seen == keyboard.area(name):
                break
            desktop.wait_for(lambda seen=seen: highlight() != seen)


def dwell_on(keyboard, *names, jitter=0):
    chance = random.Random(1)
    for name in names:
        x, y = keyboard.centre(name) if isinstance(name, str) else name
        deadline = time.monotonic() + 1.1
        while time.monotonic() < deadline:
            keyboard.desktop.hands.move(x + chance.uniform(-jitter, jitter), y + chance.uniform(-jitter, jitter))
            time.sleep(0.02)


def test_one_switch_writes_in_a_browser_and_corrects_a_slip(desktop, start):
    application = chromium(desktop)
    keyboard = start("keyboard", "--access", "scan", scan_ms=400, first_pause_ms=1000, debounce_ms=0)
    scan_to(keyboard, "h", "t", "backspace", stepped=False)
    application.expect("h")
    third = keyboard.words()[2]
    scan_to(keyboard, f"[{third}]", stepped=False)
    application.expect(f"{third} ")


def test_two_switches_work_with_a_latched_modifier_and_in_a_menu(desktop, start):
    application = gtk_form(desktop)
    keyboard = start("keyboard", keyboard_layout="qwerty", keyboard_size="full", **STEPPED)
    scan_to(keyboard, "a", " ", "enter", "alt", "t")
    application.expect("open", "menu")
    time.sleep(0.5)
    scan_to(keyboard, "b")
    application.expect("Berry", "chosen")
    assert application.text() == "a \n"


def test_a_mouse_button_switch_reaches_the_options_and_the_settings_window(desktop, start, profile):
    qt_form(desktop)
    keyboard = start("keyboard", switch="mouse_left", **STEPPED)
    before = keyboard.area("foretype keyboard")

    def press():
        desktop.hands.click(300, 200)

    scan_to(keyboard, "keyboard options", "larger", "settings", press=press)
    assert keyboard.area("foretype keyboard").height > before.height
    desktop.wait_for(lambda: desktop.focused_pid() == keyboard.process.pid)
    time.sleep(0.5)
    scan_to(keyboard, "colours: high contrast", "programs page", press=press)
    scan_to(keyboard, "assistant never on in: program names", press=press, levels=1)
    scan_to(keyboard, "a", "enter", "close", press=press)
    assert SettingsFile(profile).load()[0].never_in == ("a",)
    assert SettingsFile(profile).load()[0].theme == "contrast"
    scan_to(keyboard, "hide the keyboard", press=press)
    assert keyboard.centre("show the keyboard")
    press()
    assert keyboard.centre("keyboard options")


def test_the_real_keyboard_works_when_foretype_hangs_or_dies(desktop, start):
    application = qt_form(desktop)
    keyboard = start("keyboard", **STEPPED)
    scan_to(keyboard, "a")
    application.expect("a")
    keyboard.process.send_signal(signal.SIGSTOP)
    desktop.hands.type(" b")
    time.sleep(1)
    desktop.hands.type(" c")
    application.expect("ab c")
    keyboard.process.send_signal(signal.SIGCONT)
    time.sleep(0.5)
    desktop.hands.type("\nd")
    application.expect("ab cd")
    keyboard.process.kill()
    time.sleep(0.5)
    desktop.hands.type(" e")
    application.expect("ab cd e")


def test_dwell_types_once_through_jitter_and_rests(desktop, start):
    application = qt_form(desktop)
    keyboard = start("keyboard", access="dwell", dwell_ms=400, automatic_capitals=False)
    rest = "rest: dwell does nothing until this is chosen again"
    dwell_on(keyboard, "h", "h", "o", "s", jitter=18)
    application.expect("hos")
    dwell_on(keyboard, rest, "x", rest, "[hospital]")
    application.expect("hospital ")


def test_a_key_that_appears_under_the_pointer_is_not_dwelt_on(desktop, start):
    application = qt_form(desktop)
    desktop.hands.move(400, 650)
    keyboard = start("keyboard", access="dwell", dwell_ms=400, automatic_capitals=False)
    dwell_on(keyboard, (400, 650), "h")
    application.expect("h")


def test_dwell_clicks_anywhere(desktop, start):
    application = gtk_form(desktop)
    desktop.hands.type("one two three")
    keyboard = start("keyboard", access="dwell", dwell_ms=400)
    dwell_on(keyboard, (500, 200))
    assert "click" not in application.state
    dwell_on(keyboard, "mouse clicks", "click", (500, 200), jitter=8)
    application.expect([1, "button-press"], "click")
    dwell_on(keyboard, "mouse clicks", "drag", (4, 58), (300, 150))
    application.expect(True, "selected")
    dwell_on(keyboard, "mouse clicks", "double click", (500, 200))
    application.expect([1, "2button-press"], "click")
    dwell_on(keyboard, "mouse clicks", "right click", (500, 120))
    application.expect([3, "button-press"], "click")


def test_a_crash_in_mid_drag_lets_the_button_go(desktop, start):
    def buttons():
        return desktop.hands.display.screen().root.query_pointer().mask >> 8

    gtk_form(desktop)
    keyboard = start("keyboard", access="dwell", dwell_ms=400)
    dwell_on(keyboard, "mouse clicks", "drag", (300, 150))
    assert buttons() == 1
    keyboard.process.kill()
    desktop.wait_for(lambda: buttons() == 0)
