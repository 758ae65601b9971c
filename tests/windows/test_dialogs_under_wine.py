"""Dialogs that the keyboard may cover."""

import pytest

from keyboard_app.desktop.protocol import DialogAt, Rect
from keyboard_app.keys import parse_chord

pytestmark = pytest.mark.wine


def test_a_dialog_is_reported_moved_and_reported_gone(wine, notepad, link):
    link.keyboard_at(0, Rect(0, 500, 1280, 300))
    link.send([parse_chord("ctrl+o")])
    dialog = wine.wait_for(lambda: link.all(DialogAt))[-1]
    link.place_dialog(dialog.window, dialog.area._replace(x=40, y=30))
    link.expect(lambda: link.all(DialogAt)[-1].area[:2], (40, 30))
    link.send([parse_chord("escape")])
    link.expect(lambda: link.all(DialogAt)[-1], DialogAt())
