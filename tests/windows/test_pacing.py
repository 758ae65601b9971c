"""Against a fake of Windows 11's Notepad, as OptiKey's issue 923 and other reports describe it."""

import pytest

from keyboard_app.desktop.windows import pacing
from keyboard_app.desktop.windows.codes import NAMED_CODES, PACKET, SPACE
from keyboard_app.desktop.windows.strokes import key_events
from keyboard_app.keys import BACKSPACE, parse_chord


class Notepad:
    """After a space it puts keys aside for a while. A packet that it then reads has the newest packet's character."""

    def __init__(self, monkeypatch, check_seconds=0.1, read_only=False):
        self.now = self.busy_until = 0.0
        self.check_seconds, self.read_only = check_seconds, read_only
        self.units, self.waiting, self.newest = [], [], 0
        monkeypatch.setattr(pacing, "time", self)

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        while self.waiting and self.now >= self.busy_until and not self.read_only:
            code = self.waiting.pop(0)
            if code == NAMED_CODES["backspace"]:
                self.units.pop()
            else:
                self.units.append(self.newest if code == PACKET else code)
            if code == SPACE:
                self.busy_until = self.now + self.check_seconds

    def selection(self):
        return len(self.units)

    def take(self, batches):
        for key in (key for batch in batches for key in batch if key.down):
            self.newest = key.scan if key.code == PACKET else self.newest
            self.waiting.append(key.code)
            self.sleep(0)
        while self.waiting and not self.read_only:
            self.sleep(0.01)
        return "".join(map(chr, self.units)).encode("utf-16", "surrogatepass").decode("utf-16")


def test_a_burst_is_garbled(monkeypatch):
    assert Notepad(monkeypatch).take(pacing.in_bursts(key_events(["see you"], None))) == "see uuu"


@pytest.mark.parametrize("check_seconds", [0, 0.02, 0.25])
def test_key_by_key_the_text_arrives_whole(monkeypatch, check_seconds):
    notepad, keys = Notepad(monkeypatch, check_seconds), key_events(["ax", BACKSPACE, "  très 😀😀 привет "], None)
    assert notepad.take(pacing.one_by_one(keys, notepad.selection)) == "a  très 😀😀 привет "


def test_a_box_that_takes_nothing_does_not_hold_the_keyboard(monkeypatch):
    notepad, keys = Notepad(monkeypatch, read_only=True), key_events(["word " * 400], None)
    assert [key for batch in pacing.one_by_one(keys, notepad.selection) for key in batch] == keys
    assert notepad.now < 1


def test_a_shortcut_is_never_split_and_alone_is_not_waited_for(monkeypatch):
    notepad, shortcut = Notepad(monkeypatch), key_events([parse_chord("ctrl+a")], None)
    assert list(pacing.one_by_one(shortcut, notepad.selection)) == [shortcut] and notepad.now == 0
    assert next(pacing.one_by_one([*shortcut, *key_events(["x"], None)], notepad.selection)) == shortcut
