"""What the keyboard shows, and what choosing a key comes to."""

from keyboard_app.access.commands import Command, Nudge, Option, Resize
from keyboard_app.access.layout import FIRST_LAYER, Action, Key, Latches, Layer, Layout, Opens, Types
from keyboard_app.access.modifiers import Modifiers, State
from keyboard_app.keys import Chord, Stroke

_MOVING = ("left", "right", "up", "down", "page_up", "page_down")
_REPEATING = ("backspace", "delete", *_MOVING)
_ADJUSTING = (Option.SLOWER, Option.FASTER, Option.FAINTER, Option.STRONGER, Option.LAYOUT, *Resize, *Nudge)


class Keyboard:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.layer = FIRST_LAYER
        self.modifiers = Modifiers()
        self.awaits_accent = False
        self._accents: tuple[int, tuple[Key, ...]] | None = None

    @property
    def rows(self) -> Layer:
        """Accents take the place of one row, so that every way of choosing a key reaches them."""
        rows = self.layout.get(self.layer) or self.layout[FIRST_LAYER]
        if self._accents is None:
            return rows
        number, keys = self._accents
        return (*rows[:number], keys, *rows[number + 1 :])

    def set_layout(self, layout: Layout) -> None:
        self.layout = layout

    def open_layer(self, name: str) -> None:
        self.layer = name

    def is_accent(self, key: Key) -> bool:
        return self._accents is not None and key in self._accents[1]

    def show_accents(self, key: Key) -> bool:
        if not (isinstance(key.does, Types) and key.does.accents) or self._accents:
            return False
        own = next((number for number, row in enumerate(self.rows) if key in row), 0)
        keys = tuple(Key(Types(text, _raised(text)), text, text) for text in key.does.accents)
        self._accents = (0 if self.awaits_accent else own - 1 if own else 1), keys
        self.awaits_accent = False
        return True

    def text_of(self, does: Types, capital: bool = False) -> str:
        held = self.modifiers.held
        automatic = not held and self.modifiers.state("shift") is State.AUTOMATIC
        # Locked Shift is Caps Lock, which leaves digits and punctuation alone.
        letters_only = automatic or self.modifiers.state("shift") is State.LOCKED
        raised = capital or (does.text.isalpha() if letters_only else "shift" in held)
        return does.shifted if raised else does.text

    def choose(self, key: Key, capital: bool = False) -> Stroke | Action | Command | None:
        if self.awaits_accent and self.show_accents(key):
            return None
        does, held = key.does, self.modifiers.held
        if isinstance(does, Latches):
            self.modifiers.tap(does.modifier)
            return None
        self.awaits_accent, self._accents = does is Action.ACCENTS and not self.awaits_accent, None
        if isinstance(does, Opens):  # A second press goes back.
            self.layer = FIRST_LAYER if does.layer == self.layer else does.layer
        if isinstance(does, Opens) or does is Action.ACCENTS:
            return None
        if isinstance(does, Action | Command):
            return does
        stroke: Stroke
        if isinstance(does, Chord):
            is_caps_lock = self.modifiers.state("shift") is State.LOCKED and does.key in ("enter", "backspace")
            stroke = Chord(does.key, does.modifiers | (held - {"shift"} if is_caps_lock else held))
        elif held - {"shift"} and len(does.text) == 1:
            stroke = Chord("space" if does.text == " " else does.text.lower(), held)
        else:
            stroke = self.text_of(does, capital)
        self.modifiers.spend()
        return stroke


def repeats(key: Key) -> bool:
    """Whether holding the key repeats it, for those who turn that on."""
    return isinstance(key.does, Chord) and key.does.key in _REPEATING


def is_step(key: Key) -> bool:
    """Whether the key is often wanted several times over, and does no harm once too often."""
    if isinstance(key.does, Chord):
        return key.does.key in (*_MOVING, "tab")
    return key.does in _ADJUSTING


def _raised(text: str) -> str:
    return text.upper() if len(text.upper()) == len(text) else text
