"""The keyboard's own controls. They are not in the layout files, so no edit to one can take them away."""

import math
import sys
from collections.abc import Sequence

from keyboard_app.access.layout import FIRST_LAYER, Command, Key, Layer, Layout, Opens
from keyboard_app.keys import Chord

# No layout file can give a layer these names.
OPTIONS, CLICKS, PHRASES = " options", " clicks", " phrases"
_PHRASES_ACROSS, _PHRASE_ROWS = 3, 3
_LEFT_DOWN, _LEFT_UP = ("mouse_left", True), ("mouse_left", False)
# What the mouse does for each command.
BUTTON_PRESSES = {
    "click": [_LEFT_DOWN, _LEFT_UP],
    "double_click": [_LEFT_DOWN, _LEFT_UP] * 2,
    "right_click": [("mouse_right", True), ("mouse_right", False)],
    "drag": [_LEFT_DOWN],
    "drop": [_LEFT_UP],
}


def _command(name: str, label: str, spoken: str = "", width: float = 1) -> Key:
    return Key(Command(name), label, spoken or label, width)


SHOW, HIDE = _command("show", "⌨", "Show the keyboard"), _command("hide", "Hide", "Hide the keyboard")
_BACK = Key(Opens(FIRST_LAYER), "abc", "Back to the letters")
_LAUNCHER = Chord("space", frozenset({"super"})) if sys.platform == "darwin" else Chord("super")


def side_keys(access: str, floating: bool, can_click: bool) -> tuple[Key, ...]:
    """`floating` is false inside the writing window."""
    dragged = floating and access == "pointer"
    keys = (
        (dragged, _command("move", "✥", "Move the keyboard: drag")),
        (access == "dwell", _command("rest", "Rest", "Rest: dwell does nothing until this is chosen again")),
        (access != "pointer" and can_click, Key(Opens(CLICKS), "Click", "Mouse clicks")),
        (floating, _command("learn", "Learn", "Learning")),
        (True, Key(Opens(PHRASES), "Say", "Phrases and speech")),
        (True, Key(Opens(OPTIONS), "⚙", "Keyboard options")),
        (floating, HIDE),
        (dragged, _command("resize", "◢", "Resize the keyboard: drag")),
    )
    return tuple(key for wanted, key in keys if wanted)


def control_layers(access: str, floating: bool) -> Layout:
    speed = (_command("slower", "Slower"), _command("faster", "Faster")) if access in ("dwell", "scan") else ()
    size = _command("smaller", "Smaller"), _command("larger", "Larger")
    moves = [
        _command(way, arrow, f"Move {way}") for way, arrow in zip(("left", "up", "down", "right"), "←↑↓→", strict=True)
    ]
    place = _command("top", "Dock top"), _command("bottom", "Dock bottom"), *moves
    looks = _command("layout", "Layout"), _command("keys", "More keys"), _command("colours", "Colours")
    opacity = _command("fainter", "Fainter"), _command("stronger", "Stronger")
    settings = _command("settings", "Settings"), _command("words", "My words")
    # Quit is far from Settings, so that a slip cannot reach it.
    last = *settings, Key(_LAUNCHER, "Programs", "Open the system's list of programs"), _command("quit", "Quit")
    options = (
        ((_BACK, *speed, *size), place, (*looks, *opacity), last)
        if floating
        else ((_BACK, *speed, *size), looks, settings)
    )
    left = _command("click", "Click"), _command("double_click", "Double click")
    right = _command("right_click", "Right click")
    # A switch gets no drag: if it is a mouse button, it is not heard while another is down.
    clicks = (
        (left, (right, _command("drag", "Drag")), (_BACK, _command("keep_clicking", "Keep clicking")))
        if access == "dwell"
        else (left, (right, _BACK))
    )
    return {OPTIONS: options, CLICKS: clicks}


def phrase_layer(phrases: Sequence[str], page: int) -> Layer:
    """`page` wraps round. A phrase's command is "say " and its text."""
    size = _PHRASES_ACROSS * _PHRASE_ROWS
    shown = phrases[page % max(math.ceil(len(phrases) / size), 1) * size :][:size]
    keys = [_command(f"say {phrase}", " ".join(phrase[:80].split())) for phrase in shown]
    rows = (tuple(keys[start : start + _PHRASES_ACROSS]) for start in range(0, len(keys), _PHRASES_ACROSS))
    more = (_command("more_phrases", "More"),) * (len(phrases) > size)
    speech = _command("speak", "Speak my text"), _command("aloud", "Phrases aloud"), _command("words", "Edit")
    return (*rows, (_BACK, *more, *speech))
