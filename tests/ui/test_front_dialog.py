"""When a dialog is moved clear of the keys, and when it is left where it is."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject, QRect
from shiboken6 import delete

from keyboard_app.app.signals import Signal
from keyboard_app.desktop.protocol import Abilities, DialogAt, Ready, Rect
from keyboard_app.ui.keyboard import front_dialog, placement
from keyboard_app.ui.words.dialog import WordsDialog
from tests.ui.windows import press

SCREEN, KEYS = QRect(0, 0, 1280, 800), QRect(0, 480, 1280, 320)
UNDER_KEYS = Rect(100, 400, 500, 300)


@pytest.fixture
def moves_after(qtbot, monkeypatch):
    """Tells of these dialogs' areas, or other events, one after another, and returns how many moves were asked for."""
    monkeypatch.setattr(front_dialog, "_SETTLE_MS", 0)
    monkeypatch.setattr(front_dialog, "QApplication", SimpleNamespace(activeWindow=lambda: None))
    asked, parent = [], QObject()
    others = SimpleNamespace(happened=Signal(), link=SimpleNamespace(place_dialog=lambda *move: asked.append(move)))
    watcher = front_dialog.FrontDialog(
        parent, others, lambda area, least: placement.dialog_clear_of(KEYS, area, least, SCREEN)
    )

    def moves_after(*news):
        asked.clear()
        for each in news:
            with qtbot.waitSignal(watcher.settled, timeout=60_000):
                others.happened.emit(DialogAt(7, each, each.height) if isinstance(each, Rect) else each)
        return len(asked)

    yield moves_after
    delete(parent)  # At once, or it would go on moving the dialogs of later tests.


def test_a_dialog_that_is_dragged_back_or_goes_elsewhere_stays_there(moves_after):
    assert moves_after(UNDER_KEYS) == 1
    assert moves_after(*(UNDER_KEYS._replace(x=x) for x in (110, 120, 130))) == 0
    assert moves_after(DialogAt(), UNDER_KEYS._replace(x=130)) == 0


def test_a_dialog_is_moved_again_when_it_grows_or_opens_anew(moves_after):
    clear = UNDER_KEYS._replace(y=180)
    assert moves_after(UNDER_KEYS, clear) == 1
    assert moves_after(clear._replace(height=400), clear, clear._replace(height=400)) == 1
    assert moves_after(Ready(Abilities("restarted")), UNDER_KEYS) == 1


@pytest.mark.parametrize(("keys", "top"), [(KEYS, 600), (QRect(0, 0, 1280, 320), -380)])
def test_the_last_key_stays_on_the_screen_when_a_dialog_hangs_over_its_edge(keys, top):
    assert SCREEN.contains(placement.collapsed(keys, False, QRect(700, top, 600, 700), SCREEN))


def test_the_writing_window_leaves_a_dialog_where_it_was_dragged(write, qtbot):
    window = write(keyboard_in_window=True)
    for name in ("Phrases and speech", "Edit"):
        press(window.keyboard.panel, name)
    dialog = window.findChild(WordsDialog)
    field = dialog.focusWidget()
    qtbot.waitUntil(field.hasFocus, timeout=60_000)
    dialog.move(place := window.keyboard.mapToGlobal(window.keyboard.rect().topLeft()))
    field.clearFocus()
    field.setFocus()
    assert dialog.pos() == place
