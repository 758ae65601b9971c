"""What Shift, Caps Lock and the automatic capital do to each kind of key."""

import pytest

from keyboard_app.access.keyboard import Keyboard
from keyboard_app.access.layout import Types
from keyboard_app.access.layout_file import load_layout
from keyboard_app.keys import Chord, parse_chord


@pytest.fixture
def keys(profile):
    def keys(row, language="en"):
        (profile / "layouts").mkdir(parents=True, exist_ok=True)
        text = f"version 1\ninclude shared-keys\nlayer letters\nrow {row}\nrow {{shift}}\n"
        (profile / "layouts" / "mine.txt").write_text(text, "utf-8")
        layout, problem = load_layout("mine", "compact", profile, language)
        assert not problem
        return Keyboard(layout)

    return keys


def three_ways(keyboard, key):
    """With Shift, with Caps Lock, and at a sentence's start."""
    modifiers, typed = keyboard.modifiers, []
    for taps in (1, 2, 0):
        modifiers.clear()
        for _ in range(taps):
            modifiers.tap("shift")
        modifiers.suggest_capital(not taps)
        label = keyboard.text_of(key.does)
        typed.append(keyboard.choose(key))
        assert label == typed[-1]
    return " ".join(typed)


@pytest.mark.parametrize(
    ("row", "language", "typed"),
    [
        ("i", "en", "I I I"),
        ("i", "tr", "İ İ İ"),
        ("i", "az", "İ İ İ"),
        ("i ı", "en", "İ İ İ"),
        ("i*2 ı|I*2", "de", "İ İ İ"),
        ("ı i", "en", "I I I"),
        ("ı", "tr", "I I I"),
        ("i|I ı", "tr", "I I I"),
        ("ß", "de", "ß ß ß"),
        ("µ", "de", "µ µ µ"),
        ("ß|?", "de", "? ß ß"),
        ("é|2", "fr", "2 É É"),
        ("ς", "el", "Σ Σ Σ"),
        ("ά", "el", "Ά Α Ά"),
        ("ch", "cs", "Ch CH Ch"),
        ("ა", "ka", "ა Ა ა"),
        ("क|ख", "hi", "ख ख क"),
        ("1|!", "en", "! 1 1"),
    ],
)
def test_a_keys_capital(keys, row, language, typed):
    keyboard = keys(row, language)
    assert three_ways(keyboard, keyboard.rows[0][0]) == typed


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_dotless_i_among_the_accents_has_a_capital(keys, language):
    keyboard = keys("i", language)
    keyboard.show_accents(keyboard.rows[0][0])
    [key] = [key for key in keyboard.rows[1] if isinstance(key.does, Types) and key.does.text == "ı"]
    assert three_ways(keyboard, key) == "I I I"


def chosen(keyboard, *latches):
    for name in latches:
        keyboard.modifiers.tap(name)
    return keyboard.choose(keyboard.rows[0][0])


@pytest.mark.parametrize(
    "name", "ctrl+a ctrl+z alt+tab super+left ctrl+page_up tab delete insert f5 escape enter backspace ctrl++".split()
)
def test_locked_shift_stays_out_of_shortcuts_and_named_keys(keys, name, monkeypatch):
    monkeypatch.setattr("keyboard_app.access.keyboard._LONG_MOVES", {"ctrl"})
    assert chosen(keys(f"{{{name}}}"), "shift", "shift") == parse_chord(name)
    assert chosen(keys(f"{{{name}}}"), "shift") == parse_chord(f"shift+{name}")


def test_locked_shift_stays_out_of_a_latched_shortcut_and_outlasts_it(keys):
    keyboard = keys("v")
    assert chosen(keyboard, "shift", "shift", "ctrl") == parse_chord("ctrl+v")
    assert chosen(keyboard) == "V" and not keyboard.modifiers.for_shortcuts


@pytest.mark.parametrize("name", ["left", "down", "home", "end", "page_down", "word_left"])
def test_locked_shift_still_selects(keys, name):
    keyboard = keys(f"{{{name}}}")
    plain = chosen(keyboard)
    assert chosen(keyboard, "shift", "shift") == chosen(keyboard) == Chord(plain.key, plain.modifiers | {"shift"})
