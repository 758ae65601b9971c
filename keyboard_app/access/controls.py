"""The keyboard's own controls. They are not in the layout files, so no edit to one can take them away."""

import math
import sys
from collections.abc import Sequence

from keyboard_app.access.commands import (
    Click,
    Command,
    Control,
    Dialog,
    Dock,
    DwellMode,
    Handle,
    Nudge,
    Option,
    Resize,
    Say,
    Window,
)
from keyboard_app.access.layout import FIRST_LAYER, Key, Layer, Layout, Opens
from keyboard_app.keys import Chord
from keyboard_app.translation import tr

# No layout file can give a layer these names.
OPTIONS, CLICKS, PHRASES = " options", " clicks", " phrases"
_PHRASES_ACROSS, _PHRASE_ROWS = 3, 3


def _key(command: Command, label: str, spoken: str = "") -> Key:
    return Key(command, label, spoken or label)


SHOW, HIDE = _key(Window.SHOW, "⌨", tr("Show the keyboard")), _key(Window.HIDE, tr("Hide"), tr("Hide the keyboard"))
_BACK = Key(Opens(FIRST_LAYER), tr("abc"), tr("Back to the letters"))
_LAUNCHER = Chord("space", frozenset({"super"})) if sys.platform == "darwin" else Chord("super")


def side_keys(access: str, floating: bool, can_click: bool) -> tuple[Key, ...]:
    """`floating` is false inside the writing window."""
    dragged = floating and access == "pointer"
    keys = (
        (dragged, _key(Handle.MOVE, "✥", tr("Move the keyboard: drag"))),
        (
            access == "dwell",
            _key(DwellMode.REST, tr("Rest"), tr("Rest: dwell does nothing until this is chosen again")),
        ),
        (access != "pointer" and can_click, Key(Opens(CLICKS), tr("Click"), tr("Mouse clicks"))),
        (floating, _key(Control.LEARN, tr("Learn"), tr("Learning"))),
        (True, Key(Opens(PHRASES), tr("Say"), tr("Phrases and speech"))),
        (True, Key(Opens(OPTIONS), "⚙", tr("Keyboard options"))),
        (floating, HIDE),
        (dragged, _key(Handle.RESIZE, "◢", tr("Resize the keyboard: drag"))),
    )
    return tuple(key for wanted, key in keys if wanted)


def control_layers(access: str, floating: bool, size_now: str) -> Layout:
    is_timed = access in ("dwell", "scan")
    speed = (_key(Option.SLOWER, tr("Slower")), _key(Option.FASTER, tr("Faster"))) if is_timed else ()
    size = _key(Resize.SMALLER, tr("Smaller")), _key(Resize.LARGER, tr("Larger"))
    place = (
        *(_key(Dock.TOP, tr("Dock top")), _key(Dock.BOTTOM, tr("Dock bottom"))),
        *(_key(Nudge.LEFT, "←", tr("Move left")), _key(Nudge.UP, "↑", tr("Move up"))),
        *(_key(Nudge.DOWN, "↓", tr("Move down")), _key(Nudge.RIGHT, "→", tr("Move right"))),
    )
    keys = _key(Option.KEYS, tr("Fewer keys") if size_now == "full" else tr("More keys"))
    looks = _key(Option.LAYOUT, tr("Layout")), keys, _key(Option.COLOURS, tr("Colours"))
    opacity = _key(Option.FAINTER, tr("Fainter")), _key(Option.STRONGER, tr("Stronger"))
    dialogs = _key(Dialog.SETTINGS, tr("Settings")), _key(Dialog.WORDS, tr("My words"))
    programs = Key(_LAUNCHER, tr("Programs"), tr("Open the system's list of programs"))
    # Quit is far from Settings, so that a slip cannot reach it.
    last = *dialogs, programs, _key(Window.QUIT, tr("Quit"))
    options = (
        ((_BACK, *speed, *size), place, (*looks, *opacity), last)
        if floating
        else ((_BACK, *speed, *size), looks, dialogs)
    )
    left = _key(Click.SINGLE, tr("Click")), _key(Click.DOUBLE, tr("Double click"))
    right = _key(Click.RIGHT, tr("Right click"))
    # A switch gets no drag: if it is a mouse button, it is not heard while another is down.
    clicks = (
        (left, (right, _key(Click.DRAG, tr("Drag"))), (_BACK, _key(DwellMode.KEEP_CLICKING, tr("Keep clicking"))))
        if access == "dwell"
        else (left, (right, _BACK))
    )
    return {OPTIONS: options, CLICKS: clicks, PHRASES: phrase_layer([], 0)}


def phrase_layer(phrases: Sequence[str], page: int) -> Layer:
    """`page` wraps round."""
    size = _PHRASES_ACROSS * _PHRASE_ROWS
    shown = phrases[page % max(math.ceil(len(phrases) / size), 1) * size :][:size]
    keys = [_key(Say(phrase), " ".join(phrase[:80].split())) for phrase in shown]
    rows = (tuple(keys[start : start + _PHRASES_ACROSS]) for start in range(0, len(keys), _PHRASES_ACROSS))
    more = [_key(Control.MORE_PHRASES, tr("More"))] if len(phrases) > size else []
    speech = _key(Control.SPEAK, tr("Speak my text")), _key(Control.PHRASES_ALOUD, tr("Phrases aloud"))
    return (*rows, (_BACK, *more, *speech, _key(Dialog.PHRASES, tr("Edit"))))
