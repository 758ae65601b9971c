"""The keyboard among other programs' windows."""

import sys
from pathlib import Path

from tests.support.applications import Application, gtk_form, qt_form

DIALOG = Path(__file__).parents[1] / "support" / "forms" / "dialog.py"


def test_next_app_brings_the_previous_window_which_gets_the_letter(desktop, start):
    first, second = qt_form(desktop), gtk_form(desktop)
    keyboard = start("keyboard", automatic_capitals=False)
    desktop.wait_for(lambda: "yeah" in keyboard.words())  # It has found the field in front.
    for application, letter in ((first, "a"), (second, "b")):
        keyboard.click("navigation layer", "next app", "letters layer", letter)
        application.expect(letter)
    assert not desktop.hands.keys_down()


def test_the_docked_keys_give_way_to_a_tall_dialog_until_it_closes(desktop, start):
    Application(desktop, sys.executable, DIALOG, 520)
    keyboard = start("keyboard", keyboard_dock="bottom")
    usual = keyboard.area("foretype keyboard")

    def dialog_is_clear():
        window = desktop.hands.display.create_resource_object("window", int(number))
        top, height = desktop.hands.display.screen().root.translate_coords(window, 0, 0).y, window.get_geometry().height
        keys = keyboard.area("foretype keyboard")
        return height == 520 and top >= 0 and keys and top + height <= keys.y

    keyboard.click("enter")
    number = desktop.wait_for(lambda: desktop.run("xdotool", "search", "--onlyvisible", "--name", "Tall dialog"))
    desktop.wait_for(lambda: dialog_is_clear() and keyboard.area("q"), pause=0.1)
    desktop.hands.press("Escape")
    desktop.wait_for(lambda: keyboard.area("foretype keyboard") == usual)
