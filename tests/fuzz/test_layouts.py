"""Damaged layout files. One that is accepted is built, drawn, scanned and typed on."""

from PySide6.QtCore import QEvent

from keyboard_app.access.keyboard import Keyboard
from keyboard_app.access.layout import SIZES, Opens
from keyboard_app.access.layout_file import BUILT_IN, copy_layout, layout_names, load_layout
from keyboard_app.access.scanning import Scanner, Timing
from keyboard_app.errors import ForetypeError
from keyboard_app.resources import asset
from keyboard_app.ui.keyboard.key_area import KeyArea
from tests.support.fuzzing import damaged_bytes, fuzz

SMALL = """version 1
title Mine
include shared-keys
text thanks Thank you
key quit {ctrl+q} mac {cmd+q}
label {thanks} Ta
name {quit} Leave
accents a á à
layer letters
row a*1.5 1|! {thanks} {quit} {to:more}
row {shift} {accents} {space}*3 {delete_word}
layer more
row {to:letters} é {f1}
"""
WORDS = [
    *SMALL.split(),
    *"{ } {} {to:} {to:nowhere} {+} {ctrl+} {code:255} {code:²} {mouse_left} {_} | || a| * *2 a*0 a*.5 a*1,5".split(),
    *("mine", "../mine", "compact", "full", "\u202e", "\u0301", "\u200b", "\ufe0f", "İ", "ǆ", "<b>", "&", "\n"),
    "x" * 201,
    "{a" * 20_000,
    "a*" + "1" * 40_000 + "x",
]


def damaged_layout(rng):
    built_in = asset("layouts") / f"{rng.choice(list(BUILT_IN))}.txt"
    text = SMALL if rng.random() < 0.85 else built_in.read_text("utf-8")
    if rng.random() < 0.4:
        return damaged_bytes(text.encode(rng.choice(["utf-8", "utf-8", "utf-16"])), rng), rng
    words = text.replace("\n", " \n ").split(" ")
    for _ in range(rng.choice([1, 1, 3])):
        place = rng.randrange(len(words))
        words[place : place + rng.randrange(2)] = [rng.choice(WORDS)]
    return " ".join(words).encode(), rng


def scanned_to(rows, row, column):
    scanner = Scanner(Timing(None))
    scanner.restart([len(keys) for keys in rows], 0)
    for steps in (row, column):
        for _ in range(steps):
            scanner.step(0)
        if chosen := scanner.select(0):
            return chosen
    return None


def test_a_layout_works_or_says_what_is_wrong(qapp, profile):
    (profile / "layouts").mkdir(parents=True)
    area = KeyArea()
    area.resize(420, 200)

    def use(made):
        data, rng = made
        (profile / "layouts" / "mine.txt").write_bytes(data)
        assert layout_names(profile)["mine"]
        layout, problem = load_layout("mine", rng.choice(SIZES), profile)
        if problem:
            raise ForetypeError(problem)
        copy_layout("mine", profile).unlink()
        keyboard = Keyboard(layout)
        for _ in range(20):
            rows = keyboard.rows
            row = rng.randrange(len(rows))
            column = rng.randrange(len(rows[row]))
            assert scanned_to(rows, row, column) == (row, column)
            key = rows[row][column]
            assert keyboard.choose(key) != ""
            assert not isinstance(key.does, Opens) or keyboard.layer in layout
        area.show_keys(keyboard.rows)
        assert not area.grab().isNull()
        assert all(button.width() > 0 and button.label and button.accessibleName() for button in area.buttons)
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    worked, refused = fuzz(damaged_layout, use, 150)
    assert worked and refused
