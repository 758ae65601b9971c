"""The keyboard's controls do what they say, and what is on shows."""

from functools import partial

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from keyboard_app.access.commands import DwellMode, Resize
from keyboard_app.ui.keyboard import placement
from keyboard_app.ui.keyboard.board import area_of
from keyboard_app.ui.widgets.floating import numbers_of
from keyboard_app.ui.words.dialog import WordsDialog
from tests.ui.windows import press

SCREEN = QRect(0, 0, 1280, 800)


@pytest.fixture
def window(write):
    return write(keyboard_in_window=True, automatic_capitals=False)


def key_named(panel, name):
    return next(key for row in panel.rows() for key in row if key.accessibleName() == name)


def choose(window, *names):
    for name in names:
        press(window.keyboard.panel, name)


def test_a_modifier_on_a_hidden_layer_shows_until_it_is_spent(window):
    choose(window, "Navigation layer", "Control", "Letters layer")
    key = key_named(window.keyboard.panel, "Navigation layer")
    assert (key.label, key.accessibleDescription()) == ("Nav\n● Ctrl", "On: Control")
    choose(window, "a")
    assert (key.label, key.accessibleDescription()) == ("Nav", "")


def test_keep_clicking_and_phrases_aloud_show_beside_the_letters(write):
    window = write(keyboard_in_window=True, access="dwell", dwell_ms=5000, speak_phrases=True)
    panel = window.keyboard.panel
    panel.allow_clicks(True)
    choose(window, "Mouse clicks", "Keep clicking")
    assert "Keep clicking" in key_named(panel, "Mouse clicks").label
    assert "Phrases aloud" in key_named(panel, "Phrases and speech").label
    panel.set_collapsed(True)
    assert "Keep clicking" in key_named(panel, "Show the keyboard").label
    panel.set_collapsed(False)
    choose(window, "Mouse clicks")
    assert [key.hint for key in panel.keys.buttons if key.key.does is DwellMode.KEEP_CLICKING] == ["●"]


def test_the_text_size_changes_the_keys(window):
    def ink(size):
        window.core.settings.change(font_size=size)
        image = key_named(window.keyboard.panel, "w").grab().toImage()
        inside = ((x, y) for x in range(8, image.width() - 8) for y in range(8, image.height() - 8))
        return sum(image.pixelColor(x, y).lightness() < 128 for x, y in inside)

    assert 0 < ink(10) < ink(16) < ink(22) < ink(32)


def test_edit_opens_the_phrases_though_my_words_is_open_at_another_page(window):
    choose(window, "Keyboard options", "My words", "Phrases and speech", "Edit")
    tabs = window.findChild(WordsDialog).findChildren(object, "tab")
    assert [tab.text() for tab in tabs if tab.isChecked()] == ["Phrases"]


def test_a_click_on_the_keys_types_in_the_dialog_and_a_click_on_the_text_goes_back(window, qtbot, request):
    request.addfinalizer(partial(QCursor.setPos, QCursor.pos()))
    choose(window, "Phrases and speech", "Edit")
    dialog = window.findChild(WordsDialog)
    qtbot.waitUntil(dialog.focusWidget().hasFocus)
    for clicked, letter in ((window.keyboard.panel, "a"), (window.pad.box, "b")):
        QCursor.setPos(area_of(clicked).center())
        with qtbot.waitSignal(
            QApplication.instance().focusChanged, check_params_cb=lambda _, new: new is window.pad.box
        ):
            window.activateWindow()
        choose(window, letter)
    assert (dialog.focusWidget().text(), window.pad.box.toPlainText()) == ("a", "b")


def test_larger_leaves_room_for_the_text_and_says_when_it_stops(window):
    panel = window.keyboard.panel
    choose(window, "Keyboard options", *["Larger"] * 13)
    largest = panel.height()
    assert window.pad.box.height() >= 70 and "no room" in panel.banner.label.text()
    choose(window, "Smaller")
    assert panel.height() < largest


def test_next_app_in_the_window_types_nothing_and_says_why(window):
    choose(window, "Navigation layer", "Next app")
    assert window.pad.box.toPlainText() == "" and "floating keyboard" in window.keyboard.panel.banner.label.text()


@pytest.mark.parametrize("dock", ["none", "top", "bottom"])
@pytest.mark.parametrize("place", [(), (0, 0, 1280, 800)])
def test_a_step_back_shows_however_often_the_size_was_pushed(dock, place):
    def heights(*steps):
        stored = place
        for step in steps:
            shown, floating = placement.placed(stored, dock, SCREEN), placement.placed(stored, "none", SCREEN)
            stored = numbers_of(placement.resized(floating, shown.height(), step, SCREEN))
            yield placement.placed(stored, dock, SCREEN).height()

    *_, largest, smaller = heights(*[Resize.LARGER] * 9, Resize.SMALLER)
    *_, smallest, larger = heights(*[Resize.SMALLER] * 20, Resize.LARGER)
    assert smaller < 0.9 * largest and larger > 1.1 * smallest


@pytest.mark.parametrize("keys", [QRect(0, 480, 1280, 320), QRect(0, 0, 1280, 320), QRect(170, 400, 940, 320)])
@pytest.mark.parametrize(("least_height", "keys_stay"), [(300, True), (500, False)])
def test_a_dialog_is_moved_and_shrunk_before_the_keys_give_way(keys, least_height, keys_stay):
    dialog = placement.dialog_clear_of(keys, QRect(100, 50, 900, 700), least_height, SCREEN)
    left = placement.keys_clear_of(dialog, keys)
    assert SCREEN.contains(dialog) and dialog.height() >= least_height and not left.intersects(dialog)
    assert (left == keys) is keys_stay


def test_the_keys_hide_from_a_dialog_that_fills_the_screen_and_leave_its_corner():
    keys = QRect(0, 480, 1280, 320)
    assert placement.keys_clear_of(SCREEN, keys) is None
    assert placement.collapsed(keys, False, SCREEN, SCREEN).bottom() < 600
